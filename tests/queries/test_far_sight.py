"""Sight and threats take short cuts, so that a long range costs little. The long way must agree."""

from itertools import product
from random import Random

import pytest

from systems.combat.queries import can_aim
from systems.movement.threats import firing_positions, threatened_tiles
from systems.queries.board import distance
from systems.queries.sight import clear_line, in_view_from
from tests.frontline import field, front, unit

TILES = list(product(range(22), range(12)))


def ruins(seed):
    chance = Random(seed)
    return field({tile: "#" for tile in TILES if chance.random() < seed * 0.04})


@pytest.mark.parametrize("seed", range(8))
def test_a_tile_is_in_view_exactly_if_its_line_is_clear(seed):
    view = front(map=ruins(seed)).view
    for origin, reach in product(Random(seed).sample(TILES, 12), (0, 1, 7, 256)):
        lined = {t for t in TILES if distance(origin, t) <= reach and clear_line(view, origin, t)}
        assert in_view_from(view, origin, reach) == lined


@pytest.mark.parametrize(
    ("seed", "nearest", "reach", "stride"), list(product((0, 6), (0, 3), (4, 256), (2, 256)))
)
def test_a_threat_is_all_that_could_be_hit_from_any_position(seed, nearest, reach, stride):
    parts = {"Weapon": {"range": reach, "min_range": nearest}, "Mobility": {"range": stride}}
    gun = {"id": "gun", "extends": "rifleman", "components": parts}
    view = front(unit("gun", 0, (9, 5)), prefabs=[gun], map=ruins(seed)).view
    [gunner] = view.units
    origins = firing_positions(view, gunner)
    assert threatened_tiles(view, gunner) == {
        t for t in TILES if any(can_aim(view, gunner, o, t) for o in origins)
    }
