"""A mission's goals as a player sees them: in words with their progress, and as marks on the board."""

from dataclasses import replace

import esper

from components import Goal, Operation, Phrase, Tile, View
from components.inputs import Action
from components.screen import Control, Drawn, Image, Layer, Marks
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import icon, row, text
from systems.frontend.resources import Resources
from systems.frontend.screen_world import set_components
from systems.missions.queries import all_goals, area_of, candidates, count_of, holds, operation_of, subject
from systems.queries.sides import allies, winners
from systems.queries.words import joined, phrase, verbatim
from systems.world import single
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import AddOn

MARKS = {
    "goal_area": Drawn(Layer.MARKS, 50),
    "goal_barred": Drawn(Layer.MARKS, 50),
    "goal_target": Drawn(Layer.SIGHTS, -1),
    "goal_ward": Drawn(Layer.SIGHTS, -1),
}


def words(said: str) -> Phrase:
    """A mission's text: a key, or the words themselves."""
    return Phrase(said, default=said)


def medal_icon(earned: bool, side: int = 16) -> Node:
    return node("icon", Image(single(Resources).picture("medal"), int(earned)), width=side, height=side)


def tick_box(done: bool) -> Node:
    return node("icon", Image(single(Resources).picture("checkbox"), int(done)))


def goal_box(view: View) -> Node | None:
    """The goals and duties, with the medals beside their title."""
    operation = operation_of(view)
    if operation is None or not (operation.goals or operation.duties or operation.medals):
        return None
    operation = _as_lost(view, operation)
    goals = [
        _entry(tick_box(holds(operation, goal)), goal, _progress(operation, goal)) for goal in operation.goals
    ]
    duties = [
        _entry(icon("cover" if holds(operation, duty) else "skull"), duty, _margin(operation, duty))
        for duty in operation.duties
    ]
    medals = [_medal(view, operation, index) for index in range(len(operation.medals))]
    title = row(text("gold", phrase("mission.objectives"), grow=1), medals, gap=2)
    return node("hud_panel", title, goals, duties, padding=(8, 5), gap=1)


class GoalDisplay(AddOn[Battle]):
    """Shows the goals beside the board, and keeps one entity for each kind of mark."""

    def __init__(self) -> None:
        self._entities: dict[str, int] = {}
        self._for: object = None

    def notes(self, boxes: list[Node]) -> list[Node]:
        """They come first, but for what somebody is saying."""
        said = [one for one in boxes if one.prefab == "sheet"]
        goals = goal_box(self.battle.situation.shown or self.battle.view)
        return [*said, *filter(None, [goals]), *(one for one in boxes if one not in said)]

    def tick(self, dt: float) -> None:
        view, settled = self.battle.situation.shown, self.battle.settled
        if view is None or self._for == (view, settled):
            return
        self._for = view, settled
        for name, tiles in marked_tiles(view).items():
            if name not in self._entities:
                self._entities[name] = esper.create_entity()
            # A mark would stay behind while its unit walks.
            shown = tiles if settled or name in ("goal_area", "goal_barred") else ()
            set_components(self._entities[name], Marks(name, frozenset(shown)), MARKS[name])


def marked_tiles(view: View) -> dict[str, set[Tile]]:
    """Flags need no mark: they are one."""
    marks: dict[str, set[Tile]] = {name: set() for name in MARKS}
    operation = operation_of(view)
    if operation is None:
        return marks
    side = allies(view, operation.player)
    for goal in (*(goal for goal in operation.goals if not holds(operation, goal)), *operation.duties):
        whose = subject(operation, goal)
        mark = "goal_ward" if whose in side else "goal_target"
        is_barred = goal in operation.duties and whose not in side
        marks["goal_barred" if is_barred else "goal_area"].update(area_of(view, goal))
        if goal.prefab:
            marks[mark].update(tile for unit in candidates(view, operation, goal) for tile in unit.tiles)
        elif goal.count == "hq":
            marks[mark].update(view.hqs[whose].tiles)
    return marks


def _as_lost(view: View, operation: Operation) -> Operation:
    """The rules count the round in which a battle ends. One that was given up or lost was not held out."""
    if not view.outcome or view.outcome.at_limit or operation.player in winners(view):
        return operation
    counts = zip(all_goals(operation), operation.counts, strict=True)
    held = (max(0, count - (goal.count == "rounds" and bool(goal.at_least))) for goal, count in counts)
    return replace(operation, counts=tuple(held))


def _entry(sign: Node, goal: Goal, progress: Phrase | None) -> Node:
    about = Control(Action("about", goal.text), tooltip=words(goal.text))
    return row(
        about, sign, text("detail", words(goal.text), grow=1), progress and text("gold", progress), gap=5
    )


def _progress(operation: Operation, goal: Goal) -> Phrase | None:
    count = count_of(operation, goal)
    if goal.at_least is not None:
        return verbatim(f"{count}/{goal.at_least}")
    over = count - (goal.at_most or 0)
    if goal.area and over == 1:
        return None
    return phrase("goal.hp" if goal.count == "hq" else "goal.left", count=over) if over > 0 else None


def _margin(operation: Operation, duty: Goal) -> Phrase | None:
    """A duty that one event breaks needs no number."""
    count = count_of(operation, duty)
    if duty.count == "hq":
        return phrase("goal.hp", count=count)
    return phrase("goal.now", count=count) if duty.at_most or (duty.at_least or 0) > 1 else None


def _medal(view: View, operation: Operation, index: int) -> Node:
    """It is lit if a win at this moment would earn it."""
    medal = operation.medals[index]
    count = count_of(operation, medal) + (medal.count == "rounds" and not view.outcome)
    earned = holds(replace(operation, goals=(medal,), counts=(count,)), medal)
    about = joined("lines", [phrase("goal.medal", text=words(medal.text)), phrase("goal.now", count=count)])
    return row(Control(Action("about", ("medal", index)), tooltip=about), medal_icon(earned, 20))
