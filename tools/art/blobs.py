"""The 16 shapes that an area can have where four tiles meet: north-west 1, and on clockwise."""

from dataclasses import dataclass
from functools import cache
from math import sqrt

from tools.art.ground import POINTS, TILE, roll
from tools.art.pixels import Picture, Point, pair, shift
from tools.art.shapes import Layers, fill

CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
CELL = 8
FAR = 64.0
TRIES = 8


@dataclass(frozen=True)
class Edge:
    """In pixels: the radius of its corners, how far inside its tiles it lies, and how far it wanders."""

    radius: int
    inset: int
    rough: int
    flows: bool
    """Whether tiles that touch only at a corner are joined."""


def blob(seed: str, variant: int, mask: int, edge: Edge, lines: list[str], layers: Layers) -> Picture:
    picture = Picture()
    if not mask:
        return picture
    depths = {point: _depth(point, mask, variant, edge) for point in POINTS}
    for row, (how, paint, *words) in enumerate(map(str.split, lines)):
        if how == "band":
            low, high = pair(words[0])
            fill(picture, [point for point, depth in depths.items() if low <= depth < high], paint, layers)
        elif how in ("rim", "cast"):
            (dx, dy), inside = pair(words[0]), how == "rim"
            near = ((x, y) for (x, y), depth in depths.items() if (depth >= 0) == inside and depth < TILE)
            found = [
                (x, y) for x, y in near if (_depth((x - dx, y - dy), mask, variant, edge) >= 0) != inside
            ]
            fill(picture, found, paint, layers)
        elif how == "strew":
            low, high = pair(words[1])
            room = {point for point, depth in depths.items() if low <= depth < high}
            for number in range(int(words[0])):
                stamp = _fitted(layers(paint), room, (seed, variant, mask, row, number))
                room -= stamp.keys()
                picture |= stamp
        else:
            raise ValueError(f"expected band, rim, cast or strew, but found {how}")
    return picture


def _fitted(stamps: list[Picture], room: set[Point], seed: object) -> Picture:
    for attempt in range(TRIES):
        number, place = divmod(roll(len(stamps) * TILE * TILE, seed, attempt), TILE * TILE)
        if (placed := shift(stamps[number], *divmod(place, TILE))).keys() <= room:
            return placed
    return {}


def _depth(point: Point, mask: int, variant: int, edge: Edge) -> float:
    """How far inside the area a pixel is."""
    return _inside(point, mask, edge.radius, edge.flows) - edge.inset + _wander(point, variant) * edge.rough


@cache
def _inside(point: Point, mask: int, radius: int, flows: bool) -> float:
    x, y = point[0] + 0.5 - TILE / 2, point[1] + 0.5 - TILE / 2
    held = [corner for bit, corner in enumerate(CORNERS) if mask >> bit & 1]
    if len(held) == 2 and mask not in (5, 10):
        (ax, ay), (bx, by) = held
        return (x * (ax + bx) + y * (ay + by)) / 2
    if len(held) > 2 or (len(held) == 2 and flows):
        return min((-_quarter(x * a, y * b, radius) for a, b in CORNERS if (a, b) not in held), default=FAR)
    return max(_quarter(x * a, y * b, radius) for a, b in held)


def _quarter(x: float, y: float, radius: int) -> float:
    across, down = radius - x, radius - y
    return radius - sqrt(across * across + down * down) if across > 0 and down > 0 else min(x, y)


@cache
def _wander(point: Point, variant: int) -> float:
    """Smooth noise from -1 to 1. It is the same along every frame's edges, so that neighbours meet."""
    (column, dx), (row, dy), cells = divmod(point[0], CELL), divmod(point[1], CELL), TILE // CELL
    total = 0.0
    for i, across in ((column, CELL - dx), (column + 1, dx)):
        for j, down in ((row, CELL - dy), (row + 1, dy)):
            is_inner = 0 < i < cells and 0 < j < cells
            total += across * down * (roll(5, i % cells, j % cells, variant * is_inner) - 2) / 2
    return total / CELL**2
