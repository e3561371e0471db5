"""What a match with abilities adds to the battle's panels: counters, extra skills and powers."""

from components import Entity, Phrase, View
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
    powers = POWER_BUTTONS(view, player, None, barred)
    both = POWER_BUTTONS(view, player, unit, barred) if unit else powers
    return [one for one in both if one not in powers], powers
