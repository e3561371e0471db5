"""One body in one step: acceleration, friction, the ground and the board's edges."""

import math

import esper

from components import Board
from components.physics import Acceleration, Collider, Friction, Velocity
from components.screen import Pose
from components.theme import Theme
from systems.queries.board import terrain_at

STEP = 1 / 60


def advance(pose: Pose, velocity: Velocity, acceleration: Acceleration, seconds: float) -> None:
    """Exact for a steady acceleration, so a parabola is the same however it is cut into steps."""
    pose.x += (velocity.x + acceleration.x * seconds / 2) * seconds
    pose.y += (velocity.y + acceleration.y * seconds / 2) * seconds
    pose.lift += (velocity.z + acceleration.z * seconds / 2) * seconds
    velocity.x += acceleration.x * seconds
    velocity.y += acceleration.y * seconds
    velocity.z += acceleration.z * seconds


def move(entity: int, pose: Pose, velocity: Velocity, pull: Acceleration, board: Board, theme: Theme) -> None:
    x, y = pose.x, pose.y
    advance(pose, velocity, pull, STEP)
    if friction := esper.try_component(entity, Friction):
        kept = 1 - (friction.air if pose.lift > 0 else friction.ground) / 100
        velocity.x *= kept
        velocity.y *= kept
    collider = esper.try_component(entity, Collider)
    bounce = collider.bounce / 100 if collider else 0
    if pose.lift < 0:
        # Gravity went on pulling below the ground. Giving that back would keep it hopping for ever.
        landing = math.sqrt(max(0, velocity.z**2 - 2 * pull.z * pose.lift))
        pose.lift, velocity.z = 0, landing * bounce if landing * bounce > -pull.z * STEP else 0
    if collider:
        radius = collider.radius / theme.tile
        if not is_ground(board, pose.x + math.copysign(radius, pose.x - x), y):
            pose.x, velocity.x = x, -velocity.x * bounce
        if not is_ground(board, pose.x, pose.y + math.copysign(radius, pose.y - y)):
            pose.y, velocity.y = y, -velocity.y * bounce


def is_ground(board: Board, x: float, y: float) -> bool:
    return terrain_at(board, (math.floor(x), math.floor(y))) is not None


def is_slow(velocity: Velocity, theme: Theme) -> bool:
    return math.hypot(velocity.x, velocity.y, velocity.z) * theme.tile < theme.physics.rest


def wake(entity: int) -> Velocity:
    """A body's velocity, which a settled one is given anew."""
    if (velocity := esper.try_component(entity, Velocity)) is None:
        esper.add_component(entity, velocity := Velocity())
    return velocity
