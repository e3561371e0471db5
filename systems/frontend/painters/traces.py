"""The traces of the last turn as quads, in tiles."""

import math
from collections.abc import Iterator
from itertools import pairwise

from components import Sprite
from components.history import Ghost, Label, Point, Tracer, Traces, Trail
from components.screen import Camera, Viewport
from systems.frontend.camera import lens_of
from systems.frontend.graphics.quads import Cel, Quad, Tint, ink
from systems.frontend.painters.board import letters
from systems.frontend.resources import Resources, for_team
from systems.world import single

LABEL_SIZE = 12
"""The height of a label's type, in a widget's units."""
LABEL_TILES = 0.3, 0.42
"""The least and the most that this may be in tiles, as far as it stays legible."""
DASH, STRIDE, WIDTH, RIM = 0.2, 1 / 3, 0.085, 0.035
SHAFT, HEAD = 0.055, 0.16
"""A tracer's width, and how far its head reaches past the end."""
SHORT_OF = 0.42
"""How far from a unit's middle a trail ends."""
GHOST_TINT = 1.25, 1.25, 1.25, 0.55


def paint_traces(entity: int, traces: Traces, resources: Resources) -> Iterator[Quad]:
    if traces.raised:
        for start, end in map(_shaft, traces.tracers):
            yield _stamp(resources.picture("tracer_end"), end, None, _angle(start, end))
        for label in traces.labels:
            yield from _label(label, resources)
        return
    for trail in traces.trails:
        yield from _trail(trail, resources)
    for ghost in traces.ghosts:
        yield from _ghost(ghost, resources)
    for start, end in map(_shaft, traces.tracers):
        yield _stroke(start, end, SHAFT, ink(resources.theme.inks.backdrop, 0.9), RIM)
        yield _stroke(start, end, SHAFT, ink(resources.theme.inks.text))
        yield _stamp(resources.picture("tracer_start"), start)


def label_size(text: str, resources: Resources) -> tuple[float, float]:
    """Its width and height in tiles, at the present zoom."""
    size, dot = _type()
    return (resources.gallery.typeface.width(text, size, True) + size * 0.6) * dot, size * 1.25 * dot


def _type() -> tuple[int, float]:
    """A label's type in pixels, and a pixel in tiles."""
    tile, scale = lens_of(single(Camera)).tile, single(Viewport).scale
    size = min(max(LABEL_SIZE * scale, LABEL_TILES[0] * tile), LABEL_TILES[1] * tile)
    return max(10, round(size)), 1 / tile


def _trail(trail: Trail, resources: Resources) -> Iterator[Quad]:
    legs = [leg for leg in pairwise(trail.points) if leg[0] != leg[1]]
    if not legs:
        return
    tip = _towards(legs[-1][1], legs[-1][0], SHORT_OF + 0.12)
    dashes = [
        (_towards(start, end, step * STRIDE + 0.07), _towards(start, end, step * STRIDE + 0.07 + DASH))
        for start, end in legs
        for step in range(round(math.dist(start, end) / STRIDE))
    ]
    dashes = [dash for dash in dashes[1:] if math.dist(dash[1], legs[-1][1]) > SHORT_OF + 0.15]
    yield from (_stroke(*dash, WIDTH, ink(resources.theme.inks.backdrop, 0.8), RIM) for dash in dashes)
    yield from (_stroke(*dash, WIDTH, ink(resources.shades(trail.player)[0])) for dash in dashes)
    yield _stamp(resources.picture("trail_start"), trail.points[0], trail.player)
    yield _stamp(resources.picture("trail_end"), tip, trail.player, _angle(*legs[-1]))


def _shaft(tracer: Tracer) -> tuple[Point, Point]:
    """It ends at the edge of the target's tile."""
    edge = math.dist(tracer.start, tracer.end) / 2
    edge /= max(abs(tracer.end[axis] - tracer.start[axis]) for axis in (0, 1))
    short = min(edge + HEAD, math.dist(tracer.start, tracer.end) / 2)
    return _towards(tracer.start, tracer.end, 0.1), _towards(tracer.end, tracer.start, short)


def _ghost(ghost: Ghost, resources: Resources) -> Iterator[Quad]:
    sprite, (x, y), side = resources.look(ghost.prefab, Sprite), ghost.at, ghost.side
    assert sprite
    cel = Cel(for_team(sprite.image, ghost.player), 0, ghost.player)
    yield Quad(cel, x - side / 2, y - side / 2, side, side, GHOST_TINT)
    yield Quad(Cel(resources.picture("fallen")), x - side / 2, y - side / 2, side, side)


def _label(label: Label, resources: Resources) -> Iterator[Quad]:
    (size, dot), (width, height), inks = _type(), label_size(label.text, resources), resources.theme.inks
    lens = lens_of(single(Camera))
    # On whole pixels, so that the letters are sharp.
    left = round((label.at[0] - width / 2) * lens.tile) * dot
    top = round((label.at[1] - height / 2) * lens.tile) * dot
    rim = max(1, round(size / 12)) * dot
    light, _, dark = resources.shades(label.player)
    if label.about:
        x, y = min(max(label.about[0], left), left + width), min(max(label.about[1], top), top + height)
        side = height * 0.45
        yield Quad(None, x - side / 2, y - side / 2, side, side, ink(light), angle=math.pi / 4)
    if label.loud:
        yield Quad(None, left - rim, top - rim, width + 2 * rim, height + 2 * rim, ink(inks.backdrop))
    yield Quad(None, left, top, width, height, ink(inks.text) if label.loud else ink(inks.backdrop))
    pen = left + round(size * 0.3) * dot, top + round(size * 0.98) * dot
    yield from letters(label.text, size, pen, dot, ink(dark if label.loud else light), resources)


def _stamp(picture: str, at: Point, team: int | None = None, angle: float = 0) -> Quad:
    return Quad(Cel(picture, 0, team), at[0] - 0.25, at[1] - 0.25, 0.5, 0.5, angle=angle)


def _stroke(start: Point, end: Point, width: float, tint: Tint, rim: float = 0) -> Quad:
    length, width = math.dist(start, end) + 2 * rim, width + 2 * rim
    x, y = (start[0] + end[0] - length) / 2, (start[1] + end[1] - width) / 2
    return Quad(None, x, y, length, width, tint, angle=_angle(start, end))


def _angle(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
