import pytest

from components import ActionPoints, Move, Relocated
from systems.movement.queries import destinations
from systems.movement.threats import threatened_tiles
from tests.frontline import front, refusal, unit

FLAGS = [{"id": "flag", "components": {"EntryPoint": {"blocked_within": 3}}}]
TENDER = [{"id": "medic", "components": {"EntryPoint": {"within": 1}}}]
RECRUIT, ON_FLAG = unit("rifleman", 0, (1, 4)), Move((1, 4), (11, 5))


def moving(*units, prefabs=FLAGS, **scenario):
    return front(*units, prefabs=prefabs, **{"phase": "move", "flags": [None, 0, 1], **scenario})


def test_the_reserve_moves_straight_onto_an_own_flag_for_all_its_points():
    world = moving(RECRUIT)
    far = {tile for tile in destinations(world.view, world.view.occupants[1, 4]) if tile[0] > 6}
    assert far == {(10, 5), (11, 5), (10, 6), (11, 6)}
    assert any(isinstance(event, Relocated) for event in world.play(ON_FLAG))
    assert world.view.occupants[11, 5][ActionPoints].left == 0


@pytest.mark.parametrize(("enemy", "is_open"), [((14, 5), False), ((15, 5), True)])
def test_an_enemy_who_is_near_closes_it(enemy, is_open):
    world = moving(RECRUIT, unit("rifleman", 1, enemy))
    assert ((11, 5) in destinations(world.view, world.view.occupants[1, 4])) == is_open


def test_it_takes_a_rested_unit_of_the_reserve_and_a_field_slot():
    assert "AP" in refusal(moving(RECRUIT | {"ap": 1}), ON_FLAG)
    assert "tiles" in refusal(moving(unit("rifleman", 0, (2, 4))), Move((2, 4), (11, 5)))
    assert "slot" in refusal(moving(RECRUIT, *(unit("scout", 0, (3, y)) for y in range(5))), ON_FLAG)


def test_it_adds_nothing_to_what_the_reserve_threatens():
    held, lost = (moving(RECRUIT, flags=[owner] * 3).view for owner in (0, 1))
    assert threatened_tiles(held, held.occupants[1, 4]) == threatened_tiles(lost, lost.occupants[1, 4])


def test_a_unit_can_be_one_but_not_from_the_reserve():
    world = moving(RECRUIT, unit("medic", 0, (15, 3)), unit("medic", 0, (1, 11)), prefabs=TENDER)
    far = {(x, y) for x, y in destinations(world.view, world.view.occupants[1, 4]) if x > 6 or y > 9}
    assert far == {(14, 3), (16, 3), (15, 2), (15, 4)}


def test_arriving_draws_overwatch():
    world = moving(RECRUIT, unit("sniper", 1, (16, 5)), trenches=[[16, 5]], player=1)
    world.play({"do": "end_turn"})
    world.play({"do": "next_phase"})
    assert any(getattr(event, "overwatch", False) for event in world.play(ON_FLAG))


@pytest.mark.parametrize(("tender", "is_open"), [((16, 5), False), ((15, 5), True)])
def test_it_can_be_closed_near_an_enemys_hq(tender, is_open):
    wary = [{"id": "medic", "components": {"EntryPoint": {"within": 1, "blocked_near_hq": 4}}}]
    world = moving(RECRUIT, unit("medic", 0, tender), prefabs=wary)
    assert ((tender[0], 4) in destinations(world.view, world.view.occupants[1, 4])) == is_open
