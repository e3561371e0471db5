"""Walks are searched as bits. A search that goes tile by tile must agree."""

from heapq import heappop, heappush
from itertools import product
from random import Random

import pytest

from systems.queries.bits import Frame
from systems.queries.grid import neighbours
from systems.queries.searching import Going, search

FRAME, TILES = Frame(9, 7), list(product(range(9), range(7)))


def one_by_one(costs, home, start, movement):
    """For each tile in reach, its cost and its way."""
    found, queue = {start: (0, (start,))}, [(0, start)]
    while queue:
        spent, here = heappop(queue)
        for there in (tile for tile in neighbours(here) if tile in costs and tile not in found):
            if spent + costs[there] <= movement and (here in home or there not in home):
                found[there] = spent + costs[there], (*found[here][1], there)
                heappush(queue, (found[there][0], there))
    return found


@pytest.mark.parametrize("movement", [0, 1, 6, 10_000])
def test_costs_and_ways_are_those_of_a_plain_search(movement):
    for chance in map(Random, range(25)):
        costs = {tile: chance.choice((1, 1, 2, 5)) for tile in chance.sample(TILES, 52)}
        home, start = {tile for tile in TILES if tile[0] < 2}, chance.choice(TILES)
        steps = {cost: FRAME.bits(tile for tile in costs if costs[tile] == cost) for cost in (1, 2, 5)}
        walks = search(Going(FRAME, steps, FRAME.bits(home), FRAME.whole), FRAME.bit(start), movement)
        found = [(tile, (cost, walks.trail(tile))) for tile, cost in walks.costs.items()]
        assert found == sorted(one_by_one(costs, home, start, movement).items())


@pytest.mark.parametrize("corner", [(0, 0), (0, 6), (8, 0), (8, 6), (4, 6)])
def test_no_step_leads_round_an_edge(corner):
    assert FRAME.tiles(FRAME.beside(FRAME.bit(corner))) == sorted({*neighbours(corner)} & {*TILES})
