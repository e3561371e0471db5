"""The commanders: small figures that players run about the board. The rules know nothing of them."""

import math
from collections.abc import Sequence

import esper

from components import Animation, Commander, Owner, Sprite, View
from components.inputs import Focus
from components.physics import Acceleration, Goal, Leader, Thrust, Velocity
from components.screen import Drawn, Face, Layer, Pose, Situation
from systems.frontend.acting.sync import centre
from systems.frontend.bodies.motion import STEP, is_ground, is_slow, wake
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty, set_components
from systems.world import single

STEERING = {
    "commander_up": (0, -1),
    "commander_left": (-1, 0),
    "commander_down": (0, 1),
    "commander_right": (1, 0),
}
BEHIND_PIECES = Drawn(Layer.PIECES, -1)
"""So that it never hides a unit."""
PATIENCE = 0.25
"""After standing still for these seconds, it has arrived or its way is barred."""
EASING = 0.08
"""The last stretch to a goal is taken no faster than in these seconds, or it would tremble about it."""
LOST = 4
"""In tiles. From further off, the straight way may be barred."""
IDLE_RATE = 2
"""Frames a second at rest."""


def add_commanders(commanders: Sequence[Commander], humans: Sequence[bool]) -> None:
    """Give each seat its figure, or new looks to the one that it has."""
    resources, view = single(Resources), single(Situation).shown
    assert view
    figures = {owner.player: entity for entity, (_, owner) in esper.get_components(Leader, Owner)}
    for seat, (commander, human) in enumerate(zip(commanders, humans, strict=True)):
        entity = figures.get(seat) or esper.create_entity(_post(view, seat))
        pose, errand = esper.component_for_entity(entity, Pose), esper.try_component(entity, Goal)
        body = resources.looks(resources.theme.physics.commander)
        strips = Animation(idle=commander.idle, run=commander.run)
        parts = [Leader(human), Owner(seat), pose, wake(entity), Acceleration(), BEHIND_PIECES]
        parts.append(Face(commander.portrait))
        set_components(entity, *body, Sprite(commander.idle), strips, *parts, *([errand] if errand else []))


def steered() -> int | None:
    """The commander of the player whose turn it is, if a human sits there, and else the first human's."""
    shown = single(Situation).shown
    found = esper.get_components(Leader, Owner)
    humans = {owner.player: entity for entity, (leader, owner) in found if leader.human}
    return humans.get(shown.turn.player, humans[min(humans)]) if shown and humans else None


def walk_to(x: float, y: float) -> None:
    if entity := steered():
        esper.add_component(entity, Goal(x, y))
        wake(entity)


def place_of(seat: int) -> tuple[float, float]:
    _, pose = _figure(seat)
    return pose.x, pose.y


def follow(seat: int, x: float, y: float) -> None:
    """Run after a commander that is steered on another screen. One that is far behind is put there."""
    entity, pose = _figure(seat)
    if math.dist((pose.x, pose.y), (x, y)) > LOST:
        pose.x, pose.y = x, y
    esper.add_component(entity, Goal(x, y))
    wake(entity)


def steer() -> None:
    """Set the acceleration of each commander that is on the move, for one step."""
    focus, theme = single(Focus), single(Resources).theme
    held = [STEERING[action] for action in focus.held if action in STEERING and focus.layer == 0]
    dx, dy = sum(x for x, _ in held), sum(y for _, y in held)
    if driven := (dx or dy) and steered():
        wake(driven)
    for entity, (thrust, velocity, pull, pose) in esper.get_components(Thrust, Velocity, Acceleration, Pose):
        most, goal = thrust.acceleration / theme.tile, esper.try_component(entity, Goal)
        if goal:
            goal.stalled = goal.stalled + STEP if is_slow(velocity, theme) else 0
            if entity == driven or goal.stalled > PATIENCE:
                esper.remove_component(entity, Goal)
        if entity == driven:
            pull.x, pull.y = dx * most / math.hypot(dx, dy), dy * most / math.hypot(dx, dy)
        elif not goal and is_slow(velocity, theme):
            pull.x = pull.y = 0
        else:
            # With nowhere to go it digs its heels in. Friction alone would let it skate for seconds.
            x, y = _approach(pose, goal, most) if goal else (0, 0)
            pull.x, pull.y = _at_most((x - velocity.x) / STEP, (y - velocity.y) / STEP, most)
        if abs(velocity.x) * theme.tile > theme.physics.rest:
            pose.left = velocity.x < 0


def turn_strips(time: float) -> None:
    theme = single(Resources).theme
    for entity, (_, pose, animation) in esper.get_components(Leader, Pose, Animation):
        running = not is_slow(esper.try_component(entity, Velocity) or Velocity(), theme)
        look = ("run", round(time * animation.fps)) if running else ("idle", int(time * IDLE_RATE))
        if look != (pose.clip, pose.frame):
            pose.clip, pose.frame = look
            mark_dirty(entity)


def _figure(seat: int) -> tuple[int, Pose]:
    figures = esper.get_components(Leader, Owner, Pose)
    return next((entity, pose) for entity, (_, owner, pose) in figures if owner.player == seat)


def _approach(pose: Pose, goal: Goal, most: float) -> tuple[float, float]:
    """The fastest velocity towards the goal from which it can still stop there."""
    dx, dy = goal.x - pose.x, goal.y - pose.y
    return _at_most(dx / EASING, dy / EASING, math.sqrt(1.5 * most * math.hypot(dx, dy)))


def _at_most(x: float, y: float, length: float) -> tuple[float, float]:
    actual = math.hypot(x, y)
    return (x, y) if actual <= length else (x * length / actual, y * length / actual)


def _post(view: View, seat: int) -> Pose:
    """The free tile nearest to the HQ. Outside the spawn zone, no new unit comes to stand on it."""
    board, hq = view.board, view.hqs.get(seat)
    home = centre(hq) if hq else (board.width / 2, board.height / 2)
    tiles = [(x, y) for x in range(board.width) for y in range(board.height) if is_ground(board, x, y)]
    x, y = min(
        tiles,
        key=lambda tile: (
            tile in view.occupants,
            tile in view.zones,
            math.dist(home, (tile[0] + 0.5, tile[1] + 0.5)),
        ),
    )
    return Pose(x + 0.5, y + 0.5, left=home[0] > board.width / 2)
