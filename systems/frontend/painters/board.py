"""The board and what is on it as quads, in tiles."""

from collections.abc import Iterator

import esper

from components import Animation, Owner, Position, Size, Sprite, Tiling
from components.screen import Apron, Gauge, Marks, Number, Pose, TileShape, Zone
from systems.frontend.graphics.quads import MIRRORED, Cel, Quad, Tint, ink
from systems.frontend.resources import Resources, for_team
from systems.queries.chance import noise

SHAPES = 16
DIGITS = "0123456789+-"
APRON = (14, 7)
"""How many tiles of dim ground lie beside the board, and above and below it."""
DUSK: Tint = (0.42, 0.42, 0.5, 1)
SUNK = 4
"""How many pixels lower a soldier stands in a trench."""


def tile_cels(sprite: Sprite, tiling: Tiling, shape: TileShape, resources: Resources) -> Iterator[Cel]:
    """The pictures of one tile, from the bottom up."""
    frames, image = resources.gallery.frames, for_team(sprite.image, 0)
    if tiling.under:
        yield Cel(tiling.under, shape.luck % frames(tiling.under))
    if tiling.joins:
        yield Cel(image, shape.luck % max(1, frames(image) // SHAPES) * SHAPES + shape.neighbours)
    else:
        yield Cel(image, shape.luck % frames(image))
    if tiling.scatter and (shape.luck >> 16) % 100 < tiling.scatter_percent:
        yield Cel(tiling.scatter, (shape.luck >> 32) % frames(tiling.scatter))


def paint_tile(entity: int, shape: TileShape, resources: Resources) -> Iterator[Quad]:
    x, y = esper.component_for_entity(entity, Position).tile
    sprite, tiling = esper.component_for_entity(entity, Sprite), esper.try_component(entity, Tiling)
    return (Quad(cel, x, y, 1, 1) for cel in tile_cels(sprite, tiling or Tiling(), shape, resources))


def paint_apron(entity: int, apron: Apron, resources: Resources) -> Iterator[Quad]:
    frames = resources.gallery.frames(apron.picture)
    for y in range(-APRON[1], apron.height + APRON[1]):
        for x in range(-APRON[0], apron.width + APRON[0]):
            if not (0 <= x < apron.width and 0 <= y < apron.height):
                yield Quad(Cel(apron.picture, noise(x, y) % frames), x, y, 1, 1, DUSK)


def paint_figure(entity: int, pose: Pose, resources: Resources) -> Iterator[Quad]:
    """A unit or HQ fills its tiles; an effect is as large as its picture."""
    if (sprite := esper.try_component(entity, Sprite)) is None:
        return
    owner, gauge = esper.try_component(entity, Owner), esper.try_component(entity, Gauge)
    team = owner.player if owner else None
    strip = getattr(esper.try_component(entity, Animation), pose.clip, None)
    picture = for_team(strip or sprite.image, team)
    frame = pose.frame % resources.gallery.frames(picture) if strip or gauge is None else 0
    size = esper.try_component(entity, Size) or Size()
    side = (
        max(size.width, size.height) if gauge else resources.gallery.size(picture)[1] / resources.theme.tile
    )
    sunk = SUNK / resources.theme.tile if gauge and gauge.parapet else 0
    tint = pose.light, pose.light, pose.light, pose.opacity
    x, y = pose.x - side / 2, pose.y - side / 2
    quad = Quad(Cel(picture, frame, team), x, y - pose.lift + sunk, side, side, tint, angle=pose.angle)
    yield quad._replace(crop=MIRRORED) if pose.left and sprite.turns else quad
    if gauge and gauge.parapet:
        yield Quad(Cel(*gauge.parapet), x, y, 1, 1)


def paint_zone(entity: int, zone: Zone, resources: Resources) -> Iterator[Quad]:
    owner = esper.try_component(entity, Owner)
    team = owner.player if owner else None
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
    return (Quad(cel, x + (1 - side) / 2, y + (1 - side) / 2, side, side) for x, y in sorted(marks.tiles))
