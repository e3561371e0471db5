"""The kinds of goal that the editor offers, and the words that it suggests for each."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from components import Catalog, Goal, Phrase, Prefab, Tile
from systems.queries.words import name_of, phrase, team_name, verbatim
from trench_ecs.missions.opening import hero
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.plan import Plan, changed
from trench_ecs.screens.editor.model.settings import LISTS, foes


class Slot(NamedTuple):
    """Where a goal is in its mission."""

    key: str
    """One of `LISTS`."""
    place: int


class Kind(NamedTuple):
    counts: Any
    bound: Literal["at_least", "at_most"]
    usual: int
    of_foe: bool = False
    has_area: bool = False

    @property
    def least(self) -> int:
        """The smallest bound that means something. It has words of its own: "a unit", or "all units"."""
        return 1 if self.bound == "at_least" else 0


KINDS = {
    "defeat": Kind("units", "at_most", 0, of_foe=True),
    "reach": Kind("units", "at_least", 1, has_area=True),
    "stay": Kind("units", "at_least", 1, has_area=True),
    "clear": Kind("units", "at_most", 0, of_foe=True, has_area=True),
    "bar": Kind("units", "at_most", 0, of_foe=True, has_area=True),
    "keep": Kind("units", "at_least", 1),
    "flags": Kind("flags", "at_least", 1),
    "deny": Kind("flags", "at_most", 0, of_foe=True),
    "raze": Kind("hq", "at_most", 0, of_foe=True),
    "guard": Kind("hq", "at_least", 200),
    "hold": Kind("rounds", "at_least", 6),
    "quick": Kind("rounds", "at_most", 8),
    "kills": Kind("kills", "at_least", 3),
    "losses": Kind("losses", "at_most", 1),
}
OFFERED = {
    "goals": ("defeat", "reach", "clear", "hold", "flags", "raze", "kills"),
    "duties": ("keep", "guard", "losses", "bar", "stay", "deny"),
    "medals": ("quick", "losses", "kills", "keep", "guard", "flags", "defeat", "reach"),
}


def goals_of(plan: Plan) -> dict[Slot, Goal]:
    return {Slot(key, place): goal for key in LISTS for place, goal in enumerate(getattr(plan.mission, key))}


def with_goal(plan: Plan, slot: Slot, goal: Goal | None) -> Plan:
    """`None` takes the goal away, and a place after the last adds one."""
    old = getattr(plan.mission, slot.key)
    return changed(plan, **{slot.key: (*old[: slot.place], *filter(None, [goal]), *old[slot.place + 1 :])})


def kind_of(goal: Goal, key: str) -> str | None:
    """`None` for one that only a file can say, such as a counter or two bounds."""
    bounds = [bound for bound in ("at_least", "at_most") if getattr(goal, bound) is not None]
    for name in (*OFFERED[key], *KINDS):
        kind = KINDS[name]
        if (kind.counts, [kind.bound], kind.has_area) == (goal.count, bounds, bool(goal.area)):
            return name
    return None


def new_goal(name: str, draft: Draft, area: tuple[Tile, Tile]) -> Goal:
    kind = KINDS[name]
    goal = Goal("", kind.counts, player=foes(draft)[0] if kind.of_foe else None)
    return with_number(replace(goal, area=area if kind.has_area else None), name, kind.usual)


def number_of(goal: Goal) -> int:
    return goal.at_least or goal.at_most or 0


def with_number(goal: Goal, name: str, number: int) -> Goal:
    kind = KINDS[name]
    number = max(kind.least, min(number, 1_000_000))
    return replace(goal, at_least=number) if kind.bound == "at_least" else replace(goal, at_most=number)


def suggestion(goal: Goal, key: str, plan: Plan, catalog: Catalog) -> Phrase | None:
    """The goal in words."""
    if (name := kind_of(goal, key)) is None:
        return None
    kind, own, number = KINDS[name], hero(plan.mission), number_of(goal)
    seat = own if goal.player is None else goal.player
    unit = catalog.find(Prefab, goal.prefab or "")
    ending = ".unit" * bool(goal.prefab and goal.count == "units") + ".least" * (number == kind.least)
    words = phrase(
        f"editor.goal.{name}{ending}",
        count=number,
        team=team_name(seat),
        unit=name_of(unit) if unit else verbatim(goal.prefab),
    )
    return (
        words if kind.of_foe or seat == own else phrase("editor.goal.of", team=team_name(seat), words=words)
    )


def label(slot: Slot) -> Phrase:
    return phrase(f"editor.one_of.{slot.key}", number=slot.place + 1)
