"""Morale, which units on the field gather for their skills."""

from collections.abc import Iterator

from components import Entity, Fired, Morale, RaiseMorale, View, Wound
from components import morale as records
from systems.feature import Feature, Reaction
from systems.hooks import UNIT_STATE
from systems.morale.system import MoraleSystem, reward_hit, reward_shot


def _morale(view: View, unit: Entity) -> Iterator[tuple[str, object]]:
    if view.ruleset.morale:
        yield "morale", unit[Morale].current if Morale in unit else 0


FEATURE = Feature(
    "morale",
    records,
    MoraleSystem,
    on=lambda rules: rules.morale,
    reactions=[Reaction("after", Fired, reward_shot), Reaction("after", Wound, reward_hit)],
    turn_start={40: RaiseMorale},
    answers=[UNIT_STATE.by(_morale)],
    display=f"{__name__}.display",
)
