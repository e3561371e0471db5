"""What is on the board as quads, in tiles."""

from collections.abc import Iterator

import esper

from components import Owner, Position, Size, Stars
from components.screen import (
    Callout,
    Camera,
    Insets,
    Marks,
    Number,
    Pose,
    Viewport,
    Zone,
)
from systems.frontend.acting.joining import shape_among
from systems.frontend.camera import lens_of
from systems.frontend.graphics.quads import Cel, Quad, Tint, ink
from systems.frontend.resources import Resources
from systems.world import single

DIGITS = "0123456789+-"
SHAPES = 16
"""A mark with so many frames joins its neighbours, as terrain does."""
STAR_ROOM = 9
"""The dots on a unit's left that its stars take."""
INSET = 0.42
"""The side of a small picture, in tiles."""
CALLOUT_SIZE = 16


def paint_zone(entity: int, zone: Zone, resources: Resources) -> Iterator[Quad]:
    team = _team(entity)
    return (Quad(Cel(zone.picture, shape, team), x, y, 1, 1) for (x, y), shape in zone.shapes)


def paint_number(entity: int, number: Number, resources: Resources) -> Iterator[Quad]:
    pose, digits = esper.component_for_entity(entity, Pose), resources.picture("digits")
    side = 1.5 * resources.gallery.size(digits)[1] / resources.theme.tile
    advance = side * 3 / 4
    left = pose.x - advance * len(number.text) / 2
    for place, digit in enumerate(number.text):
        cel = Cel(digits, DIGITS.index(digit))
        yield Quad(
            cel, left + place * advance, pose.y - pose.lift, side, side, ink(number.colour, pose.opacity)
        )


def paint_marks(entity: int, marks: Marks, resources: Resources) -> Iterator[Quad]:
    picture = resources.picture(marks.name)
    cel = Cel(picture, marks.frame % resources.gallery.frames(picture))
    side = resources.gallery.size(picture)[1] / resources.theme.tile
    if marks.name == "selected" and len(marks.tiles) > 1:
        # A big unit gets one frame around all of it.
        (left, top), (right, bottom), rim = min(marks.tiles), max(marks.tiles), (side - 1) / 2
        return iter([Quad(cel, left - rim, top - rim, right - left + side, bottom - top + side)])
    tint = 1, 1, 1, (esper.try_component(entity, Pose) or Pose(0, 0)).opacity
    joins = resources.gallery.frames(picture) == SHAPES
    return (
        Quad(
            Cel(picture, shape_among((x, y), marks.tiles).neighbours) if joins else cel,
            x + (1 - side) / 2,
            y + (1 - side) / 2,
            side,
            side,
            tint,
        )
        for x, y in sorted(marks.tiles)
    )


def paint_callout(entity: int, callout: Callout, resources: Resources) -> Iterator[Quad]:
    """Its letters are as large as those of the interface, at any zoom."""
    pose, camera, typeface = (
        esper.component_for_entity(entity, Pose),
        single(Camera),
        resources.gallery.typeface,
    )
    size, dot = max(1, round(CALLOUT_SIZE * single(Viewport).scale)), 1 / lens_of(camera).tile
    width, line = typeface.width(callout.text, size, True) * dot, size * dot
    pen = max(0, min(pose.x - width / 2, camera.board[0] - width))
    baseline = max(line, pose.y - pose.lift / 2)
    backdrop = ink(resources.theme.inks.backdrop, 0.8 * pose.opacity)
    yield Quad(None, pen - line / 3, baseline - line, width + 2 * line / 3, 1.35 * line, backdrop)
    yield from letters(callout.text, size, (pen, baseline), dot, ink(callout.colour, pose.opacity), resources)


def letters(
    text: str, size: int, start: tuple[float, float], dot: float, tint: Tint, resources: Resources
) -> Iterator[Quad]:
    """A bold line on the board, from the start of its baseline. `dot` is a pixel of the screen, in tiles."""
    (pen, baseline), typeface = start, resources.gallery.typeface
    for glyph, left, rise, across, down, coloured in typeface.line(text, size, True).stamps:
        shade = (1, 1, 1, tint[3]) if coloured else tint
        yield Quad(glyph, pen + left * dot, baseline + rise * dot, across * dot, down * dot, shade)


def paint_insets(entity: int, insets: Insets, resources: Resources) -> Iterator[Quad]:
    """Many overlap, so that they stay over their own thing."""
    size, pose = esper.try_component(entity, Size) or Size(), esper.try_component(entity, Pose)
    corner = esper.component_for_entity(entity, Position).tile
    left, top = (pose.x - size.width / 2, pose.y - size.height / 2) if pose else corner
    dot = 1 / resources.theme.tile
    indent = STAR_ROOM * dot if esper.has_component(entity, Stars) else 0
    step = min(INSET, (size.width - indent - INSET) / max(1, len(insets.images) - 1))
    for place, image in enumerate(insets.images):
        x, y, team = left + indent + place * step, top + dot * insets.framed, _team(entity)
        if insets.framed:
            yield Quad(
                None, x - dot, y - dot, INSET + 2 * dot, INSET + 2 * dot, ink(resources.theme.inks.backdrop)
            )
            yield Quad(None, x, y, INSET, INSET, ink(resources.theme.inks.text))
        side = INSET if insets.framed else 2 * INSET
        yield Quad(Cel(image.picture, image.frame, team, image.bust), x, y, side, side)


def _team(entity: int) -> int | None:
    owner = esper.try_component(entity, Owner)
    return owner.player if owner else None
