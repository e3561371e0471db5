"""Shells and bullets: bodies that are aimed to land on their target as the scene's flight ends."""

import math

import esper

from components import Shot
from components.physics import Acceleration, Flight, Velocity
from components.screen import Pose
from systems.frontend.acting.effects import figure
from systems.frontend.bodies.motion import advance
from systems.frontend.screen_world import mark_dirty

Point = tuple[float, float]
TUMBLE = 12
"""How many frames of its strip a missile shows on the way."""


def launch(shot: Shot, start: Point, end: Point, seconds: float) -> int | None:
    """The shot's missile, if it has one, with the gravity that gives its arc."""
    if not shot.projectile:
        return None
    dx, dy = end[0] - start[0], end[1] - start[1]
    rise = 4 * shot.arc / 100 * math.hypot(dx, dy) / seconds
    missile = figure(shot.projectile, Pose(*start, angle=0 if shot.arc else math.atan2(dy, dx)))
    thrown = Velocity(dx / seconds, dy / seconds, rise)
    for part in (thrown, Acceleration(z=-2 * rise / seconds), Flight(seconds)):
        esper.add_component(missile, part)
    return missile


def fly(missile: int, progress: float) -> None:
    """The scene's clock runs at the player's animation speed, and jumps when the animation is skipped."""
    parts = esper.try_components(missile, Pose, Velocity, Acceleration, Flight)
    assert parts
    pose, velocity, acceleration, flight = parts
    advance(pose, velocity, acceleration, progress * flight.seconds - flight.flown)
    flight.flown, pose.frame = progress * flight.seconds, int(progress * TUMBLE)
    mark_dirty(missile)
