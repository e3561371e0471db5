"""Placing a landscape's sites, such as buildings: one for each player, all equally far to walk to."""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf, sqrt
from random import Random

from components import Tile
from systems.queries.board import distance
from systems.queries.grid import neighbours
from trench_ecs.maps.plot import Box, Plot

APART = 3
"""The least distance between two sites."""

Costs = dict[Tile, int]


def place_sites(plot: Plot, mix: Mapping[str, int], scale: float) -> None:
    """It comes last, and uses only open ground, so every way stays as it was. `scale` is of the area."""
    features = {name: one for name, one in plot.landscape.features.items() if one.shape == "site"}
    costs, taken = [_costs(plot, camp) for camp in plot.camps] if features else [], list[Tile]()
    for name, feature in features.items():
        count = feature.count / 100 * mix.get(name, 100) / 100 * sqrt(scale)
        for number in range(int(count + plot.dice(name).random())):
            tiles = _fair_tiles(plot, costs, feature.size * sqrt(scale), taken, plot.dice(name, number))
            plot.terrain.update(dict.fromkeys(tiles, feature.terrain))
            taken += tiles


def _fair_tiles(plot: Plot, costs: list[Costs], steps: float, taken: list[Tile], dice: Random) -> list[Tile]:
    """A tile for each player, as near `steps` from the camp as may be. None, if one player has no room."""
    free = [
        tile
        for tile, terrain in plot.terrain.items()
        if terrain == plot.landscape.ground and tile not in plot.kept
        if all(distance(tile, other) >= APART for other in taken)
    ]
    # Three players are not all images of one, so each gets a tile of its own.
    choices = [_own_tiles(free, own, costs) for own in (costs if plot.players == 3 else costs[:1])]
    shared = [cost for cost in choices[0] if all(cost in own for own in choices)]
    if not shared:
        return []
    cost = min(shared, key=lambda cost: abs(cost - steps) + 2 * dice.random())
    tiles = [
        min(own[cost], key=lambda tile: plot.paved.isdisjoint(neighbours(tile)) + dice.random())
        for own in choices
    ]
    return tiles if plot.players == 3 else list(plot.images(tiles[0]))


def _own_tiles(tiles: list[Tile], own: Costs, costs: list[Costs]) -> dict[int, list[Tile]]:
    """By cost, the tiles that this player reaches clearly sooner than any other."""
    found: dict[int, list[Tile]] = {}
    for tile in tiles:
        if all(own.get(tile, inf) + 1 < other.get(tile, inf) for other in costs if other is not own):
            found.setdefault(own[tile], []).append(tile)
    return found


def _costs(plot: Plot, camp: Box) -> Costs:
    """Of the walk from the camp to each tile."""
    queue, costs = sorted((0, tile) for tile in plot.spawn(camp)), Costs()
    while queue:
        so_far, tile = heappop(queue)
        for near in neighbours(tile):
            if near in plot.terrain and near not in costs and plot.kind(near).passable:
                costs[near] = so_far + plot.kind(near).move_cost
                heappush(queue, (costs[near], near))
    return costs
