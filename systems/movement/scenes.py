"""How moving and digging are acted out."""

import math

import esper

from components import (
    Dug,
    Gait,
    Moved,
    Vehicle,
)
from systems.frontend.acting.actor import Actor, Beat, Scene, middle, scene
from systems.frontend.acting.effects import burst
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue


@scene.register
def _moved(event: Moved, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.path[0])
    pose, points, steps = actor.pose, [actor.middle(tile) for tile in event.path], len(event.path) - 1
    actor.gauge.parapet = None
    if not event.pushed and points[0][0] != points[-1][0]:
        pose.left = points[-1][0] < points[0][0]

    def run(progress: float) -> None:
        step = int(progress * steps)
        (ax, ay), (bx, by), part = points[step], points[min(steps, step + 1)], progress * steps - step
        pose.x, pose.y = ax + (bx - ax) * part, ay + (by - ay) * part
        if not actor.play("hit" if event.pushed else "run", progress * steps / 3 % 1):
            pose.lift = 0.12 * abs(math.sin(progress * steps * math.pi / 2))

    usual = "engine" if esper.has_component(actor.entity, Vehicle) else "steps"
    cue((resources.look(event.prefab, Gait) or Gait(usual)).sound)
    yield Beat(resources.theme.pace.step * min(max(2, steps), 12), run)
    pose.lift = 0


@scene.register
def _dug(event: Dug, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)

    def dig(progress: float) -> None:
        actor.play("spent", 0)
        actor.pose.lift = -0.08 * abs(math.sin(progress * 3 * math.pi))

    cue("dig")
    burst(resources.theme.effects.dust, *middle(event.at))
    yield Beat(resources.theme.pace.dig, dig)
