"""Gathering the light of every `Lamp` into one entity, which lies over the dark and under the units."""

import math
from collections.abc import Iterator

import esper

from components import Health, Position
from components.looks import Lamp
from components.screen import Camera, Drawn, Layer, Lifetime, Pose
from components.spectacle import Lights, Pool
from systems.frontend.acting.weather import shown_skies
from systems.frontend.camera import surroundings
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove, set_components, show
from systems.world import single

OVER_THE_DARK = Drawn(Layer.LITTER, -0.3)
MOST_POOLS = 48


def light_up(time: float) -> None:
    """`time` moves in steps, so that lamps which only flicker are seldom painted."""
    darkness = max((sky.darkness for sky in shown_skies()), default=0) / 100
    pools = (
        tuple(sorted(_pools(darkness, time), key=lambda pool: -pool.radius)[:MOST_POOLS]) if darkness else ()
    )
    shown = esper.get_component(Lights)
    for entity, _ in shown:
        if pools:
            set_components(entity, Lights(pools), OVER_THE_DARK)
        else:
            remove(entity)
    if pools and not shown:
        show(Lights(pools), OVER_THE_DARK)


def _pools(darkness: float, time: float) -> Iterator[Pool]:
    tile, (left, top, right, bottom) = single(Resources).theme.tile, surroundings(single(Camera))
    for entity, lamp in esper.get_component(Lamp):
        if (pose := _place(entity)) and left < pose.x < right and top < pose.y < bottom:
            life, health = esper.try_component(entity, Lifetime), esper.try_component(entity, Health)
            share = 0 if health and not health.current else 1 - (life.age / life.seconds) ** 2 if life else 1
            waver = lamp.flicker / 100 * math.sin(time * 23 + entity) * math.sin(time * 7)
            if strength := darkness * share * pose.opacity * lamp.strength / 100:
                yield Pool(pose.x, pose.y, lamp.radius / tile * (1 + waver), lamp.colour, strength)


def _place(entity: int) -> Pose | None:
    if pose := esper.try_component(entity, Pose):
        return pose
    at = esper.try_component(entity, Position)
    return Pose(at.x + 0.5, at.y + 0.5) if at else None
