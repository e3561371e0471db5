from pathlib import Path

import pytest

from components import Map
from tests.breakthrough.field import shipped
from trench_ecs import Match
from trench_ecs.maps.ground import beside, field_tiles, flag_areas, flood, grounds, zones

TEAMS = {
    "vey_bridges": [1, 1],
    "beacon_hill": [1, 1],
    "orlen_woods": [1, 1],
    "three_parishes": [1, 1, 1],
    "junction": [1, 1, 1, 1],
    "two_rivers": [2, 2],
}
HALF_TURN, LEFT_RIGHT, TOP_BOTTOM = (True, True), (True, False), (False, True)


def opening(id):
    return Match.from_catalog(shipped(), {"ruleset": "breakthrough", "map": id}).snapshot


def test_six_maps_serve_two_three_and_four_players_and_two_against_two():
    folder = Path(__file__).parents[2] / "prefabs/breakthrough/maps"
    assert {file.stem for file in folder.glob("*.json")} == set(TEAMS)
    for id, sizes in TEAMS.items():
        sides = shipped().get(Map, id).sides
        teams = [f"alone {seat}" if side.team is None else side.team for seat, side in enumerate(sides)]
        assert [teams.count(team) for team in set(teams)] == sizes


@pytest.mark.parametrize(
    ("id", "flips", "seats"),
    [
        ("vey_bridges", HALF_TURN, [1, 0]),
        ("beacon_hill", HALF_TURN, [1, 0]),
        ("orlen_woods", HALF_TURN, [1, 0]),
        ("three_parishes", LEFT_RIGHT, [1, 0, 2]),
        ("junction", LEFT_RIGHT, [1, 0, 3, 2]),
        ("junction", TOP_BOTTOM, [3, 2, 1, 0]),
        ("two_rivers", LEFT_RIGHT, [1, 0, 3, 2]),
        ("two_rivers", TOP_BOTTOM, [2, 3, 0, 1]),
    ],
)
def test_a_map_is_its_own_mirror_image_with_the_seats_swapped(id, flips, seats):
    layout, hqs = shipped().get(Map, id), opening(id).hqs
    last = len(layout.rows[0]) - 1, len(layout.rows) - 1

    def image(tile):
        return tuple(end - at if flip else at for at, end, flip in zip(tile, last, flips, strict=True))

    ground = {tile: (one.terrain, one.trench) for tile, one in grounds(layout).items()}
    assert {image(tile): one for tile, one in ground.items()} == ground
    flags = {frozenset(area) for area in flag_areas(layout)}
    assert {frozenset(map(image, area)) for area in flags} == flags
    for seat, other in enumerate(seats):
        assert set(map(image, zones(layout)[seat])) == set(zones(layout)[other])
        assert set(map(image, hqs[seat].tiles)) == set(hqs[other].tiles)


@pytest.mark.parametrize("id", TEAMS)
def test_every_flag_and_every_hq_can_be_walked_to_from_each_hq(id):
    layout, view = shipped().get(Map, id), opening(id)
    field, hqs = field_tiles(layout, shipped()), [view.hqs[seat] for seat in range(len(layout.sides))]
    assert flag_areas(layout)
    for hq, zone in zip(hqs, zones(layout), strict=True):
        walked = flood(hq.tiles, field | set(zone)).keys()
        assert all(walked >= set(area) for area in flag_areas(layout))
        assert all(walked & beside(other.tiles) for other in hqs)
