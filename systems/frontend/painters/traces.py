"""The traces of the last turn as quads, in tiles."""

import math
from collections.abc import Iterator
from itertools import groupby

from components import Sprite
from components.history import AreaHit, Ghost, Label, Tracer, Traces, Trail
from components.orders import Point
from components.screen import Camera, Viewport
from systems.frontend.camera import lens_of
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.painters.board import letters
from systems.frontend.painters.strokes import dashes, heading, stamp, stroke, towards
from systems.frontend.resources import Resources, for_team
from systems.world import single

LABEL_SIZE = 12
"""The height of a label's type, in a widget's units."""
LABEL_TILES = 0.3, 0.42
"""The least and the most that this may be in tiles, as far as it stays legible."""
WIDTH, RIM, STAMP = 0.05, 0.05, 0.5
"""A trail's width, what a line's dark edge adds to it, and the side of a ring's or arrowhead's picture."""
SHAFT, HEAD = 0.085, 0.2
"""A tracer's width, and how far its head reaches past the end."""
SHORT_OF = 0.42
"""How far from a unit's middle a trail ends."""
TAIL = 0.36
"""How far a label's point sticks out, as a share of its height."""
GHOST_TINT = 1.1, 1.1, 1.1, 0.8
QUIET = 0.6
"""The size of an arrow that does not concern the viewer's side."""
BORDER, SHADE = 0.09, 0.13
"""The width of an area's border, and the opacity of its ground."""


def paint_traces(entity: int, traces: Traces, resources: Resources) -> Iterator[Quad]:
    if traces.raised:
        for label in traces.labels:
            yield from _label(label, resources)
        return
    for blast in traces.blasts:
        yield from _blast(blast, resources)
    for trail in traces.trails:
        yield from _trail(trail, resources)
    for ghost in traces.ghosts:
        yield from _ghost(ghost, resources)
    for tracer in sorted(traces.tracers, key=lambda one: one.loud):
        yield from _tracer(tracer, resources)


def label_size(text: str, resources: Resources) -> tuple[float, float]:
    """Its width and height in tiles, at the present zoom."""
    size, dot = _type()
    return (resources.gallery.typeface.width(text, size, True) + 2 * round(size * 0.3)) * dot, round(
        size * 1.25
    ) * dot


def _type() -> tuple[int, float]:
    """A label's type in pixels, and a pixel in tiles."""
    tile, scale = lens_of(single(Camera)).tile, single(Viewport).scale
    size = min(max(LABEL_SIZE * scale, LABEL_TILES[0] * tile), LABEL_TILES[1] * tile)
    return max(10, round(size)), 1 / tile


def _trail(trail: Trail, resources: Resources) -> Iterator[Quad]:
    points = [point for point, _ in groupby(trail.points)]
    if len(points) < 2:
        return
    tip, team = towards(points[-1], points[-2], SHORT_OF + 0.12), trail.player
    way = [*dashes([towards(points[0], points[1], 0.12), *points[1:-1], tip])]
    yield from (stroke(*dash, WIDTH + RIM, ink(resources.theme.inks.backdrop, 0.25), RIM) for dash in way)
    yield from (stroke(*dash, WIDTH, ink(resources.shades(team)[0], 0.85)) for dash in way)
    yield stamp(Cel(resources.picture("trail_start"), 0, team), points[0], STAMP)
    yield stamp(Cel(resources.picture("trail_end"), 0, team), tip, STAMP, heading(*points[-2:]))


def _tracer(tracer: Tracer, resources: Resources) -> Iterator[Quad]:
    (start, end), inks, team = _shaft(tracer), resources.theme.inks, tracer.player
    (light, colour, _), scale = resources.shades(team), 1 if tracer.loud else QUIET
    yield stroke(start, end, (SHAFT + 2.2 * RIM * scale) * scale, ink(inks.backdrop, 0.8 * scale))
    if tracer.loud:
        yield stroke(start, end, SHAFT + RIM, ink(inks.text))
    yield stroke(start, end, SHAFT * scale, ink(colour if tracer.loud else light))
    yield stamp(Cel(resources.picture("tracer_start"), 0, team), start, STAMP)
    yield stamp(
        Cel(resources.picture("tracer_end"), 0, team), end, 1.25 * STAMP * scale**0.5, heading(start, end)
    )


def _blast(blast: AreaHit, resources: Resources) -> Iterator[Quad]:
    """Its border is round the outside, as the units' bases fill their tiles."""
    (light, colour, _), width = resources.shades(blast.player), BORDER * (1 if blast.loud else QUIET)
    edges = []
    for x, y in sorted(blast.tiles):
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + right, y + down) not in blast.tiles:
                across, along = x + 0.5 + right * 0.53, y + 0.5 + down * 0.53
                edges.append(((across - down / 2, along - right / 2), (across + down / 2, along + right / 2)))
        yield Quad(None, x, y, 1, 1, ink(colour, SHADE))
    for thick, tint in ((width + 1.5 * RIM, ink(resources.theme.inks.backdrop)), (width, ink(light))):
        yield from (stroke(*edge, thick, tint, thick) for edge in edges)


def _shaft(tracer: Tracer) -> tuple[Point, Point]:
    """From the edge of the attacker's tile to that of the target's."""
    edge = math.dist(tracer.start, tracer.end) / 2
    edge /= max(abs(tracer.end[axis] - tracer.start[axis]) for axis in (0, 1))
    short = min(edge + HEAD, math.dist(tracer.start, tracer.end) / 2)
    reach = math.dist(tracer.start, tracer.end) - short
    return towards(tracer.start, tracer.end, max(0.1, min(edge, reach - 0.3))), towards(
        tracer.end, tracer.start, short
    )


def _ghost(ghost: Ghost, resources: Resources) -> Iterator[Quad]:
    sprite, (x, y), side = resources.look(ghost.prefab, Sprite), ghost.at, ghost.side
    assert sprite
    cel = Cel(for_team(sprite.image, ghost.player), 0, ghost.player)
    light, colour, _ = resources.shades(ghost.player)
    if ghost.fell_at:
        way = dashes([ghost.at, towards(ghost.fell_at, ghost.at, 0.5)])
        yield from (stroke(*dash, WIDTH, ink(light)) for dash in way)
    for inset, tint in ((0.06, ink(colour)), (0.12, ink(resources.theme.inks.backdrop, 0.85))):
        yield Quad(None, x - side / 2 + inset, y - side / 2 + inset, side - 2 * inset, side - 2 * inset, tint)
    yield Quad(cel, x - side / 2, y - side / 2, side, side, GHOST_TINT)
    yield stamp(Cel(resources.picture("fallen")), ghost.at, side)


def _label(label: Label, resources: Resources) -> Iterator[Quad]:
    (size, dot), (width, height), inks = _type(), label_size(label.text, resources), resources.theme.inks
    lens = lens_of(single(Camera))
    # On whole pixels, so that the letters are sharp.
    left = round((label.at[0] - width / 2) * lens.tile) * dot
    top = round((label.at[1] - height / 2) * lens.tile) * dot
    rim = max(1, round(size / 12)) * dot
    light, _, dark = resources.shades(label.player)
    shapes = [(left + width / 2, top + height / 2, width, height, 0.0)]
    if label.about:
        x, y = min(max(label.about[0], left), left + width), min(max(label.about[1], top), top + height)
        shapes.append((x, y, height * TAIL * math.sqrt(2), height * TAIL * math.sqrt(2), math.pi / 4))
    for less, colour in ((0, inks.backdrop), (2 * rim, inks.text if label.loud else inks.backdrop)):
        for x, y, across, down, turn in shapes:
            across, down = across - less, down - less
            yield Quad(None, x - across / 2, y - down / 2, across, down, ink(colour), angle=turn)
    pen = left + round(size * 0.3) * dot, top + round(size * 0.98) * dot
    yield from letters(label.text, size, pen, dot, ink(dark if label.loud else light), resources)
