"""Scorch marks, tracks and wrecks as quads, in tiles. All are faint: none has a rule."""

import math
from collections.abc import Iterator
from functools import lru_cache

from components import Particle, Sprite
from components.looks import Wreck
from components.spectacle import Scar, Scars
from systems.frontend.graphics.quads import MIRRORED, WHOLE, Cel, Quad
from systems.frontend.resources import Resources, for_team
from systems.queries.chance import noise

TRACK, SCORCH, WRECK = 0.17, 0.36, 0.88
"""Their opacities."""

_luck = lru_cache(maxsize=1024)(noise)


def paint_scars(entity: int, scars: Scars, resources: Resources) -> Iterator[Quad]:
    paint = {"track": _track, "scorch": _scorch, "wreck": _wreck}[scars.kind]
    return (paint(scar, resources) for scar in scars.left)


def _track(scar: Scar, resources: Resources) -> Quad:
    (ax, ay), (bx, by) = scar.at, scar.to or scar.at
    length, angle = math.hypot(bx - ax, by - ay), math.atan2(by - ay, bx - ax)
    x, y = (ax + bx + 1 - length) / 2, (ay + by) / 2
    return Quad(Cel(resources.picture("tracks")), x, y, length, 1, (1, 1, 1, TRACK), angle=angle)


def _scorch(scar: Scar, resources: Resources) -> Quad:
    effect, luck = resources.theme.physics.scorch, _luck(*scar.at)
    sprite, frames = resources.look(effect, Sprite), (resources.look(effect, Particle) or Particle()).frames
    assert sprite
    return _strewn(Cel(for_team(sprite.image, 0), frames[luck % len(frames)]), scar, SCORCH, resources)


def _wreck(scar: Scar, resources: Resources) -> Quad:
    wreck = resources.look(scar.prefab, Wreck)
    return _strewn(Cel(wreck.image if wreck else resources.picture("wreck")), scar, WRECK, resources)


def _strewn(cel: Cel, scar: Scar, opacity: float, resources: Resources) -> Quad:
    """A little off the middle of its tile, where a unit or a crater would be."""
    luck, tile = _luck(*scar.at), resources.theme.tile
    side = resources.gallery.size(cel.picture)[1] / tile
    x = scar.at[0] + (1 - side) / 2 + (luck % 7 - 3) / tile
    y = scar.at[1] + (1 - side) / 2 + luck % 5 / tile
    return Quad(cel, x, y, side, side, (1, 1, 1, opacity), MIRRORED if luck % 2 else WHOLE)
