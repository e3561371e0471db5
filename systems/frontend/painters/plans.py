"""Lines and numbered tags on the board as quads, in tiles. `dot` is one pixel of a tile's picture."""

import math
from collections.abc import Iterator
from itertools import pairwise

from components.orders import Line, Lines, Point, Tag, Tags
from components.theme import Shades
from systems.frontend.graphics.quads import Cel, Quad, Tint, ink
from systems.frontend.resources import Resources

DASH = 0.25
"""The length of a dash with its space, in tiles."""
DIGIT, PLATE = 6, 9
"""In dots: the advance of a digit, and the height of a plate."""
SKULL = 10
"""Its frame, after the digits."""
FLAME, GLOW, BLOOD = (255, 140, 40), (255, 176, 84), (200, 32, 36)


def paint_lines(entity: int, lines: Lines, resources: Resources) -> Iterator[Quad]:
    """All outlines come first, so that lines join where they meet."""
    dot, dark = 1 / resources.theme.tile, ink(resources.theme.inks.backdrop, 0.85)
    shapes = [(line, points) for line in lines.lines if (points := _trimmed(line))]
    for rim in (1.5 * dot, 0):
        for line, points in shapes:
            for start, end in _strokes(points, line.dashed):
                width = line.width * dot
                yield _bar(
                    start,
                    end,
                    width + rim,
                    rim + width * (not line.dashed),
                    dark if rim else ink(line.colour),
                )
    head = resources.picture("arrowhead")
    for line, points in shapes:
        (x0, y0), (x, y), side = points[-2], points[-1], (8 + 2 * line.width) * dot
        turn = math.atan2(y - y0, x - x0)
        yield Quad(Cel(head), x - side / 2, y - side / 2, side, side, ink(line.colour), angle=turn)


def paint_tags(entity: int, tags: Tags, resources: Resources) -> Iterator[Quad]:
    return (quad for tag in tags.tags for quad in _tag(tag, resources))


def _tag(tag: Tag, resources: Resources) -> Iterator[Quad]:
    """No style has white on a colour, which is how HP is shown."""
    inks, dot = resources.theme.inks, 1 / resources.theme.tile
    colours = {
        "danger": (FLAME, inks.backdrop, GLOW),
        "deadly": (inks.backdrop, FLAME, inks.backdrop),
        "turns": (inks.backdrop, inks.text, inks.backdrop),
        "ground": (inks.backdrop, inks.backdrop, GLOW),
        "deadly_ground": (inks.backdrop, FLAME, inks.backdrop),
    }[tag.style]
    digits = [int(digit) for digit in str(min(tag.number, 999))]
    width = (DIGIT * len(digits) + 1) * dot
    left, top = tag.at[0] - width / 2, tag.at[1] - PLATE * dot / 2
    if tag.style == "deadly":
        # It stands on the plate, where it hides nothing of the figure.
        skull = inks.backdrop, BLOOD, (255, 255, 255)
        yield from _plate(
            [SKULL], left + width - PLATE * dot, top - (PLATE + 1) * dot, PLATE * dot, skull, resources
        )
    yield from _plate(digits, left, top, width, colours, resources)


def _plate(
    frames: list[int], left: float, top: float, width: float, colours: Shades, resources: Resources
) -> Iterator[Quad]:
    """The colours are those of its rim, its ground and its glyphs."""
    dot, (rim, ground, letters) = 1 / resources.theme.tile, map(ink, colours)
    side, glyphs = PLATE * dot, resources.picture("tag_digits")
    yield Quad(None, left - dot, top - dot, width + 2 * dot, side + 2 * dot, rim)
    yield Quad(None, left, top, width, side, ground)
    for place, frame in enumerate(frames):
        yield Quad(Cel(glyphs, frame), left + place * DIGIT * dot, top, side, side, letters)


def _trimmed(line: Line) -> list[Point]:
    """Its corners, with both ends drawn back. Nothing if no line is left."""
    points = list(line.points)
    if len(points) < 2 or points[0] == points[1]:
        return []
    first, last = _along(points[0], points[1], line.gap), _along(points[-1], points[-2], line.gap + 0.1)
    return [first, *points[1:-1], last]


def _along(start: Point, towards: Point, length: float) -> Point:
    share = length / (math.dist(start, towards) or 1)
    return start[0] + (towards[0] - start[0]) * share, start[1] + (towards[1] - start[1]) * share


def _strokes(points: list[Point], dashed: bool) -> Iterator[tuple[Point, Point]]:
    for start, end in pairwise(points):
        count = max(1, round(math.dist(start, end) / DASH))
        step = math.dist(start, end) / count
        if not dashed:
            yield start, end
        for dash in range(count if dashed else 0):
            yield _along(start, end, (dash + 0.2) * step), _along(start, end, (dash + 0.8) * step)


def _bar(start: Point, end: Point, width: float, overhang: float, tint: Tint) -> Quad:
    length, turn = math.dist(start, end) + overhang, math.atan2(end[1] - start[1], end[0] - start[0])
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return Quad(None, x - length / 2, y - width / 2, length, width, tint, angle=turn)
