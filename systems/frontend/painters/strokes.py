"""Straight lines between places on the board, for plans and for the traces of the last turn."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from components.orders import Point
from systems.frontend.graphics.quads import Cel, Quad, Tint

DASH = 0.25
"""The length of a dash with its space, in tiles."""


def stroke(start: Point, end: Point, width: float, tint: Tint, overhang: float = 0) -> Quad:
    length = math.dist(start, end) + overhang
    x, y = (start[0] + end[0] - length) / 2, (start[1] + end[1] - width) / 2
    return Quad(None, x, y, length, width, tint, angle=heading(start, end))


def dashes(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    for start, end in pairwise(points):
        count = max(1, round(math.dist(start, end) / DASH))
        step = math.dist(start, end) / count
        for dash in range(count):
            yield towards(start, end, (dash + 0.2) * step), towards(start, end, (dash + 0.8) * step)


def stamp(cel: Cel, at: Point, side: float, angle: float = 0) -> Quad:
    """A picture around a point, such as an arrowhead."""
    return Quad(cel, at[0] - side / 2, at[1] - side / 2, side, side, angle=angle)


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
