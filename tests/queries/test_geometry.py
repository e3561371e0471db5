from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from components import Board
from systems.combat.queries import targets
from systems.movement.queries import destinations
from systems.queries.board import distance, terrain_at, tiles_within
from systems.queries.options import ready_units
from systems.queries.walking import path

tiles = st.tuples(st.integers(0, 21), st.integers(0, 11))


@given(tiles, tiles)
def test_a_path_is_a_shortest_walk_through_neighbours(start, end):
    walk = path(start, end)
    assert (walk[0], walk[-1], len(walk)) == (start, end, 1 + distance(start, end))
    assert all(distance(a, b) == 1 for a, b in pairwise(walk))


@given(tiles, st.integers(0, 35))
def test_tiles_within_reach_are_sorted_and_leave_out_holes(centre, reach):
    board = Board(tuple(tuple("mud" if (x + y) % 5 else None for x in range(22)) for y in range(12)))
    everywhere = product(range(-2, 24), range(-2, 14))
    expected = [tile for tile in everywhere if distance(centre, tile) <= reach and terrain_at(board, tile)]
    assert list(tiles_within(board, centre, reach)) == expected


def test_destinations_tell_a_move_from_a_sprint(world):
    world.spawn("grenadier", player=0, at=(1, 0))
    costs = destinations(world.view, world.view.units[0])
    assert [tile for tile, ap in costs.items() if ap == 1] == [(2, 0)]
    assert (len(costs), costs[5, 0], costs[2, 3]) == (10, 2, 2)


def test_targets_can_be_asked_from_another_tile(world):
    world.spawn("close_combat", player=0, at=(10, 5))
    world.spawn("gunner", player=1, at=(19, 5))
    world.spawn("gunner", player=1, at=(20, 4))
    unit = world.view.units[0]
    assert targets(world.view, unit) == []
    assert targets(world.view, unit, origin=(18, 5)) == [(19, 5), (20, 5), (20, 6), (21, 5)]


def test_a_unit_is_ready_if_it_can_do_something_in_this_phase(world):
    world.spawn("gunner", player=0, at=(1, 4))
    world.spawn("gunner", player=0, at=(5, 4), ap=0)
    world.spawn("gunner", player=0, at=(6, 4))
    world.spawn("gunner", player=1, at=(19, 4))
    for phase, ready in {"buy": [], "move": [(1, 4), (6, 4)], "attack": [(6, 4)]}.items():
        world.set_turn(phase)
        assert [unit.tile for unit in ready_units(world.view)] == ready
