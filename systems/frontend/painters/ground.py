"""The ground as quads, in tiles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import esper

from components import Building, Owner, Position, Sprite, Tiling
from components.screen import Pose, TileShape
from systems.frontend.graphics.quads import Cel, Quad
from systems.frontend.resources import NOBODY, Resources, for_team

SHAPES = 16
APRON = (512, 512)
"""How many tiles of ground lie beside the board, and above and below it."""


@dataclass(frozen=True, slots=True)
class Stamps:
    """A piece of the landscape."""

    quads: tuple[Quad, ...]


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
    """A trench, remains or a building."""
    x, y = esper.component_for_entity(entity, Position).tile
    sprite, tiling = (
        esper.component_for_entity(entity, Sprite),
        esper.try_component(entity, Tiling) or Tiling(),
    )
    if esper.has_component(entity, Building):
        # Its ground is there already, as the landscape has it.
        tiling, shape = replace(tiling, under=None), replace(shape, below=None)
    team = (esper.try_component(entity, Owner) or Owner(NOBODY)).player
    return (Quad(cel._replace(team=team), x, y, 1, 1) for cel in tile_cels(sprite, tiling, shape, resources))


def paint_stamps(entity: int, stamps: Stamps, resources: Resources) -> Iterator[Quad]:
    """With a `Pose`, each picture plays on from its own frame."""
    pose = esper.try_component(entity, Pose)
    for quad in stamps.quads:
        if pose and isinstance(cel := quad.art, Cel):
            frame = ((cel.frame or 0) + pose.frame) % resources.gallery.frames(cel.picture)
            yield quad._replace(art=cel._replace(frame=frame))
        else:
            yield quad
