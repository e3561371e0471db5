"""Lines and numbered tags on the board as quads, in tiles. `dot` is one pixel of a tile's picture."""

import math
from collections.abc import Iterator
from itertools import pairwise

from components.orders import Line, Lines, Point, Tag, Tags
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.painters.strip import SMALLEST_TYPE, Strip, strip_now
from systems.frontend.painters.strokes import dashes, heading, stamp, stroke, towards
from systems.frontend.resources import Resources

SKULL = 6.25
"""Its side, in dots."""
FLAME, GLOW = (255, 146, 52), (255, 178, 84)


def paint_lines(entity: int, lines: Lines, resources: Resources) -> Iterator[Quad]:
    """All outlines come first, so that lines join where they meet."""
    dot, dark = 1 / resources.theme.tile, ink(resources.theme.inks.backdrop, 0.85)
    shapes = [(line, points) for line in lines.lines if (points := _trimmed(line))]
    for rim in (1.5 * dot, 0):
        for line, points in shapes:
            width, tint = line.width * dot, dark if rim else ink(line.colour)
            for start, end in dashes(points) if line.dashed else pairwise(points):
                yield stroke(start, end, width + rim, tint, rim + width * (not line.dashed))
    for line, points in shapes:
        side, turn = (8 + 2 * line.width) * dot, heading(*points[-2:])
        yield stamp(Cel(resources.picture("arrowhead")), points[-1], side, turn)._replace(
            tint=ink(line.colour)
        )


def paint_tags(entity: int, tags: Tags, resources: Resources) -> Iterator[Quad]:
    strip = strip_now(resources)
    return (quad for tag in tags.tags for quad in _tag(tag, strip, resources))


def _tag(tag: Tag, strip: Strip, resources: Resources) -> Iterator[Quad]:
    """No style has white on a colour, which is how HP is shown."""
    inks, number = resources.theme.inks, min(tag.number, 999)
    ground, digits = {
        "danger": (inks.backdrop, GLOW),
        "deadly": (FLAME, inks.backdrop),
        "turns": (inks.text, inks.backdrop),
        "ground": (inks.backdrop, GLOW),
        "deadly_ground": (FLAME, inks.backdrop),
    }[tag.style]
    width, height, (x, y) = strip.badge_width(len(str(number))), strip.height, tag.at
    if tag.style in ("danger", "deadly"):
        left = strip.snap(math.ceil(x)) - width
        top = strip.snap(math.ceil(y)) - height * (1 if strip.holds_two else 2)
    else:
        left, top = strip.snap(x - width / 2), strip.snap(y - height / 2)
    yield Quad(None, left, top, width, height, ink(inks.backdrop))
    yield Quad(
        None,
        left,
        top + strip.pixel,
        width,
        height - strip.pixel * (1 + (strip.size > SMALLEST_TYPE)),
        ink(ground),
    )
    if tag.style == "deadly":
        # It sits on the badge's corner, as two long numbers leave it no room in the strip.
        side, sunk = (strip.snap(dots / resources.theme.tile) for dots in (SKULL, 1))
        yield Quad(Cel(resources.picture("deadly")), left + width - side, top + sunk - side, side, side)
    yield from strip.number(number, (left, top, width), digits, resources, is_badge=True)


def _trimmed(line: Line) -> list[Point]:
    """Its corners, with both ends drawn back. Nothing if no line is left."""
    points = list(line.points)
    if len(points) < 2 or points[0] == points[1]:
        return []
    first, last = towards(points[0], points[1], line.gap), towards(points[-1], points[-2], line.gap + 0.1)
    return [first, *points[1:-1], last]
