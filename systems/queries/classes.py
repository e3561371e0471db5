"""Which classes of unit a weapon cannot hit."""

from components import Entity, Rules, Trait, Weapon
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of


def beyond(rules: Rules, weapon: Weapon, target: Entity) -> list[str]:
    """The target's traits that put it out of this weapon's reach."""
    named = *weapon.reaches, *weapon.only
    return [trait for trait in traits_of(target) if trait in out_of_reach(rules) and trait not in named]


@per_rules
def out_of_reach(rules: Rules) -> frozenset[str]:
    traits = ((id, prefab.get(Trait)) for id, prefab in rules.prefabs.items())
    return frozenset(id for id, trait in traits if trait and trait.out_of_reach)
