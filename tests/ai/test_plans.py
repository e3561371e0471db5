"""What the levels set out to do: positions in which a plan shows."""

from dataclasses import replace

import pytest

from components import Attacked, Destroyed, Dug, FlagTaken, Merged, Mind, Mission, Moved, SkillUsed
from systems.queries.board import distance
from tests.ai.positions import MINDS, front, modded, of, play, turn, unit
from trench_ecs import computer
from trench_ecs.ai.judging import judge
from trench_ecs.ai.search import LookAhead
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import load_catalog

THINKERS = pytest.mark.parametrize("name", ["normal", "hard", "expert"])
NO_FLAGS = "classic_field"


def places(match, player=0):
    return {one.prefab: one.tile for one in match.snapshot.army(player)}


@pytest.mark.parametrize("name", ["hard", "expert"])
def test_it_contests_the_flags_against_a_line_of_guns(name):
    blue = [
        ("mortar", 8, 5),
        ("rifleman", 9, 4),
        ("machine_gunner", 9, 8),
        ("rifleman", 10, 2),
        ("bomber", 10, 5),
    ]
    red = [
        ("machine_gunner", 15, 6),
        ("rifleman", 15, 9),
        ("mortar", 16, 3),
        ("raider", 16, 4),
        ("bomber", 16, 5),
    ]
    units = [unit(kind, side, x, y) for side, army in enumerate((blue, red)) for kind, x, y in army]
    match = front(*units, map="no_mans_land", flags=[0, 0, None], player=1, round=3)
    assert of(FlagTaken, turn(name, match))
    assert sum(one.tile[0] for one in match.snapshot.army(1)) < sum(x for _, x, _ in red)


@pytest.mark.parametrize("name", MINDS)
def test_a_missions_defenders_stay_in_their_trenches(name):
    catalog = load_catalog()
    match = start_mission(catalog.get(Mission, "three_mills"), catalog)
    posts = {one.tile for one in match.snapshot.army(1)}
    for _ in range(2):
        turn("normal", match)
        turn(name, match)
    assert posts <= {one.tile for one in match.snapshot.army(1)} & match.snapshot.trenches.keys()


@THINKERS
def test_it_goes_for_the_gun_that_shells_its_hq_and_not_for_the_flags(name):
    ours = unit("rifleman", 0, 5, 11), unit("raider", 0, 3, 10)
    match = front(*ours, unit("howitzer", 1, 7, 1, hp=70), flags=[1, 1, 1], hq=[300, 600])
    for _ in range(3):
        turn(name, match)
        match.apply({"do": "end_turn"})
    assert not match.snapshot.army(1)


@THINKERS
def test_with_its_hq_lost_whatever_it_does_every_unit_still_fights(name):
    theirs = [unit("tank", 1, 5, y, stars=2) for y in (4, 6)]
    match = front(*(unit("machine_gunner", 0, 8, y) for y in range(2, 9)), *theirs, hq=[4, 600])
    assert len(of(Attacked, turn(name, match))) == 7


@THINKERS
def test_it_counts_on_a_skill_for_the_last_blow_on_the_hq(name):
    match = front(unit("rifleman", 0, 13, 5, morale=100), unit("scout", 1, 12, 5, hp=5), hq=[600, 150])
    turn(name, match)
    assert match.state()["winner"] == 0


@THINKERS
def test_the_push_comes_last_in_a_kill(name):
    ours = unit("raider", 0, 10, 5, morale=100), unit("flamethrower", 0, 9, 5)
    match = front(*ours, unit("shock_trooper", 1, 11, 5, hp=160), phase="attack")
    events = turn(name, match)
    assert [event.prefab for event in of(Attacked | SkillUsed, events)] == ["flamethrower", "raider"]
    assert of(Destroyed, events)


@THINKERS
def test_the_best_unit_gets_the_kill_and_its_promotion(name):
    ours = unit("tank", 0, 8, 4), unit("scout", 0, 8, 6)
    events = turn(name, front(*ours, unit("rifleman", 1, 10, 5), phase="attack"))
    assert [event.prefab for event in of(Attacked, events)] == ["scout", "tank"]


def test_it_merges_onto_the_unit_at_the_front():
    line = [unit("rifleman", 0, x, y) for x, y in ((4, 0), (4, 2), (9, 5), (4, 9), (4, 11))]
    match = front(*line, unit("tank", 1, 13, 5), phase="buy", gold=[100, 0], offers=["rifleman"] * 5)
    assert [merge.results[0][1] for merge in of(Merged, turn("normal", match))] == [(9, 5)]


@pytest.mark.parametrize(("hq", "charges"), [(200, True), (600, False)])
def test_it_runs_past_the_enemy_only_when_its_volley_would_bring_the_hq_down(hq, charges):
    ours = [unit("raider", 0, 11, y) for y in (4, 5, 6)]
    match = front(*ours, unit("mortar", 1, 9, 5), hq=[600, hq], map=NO_FLAGS)
    turn("normal", match)
    assert all(one.tile[0] >= 15 for one in match.snapshot.army(0)) == charges


def test_a_draft_does_not_fear_an_enemy_that_it_will_kill(tmp_path):
    def kills(drafts):
        odd = {"kind": "mind", "id": "odd", "extends": "normal", "habits": {"drafts": drafts}}
        catalog = modded(tmp_path, odd | {"weights": {"caution": 300}})
        ours = [unit("rifleman", 0, 5, y, hp=40) for y in (4, 6)]
        match = front(*ours, unit("flamethrower", 1, 11, 5, hp=60), map=NO_FLAGS)
        return len(of(Destroyed, turn("odd", match, catalog)))

    assert (kills(drafts=0), kills(drafts=4)) == (0, 1)


@THINKERS
def test_it_keeps_clear_of_an_enemy_that_has_gone_into_the_fog(name):
    def gap(seen):
        start = (9, 5) if seen else (14, 5)
        ours, tank = unit("rifleman", 0, 4, 5), unit("tank", 1, *start, stars=2)
        match = front(ours, tank, map=NO_FLAGS, fog=True, player=1)
        match.apply({"do": "move", "unit": list(start), "to": [13, 5]})
        match.apply({"do": "end_turn"})
        turn(name, match)
        return distance(places(match)["rifleman"], (13, 5))

    assert gap(seen=False) <= 8 < gap(seen=True)


def test_easy_neither_digs_nor_merges_and_leaves_its_hq_to_a_raider():
    line = [unit("rifleman", 0, 11, y) for y in (0, 2, 4, 7, 9)]
    shop = {"phase": "buy", "gold": [100, 0], "offers": ["rifleman"] * 5}
    position = {"hq": [300, 600], "flags": [0, 0, 0], **shop}
    easy, normal = (
        turn(name, front(*line, unit("raider", 1, 2, 5), **position)) for name in ("easy", "normal")
    )
    assert not of(Dug | Merged, easy) and of(Merged, normal)
    assert all(move.path[-1][0] >= 10 for move in of(Moved, easy))
    assert any(move.path[-1][0] < 10 for move in of(Moved, normal))


def test_among_three_sides_an_even_trade_with_one_is_a_loss():
    def points(*units):
        match, hard = (
            front(*units, map="three_ways", gold=[0] * 3, player=1),
            load_catalog().get(Mind, "hard"),
        )
        return judge(match.view(0), 0, hard, replace(hard.search, ground=0, grip=0, initiative=0), 1)

    tiles = [flag.tile for flag in front(map="three_ways", gold=[0] * 3).snapshot.flags[:3]]
    tanks = [unit("tank", side, *tile) for side, tile in enumerate(tiles)]
    assert points(*tanks) == 0
    assert points(tanks[2]) < 0


def test_expert_plays_its_best_plans_again_and_the_same_seed_gives_the_same_choice(monkeypatch):
    units = [
        unit(kind, side, 8 + 7 * side, y) for y, kind in ((3, "rifleman"), (6, "raider")) for side in (0, 1)
    ]
    view, trials, play_on = front(*units, map="no_mans_land").view(0), [], LookAhead.play_on
    monkeypatch.setattr(LookAhead, "play_on", lambda *given: trials.append(given[4:]) or play_on(*given))
    computer("hard").play(view, 1)
    assert not any(trials)
    assert computer("expert").play(view, 1) == computer("expert").play(view, 1)
    assert {(1,), (2,)} <= set(trials)


def test_with_the_stronger_army_it_storms_a_missions_trenches():
    catalog = load_catalog()
    assert play(["normal", "easy"], start_mission(catalog.get(Mission, "three_mills"), catalog), 14) == 0


def test_against_the_clock_it_does_not_wait():
    catalog = load_catalog()
    match = start_mission(catalog.get(Mission, "lamps_out"), catalog)
    play(["normal", "normal"], match, 3)
    assert max(one.tile[0] for one in match.snapshot.army(0)) >= 12
