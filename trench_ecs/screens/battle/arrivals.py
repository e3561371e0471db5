"""Add-ons that announce a mission's reinforcements, and spell out a side goal with its pay."""

from collections import Counter
from dataclasses import replace

import esper

from components import Goal, View
from components.goals import Wave
from components.inputs import Action
from components.screen import Control, Drawn, Layer, Marks
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import icon, row, text
from systems.frontend.screen_world import set_components
from systems.missions.queries import count_of, holds, operation_of
from systems.queries.naming import name_in
from systems.queries.sides import are_enemies
from systems.queries.words import joined, key_or_words, phrase, verbatim
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn


def coming(view: View) -> list[Wave]:
    """The enemy's waves that have not arrived yet, the next first."""
    operation, now = operation_of(view), (view.turn.round, view.turn.player)
    if operation is None or view.outcome:
        return []
    hostile = (wave for wave in operation.waves if are_enemies(view, operation.player, wave.player))
    return sorted((wave for wave in hostile if (wave.round, wave.player) > now), key=lambda wave: wave.round)


class Arrivals(AddOn[Battle]):
    """Lists the enemy's waves beside the board, and marks the tiles of those that come in this round."""

    def __init__(self) -> None:
        self._marks: int | None = None
        self._for: object = None

    def notes(self, boxes: list[Node]) -> list[Node]:
        view = self.battle.situation.shown or self.battle.view
        lines = [_line(view, wave) for wave in coming(view)]
        tip = Control(Action("about", "arrivals"), tooltip=phrase("arrivals.tip"))
        title = text("gold", phrase("arrivals.title"))
        return [*boxes, node("hud_panel", tip, title, lines, padding=(8, 5), gap=1)] if lines else boxes

    def tick(self, dt: float) -> None:
        view = self.battle.situation.shown
        if view is None or self._for == view.turn:
            return
        self._for, self._marks = view.turn, self._marks or esper.create_entity()
        due = (wave for wave in coming(view) if wave.round == view.turn.round)
        tiles = frozenset(unit.at for wave in due for unit in wave.units)
        set_components(self._marks, Marks("arrival", tiles), Drawn(Layer.MARKS, 51))


class SideGoal(AddOn[Battle]):
    """Shows the mission's first medal as a line, with the gold that it pays."""

    def __init__(self, bounty: int) -> None:
        self._bounty = bounty

    def notes(self, boxes: list[Node]) -> list[Node]:
        view = self.battle.situation.shown or self.battle.view
        operation = operation_of(view)
        if operation is None or not operation.medals:
            return boxes
        goal = operation.medals[0]
        count = count_of(operation, goal) + (goal.count == "rounds" and not view.outcome)
        is_met = holds(replace(operation, goals=(goal,), counts=(count,)), goal)
        is_missed = not is_met and _only_worsens(goal)
        line = row(
            text("detail", key_or_words(goal.text), grow=1),
            bool(goal.at_least) and text("gold", verbatim(f"{count}/{goal.at_least}")),
            gap=5,
        )
        title = row(
            text("gold", phrase("side_goal.title"), grow=1),
            icon("ok" if is_met else "gold"),
            text("gold", verbatim(f"+{self._bounty}")),
            gap=2,
        )
        return boxes if is_missed else [*boxes, node("hud_panel", title, line, padding=(8, 5), gap=1)]


def _only_worsens(goal: Goal) -> bool:
    """Rounds and losses only grow, and nothing replaces a ward."""
    if goal.at_most is not None:
        return goal.count in ("rounds", "losses")
    return goal.count == "units" and goal.prefab is not None and goal.area is None


def _line(view: View, wave: Wave) -> Node:
    counts = Counter(unit.prefab for unit in wave.units)
    names = [phrase("arrivals.some", count=n, name=name_in(id, view.rules)) for id, n in counts.items()]
    return text("detail", phrase("arrivals.wave", round=wave.round, units=joined("arrivals.and", names)))
