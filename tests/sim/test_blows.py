"""What `sim` notes of a game, on positions whose answer is known."""

import pytest

from tests.ai.generals import does, skill, soldier, when
from tests.ai.positions import front, modded, unit
from tests.sim.watching import END, attack, watched
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.game import GameResult
from trench_ecs.sim.schedule import SimGame, SimSetup
from trench_ecs.sim.summary import summarise

BLAST = does("damage", percent=0, amount=50, on="enemy")


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return modded(
        tmp_path_factory.mktemp("mod"),
        soldier("blaster", when("turn_ended", BLAST, size=8)),
        soldier("earner", when("turn_ended", does("gold", amount=1))),
        skill("strike", "enemy", BLAST, range=30),
        {"id": "commander_ashby", "abilities": {"skills": ["strike"]}},
        {"id": "led", "extends": "frontline", "name": "Led", "commanders": True},
    )


def before_the_hq(prefab, tiles, **more):
    x, y = front().snapshot.hqs[1].tile
    return unit(prefab, 0, x - tiles, y, **more)


def result_of(match, *turns):
    result = GameResult(SimGame(0, 0, tuple(range(len(match.snapshot.players)))))
    for turn in watched(match, *turns):
        result.watch(turn)
    return result


@pytest.mark.parametrize(("tiles", "near"), [(3, True), (4, False)])
def test_a_shot_is_near_from_three_tiles(tiles, near):
    shooter = before_the_hq("sniper", tiles)
    match = front(shooter, phase="attack", hq=[600, 1])
    result = result_of(match, [attack(shooter["at"], match.snapshot.hqs[1].tile)])
    assert (result.last_blow, result.last_distance, result.ended_near) == ("weapon", tiles, near)


@pytest.mark.parametrize(("dealer", "bystander"), [(3, 5), (5, 3)])
def test_an_abilitys_blow_counts_by_its_dealer_though_another_fires_with_it(catalog, dealer, bystander):
    units = before_the_hq("blaster", dealer), before_the_hq("earner", bystander)
    result = result_of(front(*units, hq=[600, 1], catalog=catalog), [END])
    assert (result.last_blow, result.last_distance) == ("ability", dealer)


def test_a_power_of_the_hq_is_not_near(catalog):
    leaders = {"ruleset": "led", "commanders": ["commander_ashby"] * 2}
    match = front(before_the_hq("rifleman", 3), phase="attack", hq=[600, 1], catalog=catalog, **leaders)
    power = next(command for command in match.legal_commands() if command.do == "power")
    result = result_of(match, [power])
    assert (result.last_blow, result.last_distance, result.ended_near) == ("skill", None, False)


def test_watching_changes_nothing():
    match = front(unit("rifleman", 0, 8, 5), unit("rifleman", 1, 10, 5, hp=1), phase="attack")
    (turn,) = watched(match, [attack((8, 5), (10, 5))])
    assert match.apply(attack((8, 5), (10, 5))) == turn.events
    assert [(blow.amount, blow.kills, blow.distance) for blow in turn.blows] == [(1, True, 2)]


def test_stars_count_only_outside_the_reserve():
    waiting = unit("rifleman", 0, *min(front().snapshot.zones - set(front().snapshot.occupants)), stars=3)
    assert result_of(front(waiting, unit("rifleman", 0, 8, 5, stars=2)), [END]).stars == 2


def test_the_first_defeat_is_noted_with_its_round():
    match = front(map="four_corners", round=7, player=3, gold=None)
    result = result_of(match, [{"do": "resign"}], [{"do": "resign"}])
    assert (result.first_out, result.rounds) == (7, 8)


def test_with_untouched_hqs_the_cheaper_army_is_behind():
    armies = unit("tank", 0, 8, 2), unit("rifleman", 1, 12, 8)
    assert result_of(front(*armies, round=5, player=1), [END]).behind == 1
    assert result_of(front(*armies, round=5, player=1, hq=[599, 600]), [END]).behind == 0


def test_the_course_has_near_blows_stars_and_the_first_defeat():
    def course(seats, *games):
        setup = SimSetup(load_catalog(), "frontline", None, ("rush",) * seats, 3, 0, 60, 60)
        results = [GameResult(SimGame(n, n, tuple(range(seats))), 0, 20, **g) for n, g in enumerate(games)]
        return summarise(setup, results).course

    games = {"last_distance": 3, "stars": 3, "first_out": 4}, {"last_distance": 4, "first_out": 9}, {}
    three = course(3, *games)
    assert (three.near_blow.wins, three.three_stars.wins, three.near_blow.games) == (1, 1, 3)
    assert (three.first_out, course(2, *games).first_out) == (9, None)
