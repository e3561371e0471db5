"""Drag and drop: the unit in the player's hand, those that lean towards it, and the spring back."""

import math

import esper

from components import Entity, View
from components.inputs import Pointer, Selection
from components.screen import Camera, Drawn, Layer, Pose, Situation, Spring
from systems.frontend.acting.sync import centre
from systems.frontend.camera import point_at
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import PARTNERS
from systems.frontend.screen_world import mark_dirty
from systems.world import single

STIFFNESS, DAMPING, LONGEST_STEP = 300, 18, 1 / 60
SWAY, SWAY_RATE = 0.1, 9
AT_REST = 0.01
Point = tuple[float, float]


class CarrySystem(esper.Processor):
    """Pulls displaced units on a spring: towards the pointer while it holds one, and home when it lets go."""

    def __init__(self) -> None:
        self._time = 0.0

    def process(self, dt: float) -> None:
        situation, unit = single(Situation), selected()
        view, goals = situation.view, {}
        self._time += dt
        if view and unit and single(Selection).carrying:
            goals = self._goals(view, unit)
        for uid in goals.keys() & situation.entities.keys():
            if not esper.has_component(entity := situation.entities[uid], Spring):
                esper.add_component(entity, Spring(uid, centre(view.entities[uid]) if view else (0, 0)))
                esper.add_component(entity, Drawn(Layer.SIGHTS, 100 if unit and uid == unit.uid else 0))
        for entity, (spring, pose) in esper.get_components(Spring, Pose):
            goal = goals.get(spring.uid, spring.home)
            if not pose.busy:
                _pull(pose, spring, goal, dt)
                mark_dirty(entity)
            if (
                spring.uid not in goals
                and math.hypot(pose.x - goal[0], pose.y - goal[1], *spring.speed) < AT_REST
            ):
                pose.x, pose.y = goal
                esper.remove_component(entity, Spring)
                esper.add_component(entity, Drawn(Layer.PIECES, pose.y))

    def _goals(self, view: View, unit: Entity) -> dict[int, Point]:
        pointer = single(Pointer)
        hand = point_at(single(Camera), pointer.x, pointer.y)
        lean = SWAY * (1.5 + math.sin(self._time * SWAY_RATE))
        goals = {}
        for mate in PARTNERS(view, unit, single(Selection).cursor):
            (x, y), away = centre(mate), max(1, math.dist(centre(mate), hand))
            goals[mate.uid] = x + lean * (hand[0] - x) / away, y + lean * (hand[1] - y) / away
        return goals | {unit.uid: hand}


def _pull(pose: Pose, spring: Spring, goal: Point, dt: float) -> None:
    steps = math.ceil(dt / LONGEST_STEP)
    for _ in range(steps):
        vx, vy = spring.speed
        vx += (STIFFNESS * (goal[0] - pose.x) - DAMPING * vx) * dt / steps
        vy += (STIFFNESS * (goal[1] - pose.y) - DAMPING * vy) * dt / steps
        pose.x, pose.y, spring.speed = pose.x + vx * dt / steps, pose.y + vy * dt / steps, (vx, vy)
