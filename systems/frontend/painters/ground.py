"""The ground as quads, in tiles."""

from collections.abc import Iterator

import esper

from components import Owner, Position, Sprite, Tiling
from components.screen import (
    Apron,
    TileShape,
)
from systems.frontend.graphics.quads import Cel, Quad, Tint
from systems.frontend.resources import NOBODY, Resources, for_team
from systems.queries.chance import noise

SHAPES = 16
APRON = (14, 7)
"""How many tiles of dim ground lie beside the board, and above and below it."""
DUSK: Tint = (0.42, 0.42, 0.5, 1)


def tile_cels(sprite: Sprite, tiling: Tiling, shape: TileShape, resources: Resources) -> Iterator[Cel]:
    """The pictures of one tile, from the bottom up."""
    yield from _bare_cels(sprite, tiling, shape, resources)
    if tiling.scatter and (shape.luck >> 16) % 100 < tiling.scatter_percent:
        yield Cel(tiling.scatter, (shape.luck >> 32) % resources.gallery.frames(tiling.scatter))


def _bare_cels(sprite: Sprite, tiling: Tiling, shape: TileShape, resources: Resources) -> Iterator[Cel]:
    frames, image = resources.gallery.frames, for_team(sprite.image, 0)
    if shape.below:
        terrain, its_shape = shape.below
        its_sprite, its_tiling = resources.look(terrain, Sprite), resources.look(terrain, Tiling)
        assert its_sprite
        yield from _bare_cels(its_sprite, its_tiling or Tiling(), its_shape, resources)
    elif tiling.under:
        yield Cel(tiling.under, shape.luck % frames(tiling.under))
    if tiling.joins:
        yield Cel(image, shape.luck % max(1, frames(image) // SHAPES) * SHAPES + shape.neighbours)
    else:
        yield Cel(image, shape.luck % frames(image))
    if tiling.infill:
        yield from (Cel(tiling.infill, corner % frames(tiling.infill)) for corner in shape.corners)


def paint_tile(entity: int, shape: TileShape, resources: Resources) -> Iterator[Quad]:
    x, y = esper.component_for_entity(entity, Position).tile
    sprite, tiling = esper.component_for_entity(entity, Sprite), esper.try_component(entity, Tiling)
    cels = tile_cels(sprite, tiling or Tiling(), shape, resources)
    team = (esper.try_component(entity, Owner) or Owner(NOBODY)).player
    return (Quad(cel._replace(team=team), x, y, 1, 1) for cel in cels)


def paint_apron(entity: int, apron: Apron, resources: Resources) -> Iterator[Quad]:
    frames = resources.gallery.frames(apron.picture)
    for y in range(-APRON[1], apron.height + APRON[1]):
        for x in range(-APRON[0], apron.width + APRON[0]):
            if not (0 <= x < apron.width and 0 <= y < apron.height):
                yield Quad(Cel(apron.picture, noise(x, y) % frames), x, y, 1, 1, DUSK)
