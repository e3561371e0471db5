"""The band that proclaims a power, as quads. It keeps its size on the screen at any zoom."""

from collections.abc import Iterator

import esper

from components import Owner
from components.screen import Camera, Lifetime, Pose, Proclamation, Viewport
from systems.frontend.camera import lens_of, point_at
from systems.frontend.graphics.quads import Cel, Quad, ink
from systems.frontend.painters.board import letters
from systems.frontend.resources import Resources
from systems.world import single

HEIGHT, RIM, GAP, LETTERS = 64, 3, 16, 36
"""In the units of the interface."""
OPENING = 0.1
"""The share of its life in which it opens, and its words slide in."""


def paint_proclamation(entity: int, band: Proclamation, resources: Resources) -> Iterator[Quad]:
    camera, viewport = single(Camera), single(Viewport)
    life, opacity = (
        esper.component_for_entity(entity, Lifetime),
        esper.component_for_entity(entity, Pose).opacity,
    )
    team, dot = esper.component_for_entity(entity, Owner).player, 1 / lens_of(camera).tile
    opened, unit = min(1, life.age / life.seconds / OPENING), viewport.scale * dot
    left, top, width, height = camera.area
    centre, y = point_at(camera, left + width / 2, top + height * band.height)
    x, across, half = point_at(camera, 0, 0)[0], viewport.width * dot, opened * HEIGHT * unit / 2
    light, _, dark = resources.shades(team)
    yield Quad(None, x, y - half, across, 2 * half, ink(dark, 0.9 * opacity))
    for edge in (y - half - RIM * unit, y + half):
        yield Quad(None, x, edge, across, RIM * unit, ink(light, opacity))

    size, side, gap = max(1, round(LETTERS * viewport.scale)), HEIGHT * unit, GAP * unit
    length = resources.gallery.typeface.width(band.text, size, True) * dot
    whole = length + len(band.pictures) * (side + gap)
    pen = centre - whole / 2 - (1 - opened) ** 2 * across / 2
    for picture, place in zip(band.pictures, (pen, pen + whole - side), strict=False):
        yield Quad(Cel(picture, 0, team), place, y - side / 2, side, side, (1, 1, 1, opacity))
    start = pen + side + gap, y + size * dot / 3
    yield from letters(band.text, size, start, dot, ink(resources.theme.inks.text, opacity), resources)
