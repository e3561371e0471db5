"""The rules by which units gain morale."""

import esper

from components import Entity, Fired, GainMorale, Health, Morale, RaiseMorale, Step, View, Wound
from systems.queries.board import field_army
from systems.queries.modifiers import changed, unit_changes
from systems.rules.agenda import RuleSystem, resolves
from systems.rules.snapshots import entity_of, is_on_board, number_of, snapshot
from systems.world import change


class MoraleSystem(RuleSystem):
    """Adds morale at the start of a turn, for each attack and for each hit. Skills spend it."""

    @resolves(RaiseMorale)
    def raise_morale(self, step: RaiseMorale) -> None:
        view = snapshot()
        for unit in field_army(view, step.player):
            _gain(view, unit, "per_turn")

    @resolves(GainMorale)
    def gain_morale(self, step: GainMorale) -> None:
        if is_on_board(step.unit):
            _gain(snapshot(), entity_of(step.unit), step.occasion)


def reward_shot(step: Fired) -> list[Step]:
    gains = is_on_board(step.unit) and esper.has_component(step.unit, Morale)
    return [GainMorale(step.unit, "per_attack")] if gains else []


def reward_hit(wound: Wound) -> list[Step]:
    """Slow harm, as from fire, is no hit."""
    unit = entity_of(wound.target)
    gains = Morale in unit and unit[Health].current and wound.cause not in ("condition", "cloud", "flags")
    return [GainMorale(wound.target, "per_hit")] if gains else []


def _gain(view: View, unit: Entity, occasion: str) -> None:
    rules = view.ruleset.morale
    if rules and Morale in unit and unit.tile not in view.zones:
        gain = changed(unit_changes(view, unit), "morale", getattr(rules, occasion))
        change(number_of(unit), Morale, current=min(rules.max, unit[Morale].current + gain))
