"""What scenes are made of. A scene is a generator, which yields one beat after another."""

from collections.abc import Callable, Iterator
from functools import singledispatch
from typing import Any, NamedTuple

import esper

from components import Event, Size, Tile
from components.screen import Camera, Gauge, Pose, Situation
from systems.frontend.acting.effects import burst, frames_of, rising_number, strip_of
from systems.frontend.acting.sync import sync_entity
from systems.frontend.camera import keep_in_sight
from systems.frontend.resources import Resources
from systems.frontend.screen_world import cue, mark_dirty
from systems.queries.making import make
from systems.world import single


class Beat(NamedTuple):
    """A stretch of time. `tick` is called in each of its frames, with the progress from 0 to 1."""

    milliseconds: float
    tick: Callable[[float], object] = lambda progress: None
    stops: bool = False
    """Whether effects and loops stand still meanwhile, which gives a blow its weight."""


Scene = Iterator[Beat]


@singledispatch
def scene(event: Event, resources: Resources) -> Scene:
    """An event with no scene of its own shows when the screen next syncs."""
    yield from ()


class Actor:
    """A piece on the screen, taken out of its loop for a scene. The next sync gives it back."""

    def __init__(self, uid: int, prefab: str, player: int, at: Tile) -> None:
        situation = single(Situation)
        if uid not in situation.entities:
            # It comes out of the fog, or was made by the same command.
            assert situation.view
            sync_entity(situation.view, make(situation.view.rules, prefab, uid, at, player))
        self.entity, situation.acting = situation.entities[uid], uid
        self.pose = esper.component_for_entity(self.entity, Pose)
        self.gauge = esper.component_for_entity(self.entity, Gauge)
        self.pose.busy, self.pose.light = True, 1
        keep_in_sight(single(Camera), at)

    def middle(self, corner: Tile) -> tuple[float, float]:
        """Where its centre is when its top left corner is on this tile."""
        size = esper.try_component(self.entity, Size) or Size()
        return corner[0] + size.width / 2, corner[1] + size.height / 2

    def play(self, clip: str, progress: float) -> bool:
        """Show the clip at this point. False if there is no such strip, so that the scene acts it out."""
        mark_dirty(self.entity)
        if not strip_of(self.entity, clip):
            return False
        frames = frames_of(self.entity, clip)
        self.pose.clip, self.pose.frame = clip, min(frames - 1, int(progress * frames))
        return True


def middle(tile: Tile) -> tuple[float, float]:
    return tile[0] + 0.5, tile[1] + 0.5


def brief_scene(kind: type[Event], sound: str, effect: str = "", gold: bool = False) -> None:
    """Give an event a scene that takes no time: a sound, one of the theme's effects, and its `gold`."""

    def play(event: Any, resources: Resources) -> Scene:
        cue(sound)
        if effect:
            burst(getattr(resources.theme.effects, effect), *middle(event.at))
        if gold:
            rising_number(event.gold, resources.theme.inks.gold, *middle(event.at))
        yield from ()

    scene.register(kind, play)
