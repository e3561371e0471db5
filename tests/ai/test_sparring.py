"""Each sparring partner shows its plan, and all of them play legally everywhere."""

import pytest

from components import Attacked, Bought, Dug, Merged, Mission, Moved, Purse, SkillUsed
from systems.queries.growth import stars_of
from tests.ai import test_abilities, test_fog_and_maps
from tests.ai.positions import front, of, play, turn, unit
from tests.ai.test_fog_and_maps import ODD_MAPS
from tests.driver import Driver
from trench_ecs import Match
from trench_ecs.ai.sparring.plans import PARTNERS, PAYDAY
from trench_ecs.ai.sparring.worth import is_gun
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog

mod, catalog = test_abilities.mod, test_abilities.catalog
LINE = [unit("machine_gunner", 0, 4, y) for y in (1, 4, 7, 10)]


def shopping(*units, gold, offers, **more):
    return front(*units, phase="buy", gold=[gold, 0], offers=offers, **more)


def test_gunline_buys_the_gun_that_the_others_leave():
    def first_buy(name):
        match = shopping(*LINE, gold=80, offers=["machine_gunner", "bomber"])
        return of(Bought, turn(name, match))[0].prefab

    assert (first_buy("gunline"), first_buy("all_in")) == ("bomber", "machine_gunner")


def test_gunline_takes_the_flags_and_brings_up_guns():
    match = Match.new("frontline", seed=1)
    play(["gunline", "turtle"], match, 6)
    view = match.snapshot
    assert {flag.owner for flag in view.flags} == {0}
    assert any(is_gun(view, one) for one in view.army(0))


def test_all_in_charges_past_the_enemy_once_enough_have_gathered():
    def advance(name, raiders):
        army = [unit("raider", 0, 11, y) for y in range(3, 3 + raiders)]
        match = front(*army, *(unit("tank", 1, 19, y) for y in (0, 1, 10, 11)), hq=[600, 300])
        turn(name, match)
        return min(one.tile[0] for one in match.snapshot.army(0)) - 11

    assert advance("all_in", 5) >= 4
    assert max(advance("all_in", 2), advance("gunline", 5)) < 4


def test_giant_merges_its_way_to_all_stars():
    match, stars = Match.new("frontline", seed=500), set()
    for round in range(1, 11):
        play(["giant", "greed"], match, round)
        stars |= set(map(stars_of, match.snapshot.army(0)))
        if 3 in stars:
            break
    assert stars == {1, 2, 3}


def test_greed_saves_for_the_interest_until_it_is_time_to_spend():
    def left(name, round):
        match = shopping(*LINE, unit("rifleman", 0, 3, 3), gold=340, offers=["tank"], round=round)
        turn(name, match)
        return match.snapshot.players[0][Purse].gold

    assert left("greed", 4) >= 300
    assert max(left("greed", PAYDAY), left("all_in", 4)) < 300


def test_a_merge_reinforces_the_front_at_once():
    match = shopping(*LINE, unit("rifleman", 0, 9, 5), gold=100, offers=["rifleman", "rifleman"])
    assert of(Merged, turn("all_in", match))
    assert [one.tile[0] > 2 for one in match.snapshot.army(0) if stars_of(one) == 2] == [True]


def test_it_joins_its_shots_for_a_kill():
    army = [unit("machine_gunner", 0, 5, y) for y in (4, 5, 6)]
    match = front(*army, unit("rifleman", 1, 11, 5), unit("sapper", 1, 10, 7, hp=120), unit("tank", 1, 21, 0))
    assert len(of(Attacked, turn("greed", match))) == 3
    assert len(match.snapshot.army(1)) == 2


def test_it_digs_in_before_it_fires():
    match = front(unit("sniper", 0, 8, 3), unit("howitzer", 1, 15, 3), unit("mortar", 0, 8, 4))
    events = turn("gunline", match)
    assert of(Dug, events) and len(of(Attacked, events)) == 2


@pytest.mark.parametrize("name", PARTNERS)
def test_it_walks_up_and_finishes_the_hq_with_a_skill(name):
    match = front(unit("rifleman", 0, 13, 5, morale=60), unit("scout", 1, 12, 5, hp=1), hq=[600, 150])
    events = turn(name, match)
    assert of(Moved, events) and of(SkillUsed, events)
    assert match.state()["winner"] == 0


@pytest.mark.parametrize(("ruleset", "map"), [("classic", None), ("frontline", "four_corners")])
def test_all_four_play_legally(ruleset, map):
    match = Match.new(ruleset, seed=3, map=map, fog=map is not None)
    play(list(PARTNERS)[::-1], match, 3)
    assert match.state()["round"] == 4


@pytest.mark.parametrize(("rows", "units"), ODD_MAPS.values(), ids=ODD_MAPS)
def test_they_end_their_turns_where_there_is_no_way_to_the_enemy(monkeypatch, rows, units):
    monkeypatch.setattr(test_fog_and_maps, "EVERYONE", list(PARTNERS))
    test_fog_and_maps.test_every_turn_ends_where_there_is_no_way_to_the_enemy(rows, units, "frontline")


@pytest.mark.parametrize("mission", load_catalog().all(Mission)[::3], ids=lambda mission: mission.id)
def test_they_play_missions(mission):
    match = start_mission(mission, load_catalog())
    first = match.snapshot.turn.round
    play(list(PARTNERS), match, first)
    assert match.snapshot.outcome or match.snapshot.turn.round == first + 1


@pytest.mark.parametrize(
    ("name", "ruleset", "fog"), [("giant", "led", True), ("all_in", "led_openly", False)]
)
def test_they_end_their_turns_among_abilities(monkeypatch, catalog, name, ruleset, fog):
    if ruleset == "led_openly":
        # One of the others may shoot for ever in an open turn, which takes seconds to end.
        monkeypatch.setattr(test_abilities, "AWKWARD", test_abilities.AWKWARD[:4])
    test_abilities.test_every_turn_ends_among_awkward_units(catalog, name, ruleset, fog)


def test_nothing_hidden_changes_a_choice():
    test_fog_and_maps.test_nothing_hidden_changes_a_choice("all_in")


def test_set_up_lists_the_levels_first_and_describes_the_latest_choice():
    with Driver() as user:
        user.click("new_battle")
        user.click("seat", (0, 1))
        assert user.sees("The computer, Easy")
        for title in ("Normal", "Hard", "Expert", "Gunline", "All-in", "Giant", "Greed"):
            user.click("seat", (1, 1))
            assert user.sees(f"The computer, {title}")
