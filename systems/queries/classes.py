"""Which classes of unit a weapon cannot hit."""

from components import Entity, Rules, Trait, View, Weapon
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of

UNARMED = Weapon(0, 0)


def can_reach(view: View, attacker: Entity, target: Entity) -> bool:
    """Whether the attacker's weapon is one for a target of this class. Without one, it has a plain reach."""
    weapon = attacker.parts.get(Weapon, UNARMED)
    if weapon.only and not any(trait in weapon.only for trait in traits_of(target)):
        return False
    return not (out_of_reach(view.rules) and beyond(view.rules, weapon, target))


def beyond(rules: Rules, weapon: Weapon, target: Entity) -> list[str]:
    """The target's traits that put it out of this weapon's reach."""
    named = *weapon.reaches, *weapon.only
    return [trait for trait in traits_of(target) if trait in out_of_reach(rules) and trait not in named]


@per_rules
def out_of_reach(rules: Rules) -> frozenset[str]:
    traits = ((id, prefab.get(Trait)) for id, prefab in rules.prefabs.items())
    return frozenset(id for id, trait in traits if trait and trait.out_of_reach)
