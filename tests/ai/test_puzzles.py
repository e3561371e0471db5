import pytest

from components import Attacked, Bought, Destroyed, Dug, Looted
from tests.ai.positions import MINDS, modded, of, play, position, turn, unit, variant

THINKERS = pytest.mark.parametrize("name", ["normal", "hard"])


@THINKERS
def test_it_mates_in_one_though_a_kill_is_on_offer(name):
    ours = unit("gunner", 0, 10, 5), unit("close_combat", 0, 12, 6), unit("grenadier", 0, 7, 5)
    match = position(*ours, unit("gunner", 1, 12, 4, hp=10), unit("gunner", 1, 19, 1), hq=[300, 155])
    turn(name, match)
    assert match.state()["winner"] == 0


@THINKERS
def test_it_leaves_a_tile_to_the_unit_that_needs_it_for_the_mate(name):
    # The rear gunner can fire from [14, 5] alone, which the other one likes best too.
    match = position(unit("gunner", 0, 11, 5, level=2), unit("gunner", 0, 10, 5), hq=[300, 105])
    turn(name, match)
    assert match.state()["winner"] == 0


@THINKERS
def test_it_stops_a_mate_by_killing_the_raider_and_not_the_easier_target(name):
    ours = unit("gunner", 0, 5, 2), unit("gunner", 0, 5, 9)
    theirs = unit("close_combat", 1, 9, 5, hp=100), unit("gunner", 1, 13, 1, hp=20, level=3)
    match = position(*ours, *theirs, unit("gunner", 1, 13, 10, hp=20, level=3), hq=[60, 300])
    assert [event.prefab for event in of(Destroyed, turn(name, match))] == ["close_combat"]
    turn("hard", match)
    assert not match.state()["over"]


@THINKERS
def test_it_stops_a_mate_by_standing_on_the_only_tile_to_fire_from(name):
    match = position(unit("gunner", 0, 3, 2), unit("close_combat", 1, 10, 5), hq=[60, 300])
    turn(name, match)
    assert (4, 5) in match.snapshot.occupants
    turn("hard", match)
    assert not match.state()["over"]


def test_normal_focuses_fire_where_easy_spreads_it():
    units = [
        unit("gunner", 0, 8, 3),
        unit("gunner", 0, 8, 7),
        unit("gunner", 1, 10, 3),
        unit("gunner", 1, 10, 7),
    ]
    assert len(of(Destroyed, turn("normal", position(*units, phase="attack")))) == 1
    spread = turn("easy", position(*units, phase="attack"))
    assert len(of(Attacked, spread)) == 2
    assert not of(Destroyed, spread)


def test_normal_keeps_out_of_reach_where_easy_walks_into_fire():
    def hits_taken(name):
        match = position(unit("gunner", 0, 3, 5), *(unit("gunner", 1, 15, y) for y in (4, 5, 6)))
        turn(name, match)
        return len(of(Attacked, turn("normal", match)))

    assert hits_taken("normal") == 0
    assert hits_taken("easy") > 0


def test_a_unit_that_can_fire_where_it_stands_digs_in_first():
    events = turn("normal", position(unit("grenadier", 0, 9, 5)))
    assert of(Dug, events)
    assert of(Attacked, events)


def test_it_collects_remains_on_its_way():
    assert of(Looted, turn("normal", position(unit("gunner", 0, 5, 5), remains=[[8, 6]])))


@pytest.mark.parametrize("name", MINDS)
@pytest.mark.parametrize(
    "useless",
    [
        {"Weapon": None},
        {"Weapon": {"damage": 1}, "Health": {"max": 5}},
        {"Weapon": {"damage": 900, "ap": 3}},
        {"Weapon": {"damage": 900, "range": 0}},
    ],
)
def test_it_buys_and_uses_a_strong_modded_unit_and_not_a_useless_one(name, useless, tmp_path):
    strong = variant("b", Health={"max": 300}, Weapon={"damage": 100, "range": 16})
    catalog = modded(tmp_path, variant("a", **useless), strong)
    match = position(catalog=catalog, phase="buy", gold=[104, 0], offers=["a", "gunner", "b"])
    events = turn(name, match, catalog)
    assert [event.prefab for event in of(Bought, events)] == ["b", "gunner"]
    assert "b" in [event.prefab for event in of(Attacked, events)]


@pytest.mark.parametrize("name", [*MINDS, "rush"])
def test_it_finds_the_way_round_a_wall_of_holes(name, tmp_path):
    rows = ["bb" + "." * 6 + (" " * 10 if y < 10 else "." * 10) + "." * 8 + "rr" for y in range(12)]
    sides = [
        {"hq": [0, 0], "home_column": 0, "spawn": [[1, 4]]},
        {"hq": [26, 0], "home_column": 27, "spawn": [[26, 4]]},
    ]
    lake = {"kind": "map", "id": "lake", "extends": "classic_field", "rows": rows, "sides": sides}
    catalog = modded(tmp_path, lake, {"kind": "ruleset", "id": "raid", "extends": "classic", "shop": None})
    match = position(unit("close_combat", 0, 7, 0), catalog=catalog, ruleset="raid", map="lake")
    assert play([name, "turtle"], match, 15, catalog) == 0


@pytest.mark.parametrize("name", MINDS)
def test_it_hunts_units_when_that_is_what_wins(name, tmp_path):
    hunt = {"kind": "ruleset", "id": "hunt", "extends": "classic", "victory": ["destroy_army"], "shop": None}
    catalog = modded(tmp_path, hunt)
    ours = (unit("gunner", 0, 2, y) for y in range(3))
    match = position(*ours, unit("gunner", 1, 19, 11), catalog=catalog, ruleset="hunt")
    assert play([name, "turtle"], match, 12, catalog) == 0
