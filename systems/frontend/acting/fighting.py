"""The parts that scenes of shooting and wounds share."""

import math
from collections.abc import Iterable

import esper

from components import Health, Shot, Tile
from components.physics import Blast
from components.screen import Camera
from systems.frontend.acting.actor import Actor, Beat, Scene, middle
from systems.frontend.acting.effects import burst, shake
from systems.frontend.bodies import missiles
from systems.frontend.camera import keep_in_sight
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, remove
from systems.world import change, single


def shoot(
    actor: Actor, shot: Shot, at: Tile, target: Tile, area: Iterable[Tile], resources: Resources
) -> Scene:
    (x, y), end = actor.middle(at), middle(target)
    actor.pose.left = actor.pose.left if end[0] == x else end[0] < x
    facing, half = -1 if actor.pose.left else 1, resources.theme.pace.aim / 2
    yield Beat(half, lambda progress: actor.play("attack", progress / 2))
    edge = x - at[0]
    start = x + (edge - 0.05) * facing, y
    cue(shot.sound)
    burst(shot.muzzle, x + (edge + 0.15) * facing, y, actor.pose.left)
    flight = max(1000 * min(1, math.dist(start, end) / shot.speed), half / 2)
    missile = missiles.launch(shot, start, end, flight / 1000)

    def fly(progress: float) -> None:
        recoil = min(1, progress * max(1, flight / half))
        actor.play("attack", 0.5 + recoil / 2)
        actor.pose.x = x - 0.1 * facing * (1 - recoil)
        if missile is not None:
            missiles.fly(missile, progress)

    yield Beat(flight, fly)
    if missile is not None:
        remove(missile)
    land_shot(shot, target, area)


def land_shot(shot: Shot, target: Tile, area: Iterable[Tile]) -> None:
    keep_in_sight(single(Camera), target)
    for tile in area:
        burst(shot.impact, *middle(tile))
    if shot.blast:
        explode(*middle(target), shot.blast)


def explode(x: float, y: float, blast: int) -> None:
    cue("explosion")
    shake(blast / 450)
    esper.create_entity(Blast(x, y, blast))


def show_health(actor: Actor, hp: int) -> None:
    """One that came out of the fog is drawn as new, and may have more HP than a new one."""
    most = max(hp, esper.component_for_entity(actor.entity, Health).max)
    change(actor.entity, Health, max=most, current=hp)
    actor.gauge.forecast = 0


UNSEEN_HARM: dict[str, str] = {}
"""For a cause of damage that has no shot, the sound of the burst that shows it."""
