"""The board and what is on it as quads, in tiles."""

from collections.abc import Iterator

import esper

from components import ActionPoints, Animation, Health, Owner, Position, Rank, Size, Sprite, Tiling
from components.screen import Apron, Gauge, Marks, Number, Pose, Shape
from systems.frontend.graphics.quads import MIRRORED, Cel, Quad, Tint, ink
from systems.frontend.kit import Kit, for_team
from systems.queries.chance import noise

SHAPES = 16
DIGITS = "0123456789+-"
APRON = (14, 7)
"""How many tiles of dim ground lie beside the board, and above and below it."""
DUSK: Tint = (0.42, 0.42, 0.5, 1)
SUNK = 4
"""How many pixels lower a soldier stands in a trench."""


def tile_cels(sprite: Sprite, tiling: Tiling, shape: Shape, kit: Kit) -> Iterator[Cel]:
    """The pictures of one tile, from the bottom up."""
    frames, image = kit.gallery.frames, for_team(sprite.image, 0)
    if tiling.under:
        yield Cel(tiling.under, shape.luck % frames(tiling.under))
    if tiling.joins:
        yield Cel(image, shape.luck % max(1, frames(image) // SHAPES) * SHAPES + shape.neighbours)
    else:
        yield Cel(image, shape.luck % frames(image))
    if tiling.scatter and (shape.luck >> 16) % 100 < tiling.scatter_percent:
        yield Cel(tiling.scatter, (shape.luck >> 32) % frames(tiling.scatter))


def paint_tile(entity: int, shape: Shape, kit: Kit) -> Iterator[Quad]:
    x, y = esper.component_for_entity(entity, Position).tile
    sprite, tiling = esper.component_for_entity(entity, Sprite), esper.try_component(entity, Tiling)
    return (Quad(cel, x, y, 1, 1) for cel in tile_cels(sprite, tiling or Tiling(), shape, kit))


def paint_apron(entity: int, apron: Apron, kit: Kit) -> Iterator[Quad]:
    frames = kit.gallery.frames(apron.picture)
    for y in range(-APRON[1], apron.height + APRON[1]):
        for x in range(-APRON[0], apron.width + APRON[0]):
            if not (0 <= x < apron.width and 0 <= y < apron.height):
                yield Quad(Cel(apron.picture, noise(x, y) % frames), x, y, 1, 1, DUSK)


def paint_figure(entity: int, pose: Pose, kit: Kit) -> Iterator[Quad]:
    """A unit or HQ fills its tiles; an effect is as large as its picture."""
    if (sprite := esper.try_component(entity, Sprite)) is None:
        return
    owner, gauge = esper.try_component(entity, Owner), esper.try_component(entity, Gauge)
    team = owner.player if owner else None
    strip = getattr(esper.try_component(entity, Animation), pose.clip, None)
    picture = for_team(strip or sprite.image, team)
    frame = pose.frame % kit.gallery.frames(picture) if strip or gauge is None else 0
    size = esper.try_component(entity, Size) or Size()
    side = max(size.width, size.height) if gauge else kit.gallery.size(picture)[1] / kit.theme.tile
    sunk = SUNK / kit.theme.tile if gauge and gauge.parapet else 0
    tint = pose.light, pose.light, pose.light, pose.opacity
    x, y = pose.x - side / 2, pose.y - side / 2
    quad = Quad(Cel(picture, frame, team), x, y - pose.lift + sunk, side, side, tint, angle=pose.angle)
    yield quad._replace(crop=MIRRORED) if pose.left and sprite.turns else quad
    if gauge and gauge.parapet:
        yield Quad(Cel(*gauge.parapet), x, y, 1, 1)


def paint_gauge(entity: int, gauge: Gauge, kit: Kit) -> Iterator[Quad]:
    pose, health = esper.component_for_entity(entity, Pose), esper.component_for_entity(entity, Health)
    if gauge.hp <= 0:
        return
    size, dot = esper.try_component(entity, Size) or Size(), 1 / kit.theme.tile
    left, top = pose.x - size.width / 2, pose.y - size.height / 2
    x, y, width = left + 4 * dot, top + size.height - 3 * dot, size.width - 8 * dot
    light = kit.shades(esper.component_for_entity(entity, Owner).player)[0]
    kept = max(0, min(gauge.hp, health.current) - gauge.forecast)
    yield Quad(None, x - dot, y - dot, width + 2 * dot, 4 * dot, ink(kit.theme.inks.backdrop))
    yield Quad(None, x, y, width * gauge.hp / health.max, 2 * dot, ink((255, 255, 255)))
    yield Quad(None, x, y, width * kept / health.max, 2 * dot, ink(light))
    if (rank := esper.try_component(entity, Rank)) and rank.level > 1:
        chevrons = kit.picture("rank")
        yield _badge(kit, chevrons, min(rank.level - 2, kit.gallery.frames(chevrons) - 1), left, top)
    if gauge.stance != "idle" and not pose.busy and (points := esper.try_component(entity, ActionPoints)):
        for pip in range(min(points.max, 6)):
            yield _badge(
                kit, kit.picture("ap_pip"), pip >= points.left, left + 28 * dot, y - (5 + 4 * pip) * dot
            )
    if gauge.stance == "ready" and not pose.busy:
        arrow = kit.picture("ready")
        yield _badge(kit, arrow, pose.frame // 2 % kit.gallery.frames(arrow), pose.x - 4 * dot, top - 6 * dot)


def paint_number(entity: int, number: Number, kit: Kit) -> Iterator[Quad]:
    pose, digits = esper.component_for_entity(entity, Pose), kit.picture("digits")
    side = 1.5 * kit.gallery.size(digits)[1] / kit.theme.tile
    advance = side * 3 / 4
    left = pose.x - advance * len(number.text) / 2
    for place, digit in enumerate(number.text):
        cel = Cel(digits, DIGITS.index(digit))
        yield Quad(
            cel, left + place * advance, pose.y - pose.lift, side, side, ink(number.colour, pose.opacity)
        )


def paint_marks(entity: int, marks: Marks, kit: Kit) -> Iterator[Quad]:
    picture = kit.picture(marks.name)
    cel = Cel(picture, marks.frame % kit.gallery.frames(picture))
    side = kit.gallery.size(picture)[1] / kit.theme.tile
    return (Quad(cel, x + (1 - side) / 2, y + (1 - side) / 2, side, side) for x, y in sorted(marks.tiles))


def _badge(kit: Kit, picture: str, frame: int, x: float, y: float) -> Quad:
    side = kit.gallery.size(picture)[1] / kit.theme.tile
    return Quad(Cel(picture, int(frame)), x, y, side, side)
