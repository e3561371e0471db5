"""The parts that scenes share in which a thing becomes another, changes sides or leaves."""

from collections.abc import Iterator
from typing import Any

import esper

from components import Owner, Position
from components.screen import Gauge, Pose, Situation
from systems.frontend.acting.actor import Beat
from systems.frontend.acting.sync import sync_entity
from systems.frontend.screen_world import mark_dirty, remove
from systems.queries.making import make
from systems.world import single


def pose_of(uid: int) -> Pose | None:
    """How a thing is drawn, if it is on the screen as a figure."""
    entity = single(Situation).entities.get(uid)
    return None if entity is None else esper.try_component(entity, Pose)


def restage(event: Any) -> None:
    """Show a thing as an event has it: its `uid`, as that `prefab`, for that `player`, `at` that tile."""
    situation = single(Situation)
    assert situation.view
    known = (view.entities.get(event.uid) for view in (situation.shown, situation.view) if view)
    thing = next((one for one in known if one and one.prefab == event.prefab), None)
    thing = thing or make(situation.view.rules, event.prefab, event.uid, event.at)
    sync_entity(situation.view, thing.having(Position(*event.at), Owner(event.player)))


def fade_out(uid: int, milliseconds: float) -> Iterator[Beat]:
    """Take a thing off the screen, if it is there."""
    entities, pose = single(Situation).entities, pose_of(uid)
    if uid not in entities:
        return
    entity = entities[uid]

    def fade(progress: float) -> None:
        assert pose
        pose.opacity = 1 - progress
        mark_dirty(entity)

    if pose and esper.has_component(entity, Gauge):
        yield Beat(milliseconds, fade)
    remove(entities.pop(uid))


def glow(uid: int, milliseconds: float) -> Iterator[Beat]:
    """Let a figure flash white."""
    if pose := pose_of(uid):
        entity, usual = single(Situation).entities[uid], pose.light

        def shine(progress: float) -> None:
            pose.light = usual + 3 * (1 - progress)
            mark_dirty(entity)

        yield Beat(milliseconds, shine)
