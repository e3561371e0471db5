import pytest

from components import UseSkill
from systems.queries.fog import view_for
from tests.frontline import field, front, unit

THICK = [{"id": "crater", "components": {"Terrain": {"conceals": True}}}]


def looking(x, fog=True):
    units = unit("scout", 0, (x, 3), morale=100), unit("rifleman", 1, (10, 3))
    return front(*units, map=field({(10, 3): "o"}), prefabs=THICK, fog=fog, phase="attack")


@pytest.mark.parametrize(("x", "fog", "seen"), [(8, True, False), (9, True, True), (8, False, True)])
def test_under_fog_it_is_seen_only_from_the_next_tile(x, fog, seen):
    assert ((10, 3) in view_for(looking(x, fog).view, 0).occupants) == seen


def test_a_flare_lights_it_up():
    world = looking(6)
    world.play(UseSkill((6, 3), (9, 3)))
    assert (10, 3) in view_for(world.view, 0).occupants
