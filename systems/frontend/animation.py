"""Showing what happened, at a pace that the eye can follow."""

import math
from random import Random

import esper

from components import Animation, Health, View
from components.screen import Camera, Flurry, Gauge, Inbox, Looping, Pose
from systems.frontend.acting.actor import Beat, Scene, scene
from systems.frontend.acting.effects import age
from systems.frontend.acting.sync import sync
from systems.frontend.camera import surroundings
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty
from systems.world import single

SPEEDS = {"slow": 0.6, "normal": 1, "fast": 2.5, "instant": math.inf}
LOOP_RATE = 8
"""Loops turn together, this often in a second, so that the frames between do no work for each entity."""
SHAKE = 0.25
"""Tiles of jolt for each second of shaking that is left."""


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
        resources, queue = single(Resources), single(Inbox).queue
        speed = SPEEDS[resources.settings.speed] * self.rate
        self._time += dt
        if queue:
            # A player who is ahead of the picture is not kept waiting.
            behind = sum(isinstance(item, View) for item in queue)
            if speed == math.inf:
                self.skip()
            else:
                self._play(dt * 1000 * speed * max(1, behind), resources)
        age(dt * min(speed, SPEEDS["fast"]))
        self._shake(dt)
        if self._turned != int(self._time * LOOP_RATE):
            self._turned = int(self._time * LOOP_RATE)
            _turn_loops(self._turned / LOOP_RATE)

    def skip(self) -> None:
        """Go straight to the last view."""
        queue = single(Inbox).queue
        for beat in self._scene or ():
            beat.tick(1)
        self._scene = self._beat = None
        if views := [item for item in queue if isinstance(item, View)]:
            self._sync(views[-1])
        queue.clear()

    def _play(self, milliseconds: float, resources: Resources) -> None:
        """An item stays in the queue while it plays, so an empty queue means a settled picture."""
        queue = single(Inbox).queue
        self._elapsed += milliseconds
        while queue:
            if isinstance(queue[0], View):
                self._sync(queue[0])
            else:
                self._scene = self._scene or scene(queue[0], resources)
                self._beat = self._beat or next(self._scene, None)
            if self._beat is None:
                self._scene = None
                queue.popleft()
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
