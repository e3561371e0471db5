"""What a phase allows. In an open turn, a unit has one move and one attack, in either order."""

from dataclasses import replace

from components import MATCH_UID, ActionPoints, Entity, Phase, Ruleset, View

BOTH = "open"
"""The `acted_in` of a unit that has used both of its actions in an open turn."""


def is_open(view: View) -> bool:
    return view.turn.phase == "open"


def allows(view: View, phase: Phase | None) -> bool:
    """Whether what belongs to this phase can be done now. `None` belongs to all."""
    return phase is None or view.turn.phase in (phase, "open")


def during(view: View, phase: Phase) -> View:
    """The same position in another phase."""
    return view.having(view.entities[MATCH_UID].having(replace(view.turn, phase=phase)))


def has_phase(ruleset: Ruleset, phase: Phase) -> bool:
    """Whether a turn has a time for what belongs to this phase."""
    return phase in ruleset.phases or "open" in ruleset.phases


def action_for(now: Phase, points: ActionPoints, action: Phase | None) -> Phase:
    """The action that something uses up. `None` takes either in an open turn, the move first."""
    if now != "open":
        return now
    return action or ("attack" if has_used(points, "move") else "move")


def has_used(points: ActionPoints, action: Phase) -> bool:
    return points.acted_in in (action, BOTH)


def has_left(view: View, unit: Entity, action: Phase) -> bool:
    """Whether it is the time for this action, and the unit has not used it."""
    return allows(view, action) and ActionPoints in unit and not has_used(unit[ActionPoints], action)


def after_using(now: Phase, points: ActionPoints, action: Phase | None) -> str:
    """The unit's next `acted_in`."""
    used = action_for(now, points, action)
    return BOTH if now == "open" and points.acted_in not in (None, used) else used
