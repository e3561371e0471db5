"""Units that ending the turn would waste."""

from dataclasses import replace

from components import MATCH_UID, Dig, Entity, View
from systems.queries.board import is_dug_in
from systems.queries.options import unit_commands


def idle_units(view: View) -> list[Entity]:
    """The units that could still move or attack in this turn. Staying in a trench is not idleness."""
    phases = view.ruleset.phases
    idle: dict[int, Entity] = {}
    for phase in phases[phases.index(view.turn.phase) :]:
        then = view.having(view.entities[MATCH_UID].having(replace(view.turn, phase=phase)))
        for unit in then.army(view.turn.player):
            holding = phase == "move" and is_dug_in(view, unit)
            if not holding and any(not isinstance(order, Dig) for order in unit_commands(then, unit)):
                idle[unit.uid] = unit
    return list(idle.values())
