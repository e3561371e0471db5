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
from components.physics import Blast
from components.screen import Situation
from systems.frontend.acting.actor import Actor, Beat, Scene, brief_scene, scene
from systems.frontend.acting.effects import burst, rising_number
from systems.frontend.acting.fanfare import open_band
from systems.frontend.acting.fighting import UNSEEN_HARM, explode, shoot, show_health
from systems.frontend.acting.moments import HQ_FALL, KILL, SHOT, darken, punctuate
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue
from systems.queries.naming import unit_name
from systems.queries.words import phrase, team_name
from systems.world import single

WHITE_HOT = 4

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
    actor.play("hit", 0)
    actor.pose.light = WHITE_HOT
    yield from punctuate(SHOT, [(actor.pose.x, actor.pose.y)])
    rising_number(-event.amount, resources.theme.inks.harm, actor.pose.x, actor.pose.y)
    show_health(actor, event.hp)

    def flinch(progress: float) -> None:
        actor.play("hit", progress)
        actor.pose.light = 1 + (WHITE_HOT - 1) * max(0, 1 - 2 * progress)
        actor.gauge.hp = event.hp + event.amount * (1 - progress)

    yield Beat(resources.theme.pace.hit, flinch)


RUIN_BLASTS = ((-0.5, -0.4), (0.5, 0.3), (0.3, -0.5), (-0.4, 0.5), (0, 0))


@scene.register
def _destroyed(event: Destroyed, resources: Resources) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    pose = actor.pose
    if esper.has_component(actor.entity, Headquarters):
        yield from _ruin(actor, event, resources)
        return

    def fall(progress: float) -> None:
        if not actor.play("fall", min(1, progress * 1.4)):
            pose.angle = (1 if pose.left else -1) * math.pi / 2 * min(1, progress * 2) ** 2
        pose.opacity = min(1, 4 * (1 - progress))

    actor.gauge.hp, pose.light = 0, WHITE_HOT
    actor.play("hit", 0)
    view = single(Situation).view
    assert view
    words = phrase("moment.kill", unit=unit_name(view, event))
    yield from punctuate(KILL, [(pose.x, pose.y)], words=words)
    cue("fall")
    pose.light = 1
    yield Beat(resources.theme.pace.fall, fall)


def _ruin(hq: Actor, event: Destroyed, resources: Resources) -> Scene:
    """Blasts run through it, it glows, and it goes up."""
    pose, pace, effect = hq.pose, resources.theme.pace, resources.theme.effects.ruin
    darken(resources.shades(event.player)[2], 7.5 * pace.fall / 1000)
    for dx, dy in RUIN_BLASTS:
        burst(effect, pose.x + dx, pose.y + dy)
        explode(pose.x + dx, pose.y + dy, 60)
        yield Beat(pace.fall / 3)
    pose.light = WHITE_HOT
    hq.play("damaged", 0)
    yield from punctuate(HQ_FALL, [(pose.x, pose.y)])
    pose.light = 1
    hq.play("ruined", 0)
    for dx, dy in RUIN_BLASTS:
        burst(effect, pose.x + 2 * dx, pose.y + 2 * dy)
    esper.create_entity(Blast(pose.x, pose.y, 100))
    words = phrase("moment.hq_fall", team=team_name(event.player))
    open_band(words, resources.picture("icon.skull"), event.player, event.at, 4.5 * pace.fall / 1000)
    yield Beat(4.5 * pace.fall)
