"""Finding the circles that have just met, and what each pair of kinds does about it."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import esper

from components.physics import BodyKind, Brittle, Collider, Velocity
from components.screen import Pose
from systems.frontend.bodies.grid import Grid
from systems.frontend.bodies.motion import wake
from systems.frontend.bodies.particles import FLYING, scatter, thrown
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove
from systems.world import single


class Hit(NamedTuple):
    first: int
    second: int
    x: float
    y: float
    """The direction from the first to the second, of length 1."""
    speed: float
    """How fast they were closing, in tiles a second."""


class Collisions:
    """A collision is counted when two circles come to touch, and not again until they have parted."""

    def __init__(self, random: Random) -> None:
        self._random, self._grid = random, Grid()
        self._circles: dict[int, tuple[Pose, float]] = {}
        self._touching: set[tuple[int, int]] = set()

    def resolve(self, moved: list[int], tile: int) -> None:
        solid = []
        for entity in moved:
            if collider := esper.try_component(entity, Collider):
                pose, radius = esper.component_for_entity(entity, Pose), collider.radius / tile
                self._circles[entity] = pose, radius
                self._grid.place(entity, pose.x, pose.y, radius)
                solid.append(entity)
        self._forget_the_gone()
        before = self._touching
        self._touching = {pair for pair in self._grid.pairs(solid) if self._touch(*pair)}
        for pair in sorted(self._touching - before):
            # An earlier hit in this step may have broken one of them.
            if all(map(_is_solid, pair)):
                first, second = sorted(pair, key=_kind)
                if (hit := _hit(first, second)).speed > 0:
                    HANDLERS[_kind(first), _kind(second)](hit, self._random)

    def _touch(self, first: int, second: int) -> bool:
        """Height counts, so debris flies over what lies below it."""
        (a, one), (b, other) = self._circles[first], self._circles[second]
        return math.hypot(b.x - a.x, b.y - a.y, b.lift - a.lift) < one + other

    def _forget_the_gone(self) -> None:
        if len(self._circles) > len(esper.get_component(Collider)):
            for entity in [entity for entity in self._circles if not _is_solid(entity)]:
                del self._circles[entity]
                self._grid.drop(entity)


def _is_solid(entity: int) -> bool:
    return esper.entity_exists(entity) and esper.has_component(entity, Collider)


def _kind(entity: int) -> BodyKind:
    return esper.component_for_entity(entity, Collider).kind


def _hit(first: int, second: int) -> Hit:
    a, b = (esper.component_for_entity(entity, Pose) for entity in (first, second))
    u, v = (esper.try_component(entity, Velocity) or Velocity() for entity in (first, second))
    angle = math.atan2(b.y - a.y, b.x - a.x)
    x, y = math.cos(angle), math.sin(angle)
    return Hit(first, second, x, y, (u.x - v.x) * x + (u.y - v.y) * y)


def _rebound(hit: Hit, random: Random) -> None:
    """Two bodies of the same weight."""
    for entity, away in ((hit.first, -1), (hit.second, 1)):
        push = away * hit.speed * (1 + esper.component_for_entity(entity, Collider).bounce / 100) / 2
        velocity = wake(entity)
        velocity.x += hit.x * push
        velocity.y += hit.y * push


def _clash(hit: Hit, random: Random) -> None:
    _rebound(hit, random)
    _strike(hit.first, hit.speed, random)
    _strike(hit.second, hit.speed, random)


def _kick(hit: Hit, random: Random) -> None:
    """The commander runs on, and the debris flies off to the side that it lay on."""
    stride = esper.try_component(hit.first, Velocity)
    if stride is None:
        angle = math.atan2(hit.y, hit.x)
    else:
        side = math.copysign(math.pi / 3, stride.x * hit.y - stride.y * hit.x)
        angle = math.atan2(stride.y, stride.x) + side
    esper.add_component(hit.second, thrown(single(Resources).theme.physics.kick, angle, random))
    esper.add_component(hit.second, FLYING)
    _strike(hit.second, hit.speed, random)


def _strike(entity: int, speed: float, random: Random) -> None:
    brittle = esper.try_component(entity, Brittle)
    if brittle and speed * single(Resources).theme.tile >= brittle.speed:
        scatter(brittle.pieces, esper.component_for_entity(entity, Pose), wake(entity), random)
        remove(entity)


HANDLERS: dict[tuple[BodyKind, BodyKind], Callable[[Hit, Random], None]] = {
    ("commander", "commander"): _rebound,
    ("commander", "debris"): _kick,
    ("debris", "debris"): _clash,
}
"""By the kinds of the two bodies, in alphabetical order."""
