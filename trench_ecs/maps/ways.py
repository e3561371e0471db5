"""Cutting holes into a plot, and keeping it connected and fair."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from math import cos, pi, sin, sqrt

from components import Tile
from systems.queries.grid import neighbours
from trench_ecs.maps.brief import Unmet
from trench_ecs.maps.ground import beside, flood
from trench_ecs.maps.plot import Box, Plot
from trench_ecs.maps.sites import spread

POCKET = 4
"""Ground that is cut off is flooded if it has fewer tiles than this, and else gets a ford."""
WAVES = 5

Lanes = dict[tuple[Box, Box], list[Tile]]
"""By camp and flag, a way that is as short as on bare ground."""


def lanes_of(plot: Plot) -> Lanes:
    def cost(_: Tile, tile: Tile) -> float:
        kind = plot.kind(tile)
        trouble = 0 if tile in plot.paved else kind.move_cost if kind.passable else 9
        return 1 + trouble / len(plot.terrain) / 10

    goals = dict.fromkeys([*plot.flags, plot.centre])
    return {
        (c, goal): plot.route(plot.spawn(c), goal.tiles, cost) for c in plot.distinct_camps for goal in goals
    }


def cut_holes(plot: Plot, percent: int, lanes: Lanes) -> None:
    """The land grows outwards from what must stay, highest ground first, so it is all of one piece."""
    total = plot.width * plot.height
    wanted = len(plot.terrain) - total * percent // 100
    ways = [tile for lane in lanes.values() for tile in lane]
    land = plot.mirrored([*plot.kept, *plot.centre.tiles, *ways])
    if len(land) > wanted:
        raise Unmet("holes", most=(len(plot.terrain) - len(land)) * 100 // total)
    depth, steps = _relief(plot), flood(sorted(land), plot.terrain)

    def ranked(tile: Tile) -> tuple[float, Tile]:
        # Beside the ways the land is a little higher, so that they are not left as thin ledges.
        return depth(tile) - 1.5 / steps[tile] - (tile in plot.paved), tile

    shore = [ranked(tile) for tile in beside(land) & plot.terrain.keys() - land]
    heapify(shore)
    while shore and len(land) < wanted:
        if (tile := heappop(shore)[1]) not in land:
            land.update(plot.images(tile))
            for near in neighbours(tile):
                if near in plot.terrain and near not in land:
                    heappush(shore, ranked(near))
    plot.terrain = {tile: terrain for tile, terrain in plot.terrain.items() if tile in land}


def connect(plot: Plot) -> None:
    """Make every tile that a unit can stand on reachable from every other."""
    start = min(plot.kept)
    while cut_off := (walkable := plot.walkable()) - (main := flood([start], walkable).keys()):
        pocket = flood([min(cut_off)], cut_off).keys()
        if len(pocket) < POCKET and plot.kept.isdisjoint(pocket):
            plot.lay(pocket, plot.terrain[min(beside(pocket) & plot.terrain.keys() - pocket)])
            continue
        way = plot.route(pocket, main, lambda _, tile: 1 if tile in walkable else 9)
        plot.lay([tile for tile in way if tile not in walkable], plot.landscape.ford)
        if len(plot.walkable()) == len(walkable):
            raise Unmet("connected")


def level(plot: Plot, lanes: Lanes) -> None:
    """Clear the lanes on which a player loses most, until all have about as far to go."""
    waiting = [(camp, flag) for camp, flag in lanes if flag in plot.flags]
    while waiting:
        costs = {pair: _cost(plot, *pair) for pair in lanes if pair[1] in plot.flags}
        own = [[costs[camp, flag] for flag in plot.flags] for camp in plot.distinct_camps]
        if spread(own) <= plot.landscape.one_move:
            return
        worst = max(waiting, key=lambda pair: costs[pair] - len(lanes[pair]))
        waiting.remove(worst)
        slow = [t for t in lanes[worst] if plot.kind(t).move_cost > 1 or not plot.kind(t).passable]
        plot.lay(slow, plot.landscape.ground)


def _cost(plot: Plot, camp: Box, flag: Box) -> int:
    def step(_: Tile, tile: Tile) -> int | None:
        return plot.kind(tile).move_cost if plot.kind(tile).passable else None

    return sum(plot.kind(tile).move_cost for tile in plot.route(plot.spawn(camp), flag.tiles, step))


def _relief(plot: Plot) -> Callable[[Tile], float]:
    """How low each tile lies: a few long waves, on land that falls away towards the edges."""
    dice, span = plot.dice("holes"), sqrt(plot.width * plot.height) ** 0.75
    angles = [dice.random() * 2 * pi for _ in range(WAVES)]
    waves = [(cos(a), sin(a), (3 + 4 * dice.random()) / span, dice.random() * 2 * pi) for a in angles]

    def depth(tile: Tile) -> float:
        x, y = tile
        outward = (2 * (x + 0.5) / plot.width - 1) ** 2 + (2 * (y + 0.5) / plot.height - 1) ** 2
        images = plot.images(tile)
        swell = sum(sin((u * dx + v * dy) * rate + shift) for u, v in images for dx, dy, rate, shift in waves)
        return outward + swell / sqrt(WAVES * len(images))

    return depth
