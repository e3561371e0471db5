"""Showing what happened, at a pace that the eye can follow."""

import math
from random import Random

import esper

from components import Animation, Event, Health, View
from components.screen import Camera, Flurry, Gauge, Inbox, Looping, Pose, Situation
from components.spectacle import Haste
from systems.frontend.acting.actor import Beat, Scene, scene
from systems.frontend.acting.effects import age, cut_short
from systems.frontend.acting.lights import light_up
from systems.frontend.acting.scars import leave_scars
from systems.frontend.acting.sync import sync
from systems.frontend.acting.weather import fade_washes
from systems.frontend.camera import surroundings
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty
from systems.frontend.skipping import keep_time
from systems.world import single

SPEEDS = {"slow": 0.6, "normal": 1, "fast": 2.5, "instant": math.inf}
LOOP_RATE = 8
"""Loops turn together, this often in a second, so that the frames between do no work for each entity."""
RESTING_PACE = 0.25
"""How fast loops run while the game rests. Leaving out turns would freeze the loops that are short."""
SHAKE = 0.25
"""Tiles of jolt for each second of shaking that is left."""
HURRY = 3
"""How much faster a player's own orders play after another press."""
FADING = 0.2
"""The seconds in which a big moment fades after a press."""


class AnimationSystem(esper.Processor):
    """Plays the `Inbox`: it acts out each event, then syncs to the view that follows."""

    def __init__(self) -> None:
        self.rate = 1.0
        self._scene: Scene | None = None
        self._beat: Beat | None = None
        self._elapsed = self._time = 0.0
        self._turned = -1
        self._random = Random(0)

    def process(self, dt: float) -> None:
        resources, queue, haste = single(Resources), single(Inbox).queue, single(Haste)
        speed = SPEEDS[resources.settings.speed] * self.rate
        keep_time(dt)
        if haste.until is not None and haste.skips:
            self.skip(haste.until)
        if haste.cuts:
            cut_short(FADING)
            haste.cuts = False
        if queue and (speed == math.inf or haste.since):
            self.skip()
        elif queue:
            # A player who is ahead of the picture is not kept waiting.
            behind = sum(isinstance(item, View) for item in queue)
            self._play(dt * 1000 * speed * max(behind, 1 if haste.until is None else HURRY), resources)
        if not (self._beat and self._beat.stops):
            self._time += loop_seconds(dt)
            age(dt * min(speed, SPEEDS["fast"]))
        self._shake(dt)
        fade_washes(dt)
        if self._turned != int(self._time * LOOP_RATE):
            self._turned = int(self._time * LOOP_RATE)
            _turn_loops(self._turned / LOOP_RATE)
        light_up(self._turned / LOOP_RATE)

    def skip(self, until: Event | View | None = None) -> None:
        """Go straight to the last view, or to this item of the queue."""
        queue = single(Inbox).queue
        for beat in self._scene or ():
            beat.tick(1)
        self._scene, self._beat, self._elapsed = None, None, 0
        count = next((place + 1 for place, item in enumerate(queue) if item is until), len(queue))
        items = [queue.popleft() for _ in range(count)]
        leave_scars(item for item in items if isinstance(item, Event))
        if views := [item for item in items if isinstance(item, View)]:
            self._sync(views[-1])
        single(Haste).until = None

    def _play(self, milliseconds: float, resources: Resources) -> None:
        """An item stays in the queue while it plays, so an empty queue means a settled picture."""
        queue, haste = single(Inbox).queue, single(Haste)
        self._elapsed += milliseconds
        while queue:
            if isinstance(queue[0], View):
                self._sync(queue[0])
            else:
                self._scene = self._scene or scene(queue[0], resources)
                self._beat = self._beat or next(self._scene, None)
            if self._beat is None:
                self._scene = None
                if isinstance(played := queue.popleft(), Event):
                    leave_scars([played])
                if played is haste.until:
                    haste.until = None
                continue
            self._beat.tick(min(1, self._elapsed / self._beat.milliseconds))
            if self._elapsed < self._beat.milliseconds:
                return
            self._elapsed, self._beat = self._elapsed - self._beat.milliseconds, None
        self._elapsed = 0

    def _sync(self, view: View) -> None:
        sync(view)
        self._turned = -1

    def _shake(self, dt: float) -> None:
        camera = single(Camera)
        if camera.shake:
            camera.shake = max(0, camera.shake - dt)
            reach = SHAKE * camera.shake
            camera.jolt = self._random.uniform(-reach, reach), self._random.uniform(-reach, reach)


def loop_seconds(dt: float) -> float:
    """How far loops go on in a frame."""
    return dt * RESTING_PACE if single(Situation).resting else dt


def _turn_loops(time: float) -> None:
    """What is out of sight stands still."""
    left, top, right, bottom = surroundings(single(Camera))
    for entity, flurry in esper.get_component(Flurry):
        flurry.time = time
        mark_dirty(entity)
    for entity, (pose, _) in esper.get_components(Pose, Looping):
        if left < pose.x < right and top < pose.y < bottom:
            pose.frame = round(time * (esper.try_component(entity, Animation) or Animation()).fps) + entity
            mark_dirty(entity)
    for entity, (pose, gauge, health) in esper.get_components(Pose, Gauge, Health):
        if not pose.busy and left < pose.x < right and top < pose.y < bottom:
            animation = esper.try_component(entity, Animation) or Animation()
            wishes = (
                "ruined" if health.current == 0 else "",
                "damaged" if 2 * health.current <= health.max and gauge.stance == "idle" else "",
                gauge.stance,
            )
            pose.clip = next((clip for clip in wishes if getattr(animation, clip, None)), "idle")
            # Each has its own offset, so that an army does not breathe in step.
            pose.frame = round(time * animation.fps) + entity * 3
            mark_dirty(entity)
