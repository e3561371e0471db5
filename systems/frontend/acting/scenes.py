"""How each event is acted out: as a scene, which yields one beat after another."""

import math
from collections.abc import Callable, Iterator
from functools import singledispatch
from typing import NamedTuple

import esper

from components import (
    Attacked,
    Bought,
    Damaged,
    Destroyed,
    Dug,
    Event,
    Headquarters,
    Health,
    IncomePaid,
    Looted,
    MatchEnded,
    Moved,
    OffersDrawn,
    PhaseBegan,
    Promoted,
    Shot,
    Tile,
)
from components.physics import Blast
from components.screen import Camera, Gauge, Pose, Situation
from systems.frontend.acting.effects import burst, frames_of, rising_number, shake, strip_of
from systems.frontend.acting.sync import centre
from systems.frontend.bodies import missiles
from systems.frontend.camera import keep_in_sight
from systems.frontend.kit import Kit
from systems.frontend.stage import cue, remove, touch
from systems.world import change, single


class Beat(NamedTuple):
    """A stretch of time. `tick` is called in each of its frames, with the progress from 0 to 1."""

    milliseconds: float
    tick: Callable[[float], object] = lambda progress: None


Scene = Iterator[Beat]


class Actor:
    """A piece on the screen, taken out of its loop for a scene. The next sync gives it back."""

    def __init__(self, uid: int) -> None:
        self.entity = single(Situation).entities[uid]
        self.pose = esper.component_for_entity(self.entity, Pose)
        self.gauge = esper.component_for_entity(self.entity, Gauge)
        self.pose.busy, self.pose.light = True, 1
        keep_in_sight(single(Camera), (int(self.pose.x), int(self.pose.y)))

    def play(self, clip: str, progress: float) -> bool:
        """Show the clip at this point. False if there is no such strip, so that the scene acts it out."""
        touch(self.entity)
        if not strip_of(self.entity, clip):
            return False
        frames = frames_of(self.entity, clip)
        self.pose.clip, self.pose.frame = clip, min(frames - 1, int(progress * frames))
        return True


@singledispatch
def scene(event: Event, kit: Kit) -> Scene:
    yield from ()


@scene.register
def _moved(event: Moved, kit: Kit) -> Scene:
    actor, steps = Actor(event.uid), len(event.path) - 1
    pose = actor.pose
    actor.gauge.parapet = None
    x0, (x1, y1) = pose.x, _middle(event.path[-1])
    pose.left = pose.left if x0 == x1 else x1 < x0

    def run(progress: float) -> None:
        step = min(steps - 1, int(progress * steps))
        (ax, ay), (bx, by), part = (
            _middle(event.path[step]),
            _middle(event.path[step + 1]),
            progress * steps - step,
        )
        pose.x, pose.y = ax + (bx - ax) * part, ay + (by - ay) * part
        if not actor.play("run", progress * steps / 3 % 1):
            pose.lift = 0.12 * abs(math.sin(progress * steps * math.pi / 2))

    cue("steps")
    yield Beat(kit.theme.pace.step * min(max(2, steps), 12), run)
    pose.x, pose.y, pose.lift = x1, y1, 0


@scene.register
def _dug(event: Dug, kit: Kit) -> Scene:
    actor = Actor(event.uid)

    def dig(progress: float) -> None:
        actor.play("spent", 0)
        actor.pose.lift = -0.08 * abs(math.sin(progress * 3 * math.pi))

    cue("dig")
    burst(kit.theme.effects.dust, *_middle(event.at))
    yield Beat(kit.theme.pace.dig, dig)


@scene.register
def _attacked(event: Attacked, kit: Kit) -> Scene:
    actor = Actor(event.uid)
    shot = esper.try_component(actor.entity, Shot) or Shot()
    (x, y), end = _middle(event.at), _middle(event.target)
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
    keep_in_sight(single(Camera), event.target)
    burst(shot.impact, *end)
    if shot.blast:
        _explode(*end, shot.blast)


@scene.register
def _damaged(event: Damaged, kit: Kit) -> Scene:
    actor = Actor(event.uid)
    before = actor.gauge.hp
    actor.gauge.forecast = 0
    change(actor.entity, Health, current=event.hp)

    def flinch(progress: float) -> None:
        actor.play("hit", progress)
        actor.pose.light = 1 + 3 * max(0, 1 - 2 * progress)
        actor.gauge.hp = before + (event.hp - before) * progress

    cue("hit")
    rising_number(-event.amount, kit.theme.inks.harm, actor.pose.x, actor.pose.y)
    yield Beat(kit.theme.pace.hit, flinch)


@scene.register
def _destroyed(event: Destroyed, kit: Kit) -> Scene:
    actor = Actor(event.uid)
    pose = actor.pose
    if esper.has_component(actor.entity, Headquarters):
        for dx, dy in ((-0.5, -0.4), (0.5, 0.3), (0.3, -0.5), (-0.4, 0.5), (0, 0)):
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
    yield Beat(kit.theme.pace.fall, fall)


@scene.register
def _promoted(event: Promoted, kit: Kit) -> Scene:
    cue("promotion")
    burst(kit.theme.effects.reward, *_middle(event.at))
    yield from ()


@scene.register
def _bought(event: Bought, kit: Kit) -> Scene:
    cue("coins")
    burst(kit.theme.effects.dust, *_middle(event.at))
    yield from ()


@scene.register
def _looted(event: Looted, kit: Kit) -> Scene:
    cue("coins")
    burst(kit.theme.effects.reward, *_middle(event.at))
    rising_number(event.gold, kit.theme.inks.gold, *_middle(event.at))
    yield from ()


@scene.register
def _income_paid(event: IncomePaid, kit: Kit) -> Scene:
    if shown := single(Situation).shown:
        cue("coins")
        rising_number(event.gold, kit.theme.inks.gold, *centre(shown.hqs[event.player]))
    yield from ()


@scene.register
def _heard_only(event: PhaseBegan | OffersDrawn | MatchEnded, kit: Kit) -> Scene:
    cue(event.event)
    yield from ()


def _explode(x: float, y: float, blast: int) -> None:
    cue("explosion")
    shake(blast / 200)
    esper.create_entity(Blast(x, y, blast))


def _middle(tile: Tile) -> tuple[float, float]:
    return tile[0] + 0.5, tile[1] + 0.5
