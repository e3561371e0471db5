"""Painting a landscape's features: one painter for each shape."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, dist, pi, sin
from random import Random

from components import Tile
from components.maps import Feature
from systems.queries.grid import neighbours
from systems.queries.walking import path
from trench_ecs.maps.ground import beside
from trench_ecs.maps.lines import facing_line, reach_of
from trench_ecs.maps.plot import Box, Plot, spot

Painter = Callable[[Plot, Feature, Random, int], None]
"""Paints the feature once. The number says how often it has been painted before."""

HOUSES = (((0, 0), (1, 0)), ((0, 0), (0, 1)), ((0, 0), (1, 0), (0, 1)), ((0, 0), (1, 0), (1, 1)), ((0, 0),))
BEND = 11
"""The length of one bend of a river, about."""
RUN = 4
"""The tiles of a belt from one gap to the next."""
GROWTH = {"patch": 1, "village": 1, "belt": 0.5, "road": 0.25, "river": 0.25}
"""The power of the area with which a shape's count grows. Lines grow longer instead."""


def paint_features(plot: Plot, mix: Mapping[str, int], scale: float) -> None:
    """`scale` is the map's area over the usual one."""
    for shape, painter in PAINTERS.items():
        for name, feature in plot.landscape.features.items():
            if feature.shape == shape:
                count = feature.count / 100 * mix.get(name, 100) / 100 * scale ** GROWTH[shape]
                # One of three players has no image to share a patch or a village with.
                count *= plot.players / len(plot.images((0, 0))) if GROWTH[shape] == 1 else 1
                for number in range(int(count + plot.dice(name).random())):
                    painter(plot, feature, plot.dice(name, number), number)


def _patch(plot: Plot, feature: Feature, dice: Random, number: int) -> None:
    middle, size = _somewhere(plot, dice), feature.size * (0.6 + 0.8 * dice.random())
    queue, blob = [(0.0, middle)], list[Tile]()
    while queue and len(blob) < size:
        if (tile := heappop(queue)[1]) not in blob and plot.is_free(tile):
            blob.append(tile)
            for near in neighbours(tile):
                heappush(queue, (dist(near, middle) + dice.random(), near))
    _rim(plot, blob, feature, dice)
    plot.paint([tile for tile in blob if dice.random() * 100 < feature.fill], feature.terrain)


def _river(plot: Plot, feature: Feature, dice: Random, number: int) -> None:
    """It runs from an edge, between the camps, to the centre, where its images carry it on."""
    edge = [(x, y) for x, y in plot.terrain if x in (0, plot.width - 1) or y in (0, plot.height - 1)]
    source = max(dice.sample(edge, min(len(edge), 12)), key=lambda tile: _from_camps(plot, tile))
    mouth = (plot.width - feature.size) / 2, (plot.height - feature.size) / 2
    length = max(1, round(dist(source, mouth)))
    bends, swing = max(1, round(length / BEND * 2)), dice.choice((-1, 1)) * (1 + dice.random())
    along_x, along_y = (mouth[0] - source[0]) / length, (mouth[1] - source[1]) / length

    def point(step: int) -> Tile:
        aside = (swing * sin(pi * bends * step / length)) + swing * length / 16 * sin(pi * step / length)
        return round(source[0] + along_x * step - along_y * aside), round(
            source[1] + along_y * step + along_x * aside
        )

    course = [t for start, end in pairwise(map(point, range(-2, length + 1))) for t in path(start, end)[1:]]
    course = [tile for tile in course if tile in plot.terrain]
    brushes = [Box(x, y, x + feature.size - 1, y + feature.size - 1).tiles for x, y in course]
    water = [tile for brush in brushes for tile in brush if plot.is_free(tile)]
    _rim(plot, water, feature, dice)
    plot.paint(water, feature.terrain)
    # A ford takes up some two tiles of the course, and is cut square across it, away from the two ends.
    shallows = feature.crossing or feature.edge
    fords = ceil(len(course) * (100 - feature.fill) / 200) if shallows else 0
    for ford in range(fords):
        x, y = course[int(len(course) * (0.2 + 0.4 * (ford + dice.random()) / fords))]
        reach = range(-2 * feature.size, 3 * feature.size)
        across = [(x + step, y) if abs(along_y) > abs(along_x) else (x, y + step) for step in reach]
        plot.lay(set(across).intersection(water), shallows or feature.terrain)


def _road(plot: Plot, feature: Feature, dice: Random, number: int) -> None:
    """From a camp's gate to a flag. It keeps straight, joins other roads, and bridges water where it must."""
    rows, columns = ([1 + dice.random() for _ in range(side)] for side in (plot.height, plot.width))

    def cost(here: Tile, there: Tile) -> float:
        if there in plot.paved:
            return 0.4
        kind, hugs = plot.kind(there), any(t != here and t in plot.paved for t in neighbours(there))
        lane = rows[there[1]] if here[1] == there[1] else columns[there[0]]
        return lane + hugs + 2 * (there in plot.kept) + (kind.move_cost / 4 if kind.passable else 4)

    for camp in plot.distinct_camps:
        goals = sorted(plot.flags or [plot.centre], key=camp.distance)
        gate = (camp.left + camp.right) // 2, (camp.top + camp.bottom) // 2
        start = min(sorted(beside(camp.tiles) & plot.terrain.keys()), key=lambda tile: dist(tile, gate))
        goal = goals[number % len(goals)].tiles if number < len(goals) else [_somewhere(plot, dice)]
        way, crossings = [start, *plot.route([start], goal, cost)], (feature.crossing, plot.landscape.ford)
        wet = [tile for tile in way if not plot.kind(tile).passable or plot.terrain[tile] in crossings]
        _pave(plot, way, feature.terrain)
        if feature.crossing:
            plot.lay(wet, feature.crossing)


def _village(plot: Plot, feature: Feature, dice: Random, number: int) -> None:
    """Houses stand apart from each other along two streets that cross."""
    roadside = sorted(tile for tile in plot.paved if _from_camps(plot, tile) > feature.size)
    x, y = dice.choice(roadside) if roadside and not number else _somewhere(plot, dice)
    reach = range(-feature.size, feature.size + 1)
    for street in ([(x + step, y) for step in reach], [(x, y + step) for step in reach]):
        if feature.edge and len(beside(street).difference(street) & plot.paved) <= 2:
            _pave(plot, [tile for tile in street if plot.is_free(tile)], feature.edge)
    plots = [tile for tile in spot((x, y)).grown(feature.size).tiles if dist(tile, (x, y)) <= feature.size]
    plots.sort(key=lambda tile: plot.paved.isdisjoint(neighbours(tile)) + dice.random())
    for left, top in plots[: len(plots) * feature.fill // 100]:
        context = [(left + dx, top + dy) for dx, dy in dice.choice(HOUSES)]
        is_alone = all(plot.terrain.get(tile) != feature.terrain for tile in beside(context))
        if is_alone and all(map(plot.is_free, context)):
            plot.paint(context, feature.terrain)


def _belt(plot: Plot, feature: Feature, dice: Random, number: int) -> None:
    """A line across each player's front, with gaps in it and wherever a road or a house is."""
    share, where, phase = 0.45 + 0.35 * dice.random(), dice.random(), dice.randrange(RUN)
    for camp in plot.distinct_camps:
        line = [tile for tile, _ in facing_line(plot, camp, max(2, round(reach_of(plot, camp) * share)))]
        length = max(feature.size, len(line) // 3)
        start = int(where * max(0, len(line) - length))
        belt = [
            t for i, t in enumerate(line[start:][:length]) if (i + phase) % RUN * 100 < feature.fill * RUN
        ]
        belt = [tile for tile in belt if plot.is_free(tile) and not plot.kind(tile).blocks_sight]
        clear = [t for t in belt if all(plot.terrain.get(near) != feature.terrain for near in neighbours(t))]
        plot.paint(beside(clear).intersection(clear), feature.terrain)


def _pave(plot: Plot, tiles: list[Tile], terrain: str) -> None:
    plot.lay(tiles, terrain)
    plot.paved |= plot.mirrored(tiles)


def _rim(plot: Plot, tiles: list[Tile], feature: Feature, dice: Random) -> None:
    if feature.edge:
        plot.paint([tile for tile in sorted(beside(tiles)) if dice.random() < 0.5], feature.edge)


def _somewhere(plot: Plot, dice: Random) -> Tile:
    """Of two tiles the one further from the camps: the fighting is at the front."""
    tiles = [(dice.randrange(plot.width), dice.randrange(plot.height)) for _ in range(2)]
    return max(tiles, key=lambda tile: _from_camps(plot, tile))


def _from_camps(plot: Plot, tile: Tile) -> int:
    return min(camp.distance(spot(tile)) for camp in plot.camps)


PAINTERS: dict[str, Painter] = {
    "patch": _patch,
    "river": _river,
    "road": _road,
    "village": _village,
    "belt": _belt,
}
