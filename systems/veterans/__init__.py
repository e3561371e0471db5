"""Veterans: named soldiers keep a record, and none leaves a match without a trace."""

from collections.abc import Iterator

from components import Death, Entity, Promote, Remove, Ruleset, Sell, View
from components import veterans as records
from components.base import Definition
from components.phase import Eliminate
from components.transport import LosePassengers
from components.veterans import Soldier, experience_steps
from systems.feature import Feature, Reaction
from systems.hooks import FAULTS, UNIT_STATE, Finding
from systems.queries.soldiers import carried_by
from systems.veterans import system


def _faults(rules: Definition) -> Iterator[Finding]:
    if isinstance(rules, Ruleset) and list(steps := experience_steps(rules)) != sorted(set(steps)):
        yield ("experience",), "expected each number to be higher than the one before"


def _state(view: View, unit: Entity) -> Iterator[tuple[str, object]]:
    if soldier := unit.get(Soldier):
        yield from (("name", soldier.name), ("kills", soldier.kills))
    if carried := carried_by(unit):
        yield "carries", list(carried)


FEATURE = Feature(
    "veterans",
    records,
    system.VeteranSystem,
    reactions=[
        Reaction("after", Death, system.after_death, order=15),
        Reaction("after", Promote, system.after_promotion, order=10),
        Reaction("before", Remove, system.before_removal),
        Reaction("before", Sell, system.before_sale),
        Reaction("before", LosePassengers, system.before_passengers_are_lost),
        Reaction("before", Eliminate, system.before_elimination),
    ],
    answers=[FAULTS.by(_faults), UNIT_STATE.by(_state)],
    display=f"{__name__}.display",
)
