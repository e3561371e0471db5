"""The scenes of shooting, wounds and death."""

import math
from collections.abc import Iterable

import esper

from components import (
    Attacked,
    Damaged,
    Destroyed,
    Headquarters,
    Healed,
    Health,
    ShellLanded,
    Shot,
    SkillUsed,
    Tile,
)
from components.physics import Blast
from components.screen import Camera
from systems.frontend.acting.actor import Actor, Beat, Scene, middle, scene
from systems.frontend.acting.effects import burst, rising_number, shake
from systems.frontend.bodies import missiles
from systems.frontend.camera import keep_in_sight
from systems.frontend.kit import Kit
from systems.frontend.stage import cue, remove
from systems.world import change, single

RUIN_BLASTS = ((-0.5, -0.4), (0.5, 0.3), (0.3, -0.5), (-0.4, 0.5), (0, 0))


@scene.register
def _attacked(event: Attacked, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    yield from _fire(
        actor, kit.look(event.prefab, Shot) or Shot(), event.at, event.target, [event.target], kit
    )


@scene.register
def _skill_used(event: SkillUsed, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    burst(kit.theme.effects.reward, *middle(event.at))
    yield from _fire(actor, kit.look(event.skill, Shot) or Shot(), event.at, event.target, event.tiles, kit)


@scene.register
def _shell_landed(event: ShellLanded, kit: Kit) -> Scene:
    shot = kit.look(event.prefab, Shot) or Shot()
    cue(shot.sound)
    yield Beat(kit.theme.pace.fall)
    _land(shot, event.at, [event.at])


@scene.register
def _damaged(event: Damaged, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    if event.cause == "flags":
        burst(kit.theme.effects.ruin, actor.pose.x, actor.pose.y)
        cue("flag")
    cue("hit")
    rising_number(-event.amount, kit.theme.inks.harm, actor.pose.x, actor.pose.y)
    _set_health(actor, event.hp)

    def flinch(progress: float) -> None:
        actor.play("hit", progress)
        actor.pose.light = 1 + 3 * max(0, 1 - 2 * progress)
        actor.gauge.hp = event.hp + event.amount * (1 - progress)

    yield Beat(kit.theme.pace.hit, flinch)


@scene.register
def _healed(event: Healed, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    cue("heal")
    rising_number(event.amount, kit.theme.inks.good, *middle(event.at))
    _set_health(actor, event.hp)
    actor.gauge.hp = event.hp
    yield from ()


@scene.register
def _destroyed(event: Destroyed, kit: Kit) -> Scene:
    actor = Actor(event.uid, event.prefab, event.player, event.at)
    pose = actor.pose
    if esper.has_component(actor.entity, Headquarters):
        for dx, dy in RUIN_BLASTS:
            burst(kit.theme.effects.ruin, pose.x + dx, pose.y + dy)
            _explode(pose.x + dx, pose.y + dy, 100)
            yield Beat(kit.theme.pace.fall / 3)
        actor.play("ruined", 0)
        yield Beat(kit.theme.pace.fall * 2)
        return

    def fall(progress: float) -> None:
        if not actor.play("fall", min(1, progress * 1.4)):
            pose.angle = (1 if pose.left else -1) * math.pi / 2 * min(1, progress * 2) ** 2
        pose.opacity = min(1, 4 * (1 - progress))

    cue("fall")
    actor.gauge.hp = 0
    yield Beat(kit.theme.pace.fall, fall)


def _fire(actor: Actor, shot: Shot, at: Tile, target: Tile, area: Iterable[Tile], kit: Kit) -> Scene:
    (x, y), end = middle(at), middle(target)
    actor.pose.left = actor.pose.left if end[0] == x else end[0] < x
    facing, half = -1 if actor.pose.left else 1, kit.theme.pace.aim / 2
    yield Beat(half, lambda progress: actor.play("attack", progress / 2))
    start = x + 0.45 * facing, y
    cue(shot.sound)
    burst(shot.muzzle, x + 0.65 * facing, y, actor.pose.left)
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
    _land(shot, target, area)


def _land(shot: Shot, target: Tile, area: Iterable[Tile]) -> None:
    keep_in_sight(single(Camera), target)
    for tile in area:
        burst(shot.impact, *middle(tile))
    if shot.blast:
        _explode(*middle(target), shot.blast)


def _explode(x: float, y: float, blast: int) -> None:
    cue("explosion")
    shake(blast / 200)
    esper.create_entity(Blast(x, y, blast))


def _set_health(actor: Actor, hp: int) -> None:
    """One that came out of the fog is drawn as new, and may have more HP than a new one."""
    most = max(hp, esper.component_for_entity(actor.entity, Health).max)
    change(actor.entity, Health, max=most, current=hp)
    actor.gauge.forecast = 0
