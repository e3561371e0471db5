from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components import Camp, Ground, Map, Placement, Side
from tests.ai.positions import write_mod
from trench_ecs import Match
from trench_ecs.maps.checking import map_faults
from trench_ecs.maps.writing import map_text
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.mods.map_files import read_map

LEGEND = load_catalog().get(Map, "no_mans_land").legend


def small(*rows, hqs=((0, 0), (7, 0))):
    return Map("small", rows, LEGEND, tuple(map(Side, hqs)))


def said(layout, folder):
    (path := folder / "small.json").write_text(map_text(layout), encoding="utf-8")
    return [f"{problem.place}: {problem.message}" for problem in check_mods([path])]


@pytest.mark.parametrize(
    ("rows", "message", "tile"),
    [
        (
            ["bb....rr", "bb.....rr", "bb.....rr"],
            "rows[0]: expected 9 characters, as in most rows, but found 8",
            (7, 0),
        ),
        (["bb.......", "bb.......", "bb......."], "sides[1]: player 1 (Red) has no spawn zone", (7, 0)),
        (
            ["bb..~..rr", "bb.. ..rr", "bb.~...rr"],
            "sides[1].hq: the HQ at [7, 0] is unreachable for player 0 (Blue)",
            (7, 0),
        ),
        (
            ["bb.....rr", "bb..~..rr", "bb.~1~.rr"],
            "rows[2]: the flag at [4, 2] is unreachable for player 0 (Blue)",
            (4, 2),
        ),
        (
            ["bb.....rr", "bb.....rr", "bb~....rr"],
            "sides[0]: the spawn zone of player 0 (Blue) is shut in: no way leads from it to the field",
            (0, 0),
        ),
        (
            ["bb.....rr", "bb.....rr", "bb......."],
            "sides[1]: the HQ fills the spawn zone of player 1 (Red), so no unit can appear",
            (7, 0),
        ),
    ],
)
def test_a_fault_has_its_place_in_the_file_and_on_the_board(tmp_path, rows, message, tile):
    assert message in said(small(*rows), tmp_path)
    assert tile in [fault.tile for fault in map_faults(small(*rows), load_catalog())]


def test_an_island_with_nothing_to_win_on_it_is_legal(tmp_path):
    layout = replace(small("bb.....rr", "bb..~..rr", "bb.~.~.rr"), units=(Placement("scout", 0, (4, 2)),))
    assert said(layout, tmp_path) == []


def test_ground_that_is_only_sometimes_water_is_no_wall(tmp_path):
    puddles = {"id": "open", "legend": {".": {"terrain": {"mud": 9, "water": 1}}}}
    assert check_mods([write_mod(tmp_path, puddles)]) == []


def test_a_side_needs_only_its_hq():
    spelt_out = load_catalog().get(Map, "no_mans_land")
    assert all(side.spawn for side in spelt_out.sides)
    brief = replace(spelt_out, sides=tuple(Side(side.hq) for side in spelt_out.sides))
    assert Match.from_scenario({"ruleset": "frontline", "map": brief}).hash() == Match.new().hash()


def test_no_recruit_appears_in_a_pocket_of_the_zone():
    layout = small("bb.....rr", "bb.....rr", "bb.....rr", "~~~......", "b~.......")
    view = Match.from_scenario({"ruleset": "frontline", "map": layout}).snapshot
    assert view.players[0][Camp].spawn == ((1, 2), (0, 2))


def test_a_map_that_is_written_loads_back_equal(tmp_path):
    odd = {'"': Ground({"mud": 2, "clay": 1}, trench=True), "ß": Ground({"mud": 1}, flag=0)}
    layout = replace(small('bb.."..rr', "bb.ß. .rr", "bb.....rr"), name='A "ß" \\', legend=LEGEND | odd)
    layout = replace(layout, units=(Placement("scout", 1, (2, 2), hp=5),))
    for one in (layout, load_catalog().get(Map, "two_fronts"), load_catalog().get(Map, "no_mans_land")):
        (path := tmp_path / "any.json").write_text(map_text(one), encoding="utf-8")
        assert read_map(path) == one
    assert '\n    "bb.ß. .rr",\n' in map_text(layout)


TILES = st.tuples(st.integers(-1, 5), st.integers(-1, 4))


@settings(max_examples=60)
@given(st.lists(st.text("bbrr.~1 ?", min_size=1, max_size=6), min_size=1, max_size=4), TILES, TILES)
def test_any_scribble_is_refused_or_can_be_played(rows, blue, red):
    layout = small(*rows, hqs=(blue, red))
    assert map_faults(layout, load_catalog()) or Match.from_scenario({"ruleset": "frontline", "map": layout})
