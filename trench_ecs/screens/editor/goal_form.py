"""The form for one goal, duty or medal."""

from collections.abc import Callable
from dataclasses import replace

from components import Goal, Prefab
from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import (
    button,
    chooser,
    column,
    dialog,
    field,
    line,
    row,
    stepped,
    text,
)
from systems.queries.words import name_of, phrase, team_name, verbatim
from trench_ecs.missions.opening import hero
from trench_ecs.screens.editor.controls import WIDTH, PlanEditor, long_field, verdict
from trench_ecs.screens.editor.model.aims import usual_area
from trench_ecs.screens.editor.model.goals import (
    KINDS,
    OFFERED,
    Slot,
    goals_of,
    kind_of,
    label,
    new_goal,
    number_of,
    suggestion,
    with_goal,
    with_number,
)
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.settings import round_limit, with_round_limit
from trench_ecs.screens.editor.model.strokes import corners
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.screen import Panel

ACROSS, LONGEST_TEXT, HP_STEP = 4, 80, 50


class GoalForm(Panel, PlanEditor):
    """A slot after the last of its list adds a goal."""

    def __init__(self, editor: Editing, slot: Slot) -> None:
        Panel.__init__(self, editor.screen)
        PlanEditor.__init__(self, editor)
        self._slot = slot
        if slot not in (goals := goals_of(self.plan)):
            taken = {kind_of(goal, slot.key) for one, goal in goals.items() if one.key == slot.key}
            self._put(self._worded(self._new(next(name for name in OFFERED[slot.key] if name not in taken))))

    @property
    def _goal(self) -> Goal:
        return goals_of(self.plan)[self._slot]

    def build(self) -> Node:
        goal, key = self._goal, self._slot.key
        name = kind_of(goal, key)
        kinds = [
            line(
                Action("kind", one),
                text("value", phrase(f"editor.kind_of_goal.{one}")),
                chosen=one == name,
                width=184,
            )
            for one in dict.fromkeys([*OFFERED[key], *filter(None, [name])])
        ]
        rows = [row(kinds[start : start + ACROSS], gap=4) for start in range(0, len(kinds), ACROSS)]
        suggested = self._suggested(goal)
        typed = long_field("text", self.words(goal.text), verbatim(suggested), LONGEST_TEXT)
        return dialog(
            label(self._slot),
            column(rows, gap=4),
            column(
                self._fields(goal, name) if name else text("faded", phrase("editor.goal.by_hand")),
                gap=4,
                height=156,
            ),
            field(
                phrase("editor.goal.text"),
                typed,
                suggested not in ("", goal.text) and button("editor_suggest", height=36),
            ),
            verdict(self.editor),
            buttons=[button("editor_done"), button("delete")],
            width=WIDTH,
        )

    def on_kind(self, name: str) -> None:
        if name != kind_of(self._goal, self._slot.key):
            self._adjust(lambda old: replace(self._new(name, old), text=old.text))

    def on_whose(self, step: int) -> None:
        seat = (self._seat() + step) % len(self.editor.work.draft.sides)
        self._adjust(lambda old: replace(old, player=None if seat == hero(self.plan.mission) else seat))

    def on_unit(self, step: int) -> None:
        """Those that the side has come first."""
        seat, waves = self._seat(), self.plan.mission.waves
        own = [unit.prefab for unit in self.editor.work.draft.units if unit.player == seat]
        own += [unit.prefab for wave in waves if wave.player == seat for unit in wave.units]
        ids = dict.fromkeys([None, *own, *(one.id for one in self.resources.catalog.prefabs("unit"))])
        self._adjust(lambda old: replace(old, prefab=stepped(list(ids), old.prefab, step)))

    def on_number(self, step: int) -> None:
        goal = self._goal
        size = HP_STEP if goal.count == "hq" else 1
        if name := kind_of(goal, self._slot.key):
            self._adjust(lambda old: with_number(old, name, (number_of(old) // size + step) * size))

    def on_text(self, typed: str) -> None:
        self._put(replace(self._goal, text=typed))

    def on_suggest(self) -> None:
        self._put(self._worded(self._goal))

    def on_area(self) -> None:
        self.on_back()
        while len(self.screen.panels) > 1:
            self.screen.pop()
        self.editor.pick_up(Ink("area", goal=self._slot), None)

    def on_delete(self) -> None:
        self.screen.pop()
        self.change(with_goal(self.plan, self._slot, None))

    def on_back(self) -> None:
        if not self._goal.text.strip():
            self.on_suggest()
        self.screen.pop()

    on_confirm = on_back

    def _fields(self, goal: Goal, name: str) -> list[Node | None]:
        kind, unit = KINDS[name], self.resources.catalog.find(Prefab, goal.prefab or "")
        which = (
            name_of(unit)
            if unit
            else verbatim(goal.prefab)
            if goal.prefab
            else phrase("editor.goal.any_unit")
        )
        number = phrase(f"editor.goal.{kind.bound}", count=number_of(goal))
        fields: list[Node | None] = [
            field(phrase(f"editor.goal.counts.{goal.count}"), chooser("number", number, grow=1))
        ]
        if goal.count != "rounds":
            fields.append(
                field(phrase("editor.goal.whose"), chooser("whose", team_name(self._seat()), grow=1))
            )
        if goal.count == "units":
            fields.append(field(phrase("editor.goal.which"), chooser("unit", which, grow=1)))
        if goal.area:
            (left, top), (right, bottom) = corners(goal.area)
            size = text("gold", f"{right - left + 1} × {bottom - top + 1}")
            fields.append(field(phrase("editor.goal.area"), button("editor_area", size, height=36, grow=1)))
        return fields

    def _seat(self) -> int:
        return hero(self.plan.mission) if self._goal.player is None else self._goal.player

    def _new(self, name: str, old: Goal | None = None) -> Goal:
        draft = self.editor.work.draft
        return new_goal(
            name, draft, (old and old.area) or usual_area(draft, self.editor.stock, name == "bar")
        )

    def _suggested(self, goal: Goal) -> str:
        words = suggestion(goal, self._slot.key, self.plan, self.resources.catalog)
        return self.resources.say(words) if words else ""

    def _worded(self, goal: Goal) -> Goal:
        return replace(goal, text=self._suggested(goal) or goal.text)

    def _adjust(self, change: Callable[[Goal], Goal]) -> None:
        """The text follows, unless the user has words of their own."""
        old = self._goal
        self._put(self._worded(change(old)) if old.text in ("", self._suggested(old)) else change(old))

    def _put(self, goal: Goal) -> None:
        """The round limit makes way for the rounds that are to be held."""
        plan, limit = with_goal(self.plan, self._slot, goal), round_limit(self.plan, self.resources.catalog)
        if goal.count == "rounds" and limit and (goal.at_least or 0) > limit:
            plan = with_round_limit(plan, goal.at_least)
        self.change(plan, "goal")
