"""Debris, smoke and commanders, moved in steps of a fixed length."""

from random import Random

import esper

from components import Board
from components.physics import Acceleration, Blast, Flight, Goal, Thrown, Velocity
from components.screen import Pose, Situation
from components.theme import Theme
from systems.frontend.animation import LOOP_RATE, loop_seconds
from systems.frontend.bodies.collisions import Collisions
from systems.frontend.bodies.motion import STEP, is_slow, move
from systems.frontend.bodies.particles import LYING, explode, keep_newest
from systems.frontend.commanders import steer, turn_strips
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty
from systems.world import single

MOST_STEPS = 6
"""A slow frame catches up by no more than this, or catching up would make the next frame slower still."""


class PhysicsSystem(esper.Processor):
    """Moves whatever has a `Velocity`. It reads the board that is shown, and never changes the match."""

    def __init__(self) -> None:
        self._random = Random(0)
        self._collisions = Collisions(self._random)
        self._owed = self._time = 0.0
        self._turned = -1

    def process(self, dt: float) -> None:
        theme, shown = single(Resources).theme, single(Situation).shown
        if shown is None:
            return
        for entity, blast in esper.get_component(Blast):
            esper.delete_entity(entity, immediate=True)
            explode(blast, self._random)
        self._owed = min(self._owed + dt / STEP, MOST_STEPS)
        keep_newest(Thrown, theme.physics.most_particles)
        # Rounding to the nearest step keeps frames of about 1/60 s at one step each, so nothing judders.
        while self._owed >= 0.5:
            self._owed -= 1
            self._step(shown.board, theme)
        self._time += loop_seconds(dt)
        if self._turned != int(self._time * LOOP_RATE):
            self._turned = int(self._time * LOOP_RATE)
            turn_strips(self._turned / LOOP_RATE)

    def _step(self, board: Board, theme: Theme) -> None:
        steer()
        moved = []
        for entity, (velocity, pull, pose) in esper.get_components(Velocity, Acceleration, Pose):
            if not esper.has_component(entity, Flight):
                move(entity, pose, velocity, pull, board, theme)
                moved.append(entity)
                mark_dirty(entity)
                if pose.lift == 0 and is_slow(velocity, theme):
                    _settle(entity, pose, pull)
        self._collisions.resolve(moved, theme.tile)
        keep_newest(Thrown, theme.physics.most_particles)


def _settle(entity: int, pose: Pose, pull: Acceleration) -> None:
    """With no `Velocity`, no step looks at it until something hits it. What is being pushed stays awake."""
    if not (pull.x or pull.y or esper.has_component(entity, Goal)):
        esper.remove_component(entity, Velocity)
        if esper.has_component(entity, Thrown):
            esper.add_component(entity, LYING)
            pose.light = 1
