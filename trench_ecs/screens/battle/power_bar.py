"""What a match with abilities adds to the battle's panels: counters, extra skills and powers."""

from components import Entity, Phrase, UseExtraSkill, View
from components.inputs import Action
from systems.counters.meanings import charges
from systems.frontend.hooks import POWER_BUTTONS, SIDE_NOTES
from systems.frontend.interface.nodes import Node
from trench_ecs.screens.battle.compact import control_of


def side_counters(view: View, player: int) -> tuple[list[Node], list[Node]]:
    """The counters that pay for the side's powers, and all else that the side or the match counts."""
    paying = [Action("about", ("counter", one.counter)) for one in charges(view, player)]
    notes = SIDE_NOTES(view, player)
    gauges = [note for note in notes if (control := control_of(note)) and control.action in paying]
    return gauges, [note for note in notes if note not in gauges]


def skills_and_powers(
    view: View, player: int, unit: Entity | None, barred: Phrase | None
) -> tuple[list[Node], list[Node]]:
    """The buttons of the unit's extra skills, and those of the side's powers."""
    buttons = POWER_BUTTONS(view, player, unit, barred)
    skills = [one for one in buttons if _is_a_units(one)]
    return skills, [one for one in buttons if one not in skills]


def _is_a_units(button: Node) -> bool:
    aim = control.action.value if (control := control_of(button)) else None
    return isinstance(aim, tuple) and any(isinstance(command, UseExtraSkill) for command in aim)
