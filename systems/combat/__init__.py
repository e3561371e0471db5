"""Attacks, damage, death and promotion."""

from components import Attack, Attacked, Death
from components import combat as records
from systems.combat.checks import attacks, why_not_attack
from systems.combat.system import CombatSystem, promote_killer
from systems.feature import Feature, Reaction, UnitCommand

FEATURE = Feature(
    "combat",
    records,
    CombatSystem,
    commands=[UnitCommand(Attack, why_not_attack, attacks, order=30, phase="attack")],
    reactions=[Reaction("after", Death, promote_killer, order=20)],
    witnesses={Attacked: lambda event, seen: [event] if {event.at, event.target} <= seen else []},
    display=f"{__name__}.display",
)
