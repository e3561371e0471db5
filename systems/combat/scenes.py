"""How shots, wounds and deaths are acted out."""

import math

import esper

from components import (
    Attacked,
    Damaged,
    Destroyed,
    Headquarters,
    Promoted,
    Shot,
)
from systems.frontend.acting.actor import Actor, Beat, Scene, brief_scene, scene
from systems.frontend.acting.effects import burst, rising_number
from systems.frontend.acting.fighting import UNSEEN_HARM, explode, shoot, show_health
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue

brief_scene(Promoted, "promotion", "reward")


@scene.register
def _attacked(event: Attacked, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    yield from shoot(
        actor, resources.look(event.prefab, Shot) or Shot(), event.at, event.target, [event.target], resources
    )


@scene.register
def _damaged(event: Damaged, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    if event.cause in UNSEEN_HARM:
        burst(resources.theme.effects.ruin, actor.pose.x, actor.pose.y)
        cue(UNSEEN_HARM[event.cause])
    cue("hit")
    rising_number(-event.amount, resources.theme.inks.harm, actor.pose.x, actor.pose.y)
    show_health(actor, event.hp)

    def flinch(progress: float) -> None:
        actor.play("hit", progress)
        actor.pose.light = 1 + 3 * max(0, 1 - 2 * progress)
        actor.gauge.hp = event.hp + event.amount * (1 - progress)

    yield Beat(resources.theme.pace.hit, flinch)


RUIN_BLASTS = ((-0.5, -0.4), (0.5, 0.3), (0.3, -0.5), (-0.4, 0.5), (0, 0))


@scene.register
def _destroyed(event: Destroyed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    pose = actor.pose
    if esper.has_component(actor.entity, Headquarters):
        for dx, dy in RUIN_BLASTS:
            burst(resources.theme.effects.ruin, pose.x + dx, pose.y + dy)
            explode(pose.x + dx, pose.y + dy, 100)
            yield Beat(resources.theme.pace.fall / 3)
        actor.play("ruined", 0)
        yield Beat(resources.theme.pace.fall * 2)
        return

    def fall(progress: float) -> None:
        if not actor.play("fall", min(1, progress * 1.4)):
            pose.angle = (1 if pose.left else -1) * math.pi / 2 * min(1, progress * 2) ** 2
        pose.opacity = min(1, 4 * (1 - progress))

    cue("fall")
    actor.gauge.hp = 0
    yield Beat(resources.theme.pace.fall, fall)
