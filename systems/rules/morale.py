"""Morale, which units on the field gather for their skills."""

import esper

from components import Entity, Hearten, Morale, RaiseMorale, View
from systems.queries.board import field_army
from systems.queries.modifiers import changed, unit_changes
from systems.rules.agenda import RuleSystem, resolves
from systems.rules.truth import entity_of, look, number_of
from systems.world import change


class MoraleSystem(RuleSystem):
    """Only ever adds morale. Skills spend it."""

    @resolves(RaiseMorale)
    def raise_morale(self, step: RaiseMorale) -> None:
        view = look()
        for unit in field_army(view, step.player):
            _gain(view, unit, "per_turn")

    @resolves(Hearten)
    def hearten(self, step: Hearten) -> None:
        if esper.entity_exists(step.unit):
            _gain(look(), entity_of(step.unit), step.occasion)


def _gain(view: View, unit: Entity, occasion: str) -> None:
    rules = view.ruleset.morale
    if rules and Morale in unit and unit.tile not in view.zones:
        gain = changed(unit_changes(view, unit), "morale", getattr(rules, occasion))
        change(number_of(unit), Morale, current=min(rules.max, unit[Morale].current + gain))
