"""Who counters whom: bonuses against a class, and classes that a weapon cannot reach."""

from collections.abc import Iterable, Sequence
from math import isqrt

from components import Boost, Prefab, Recruit, Requirement, Rules, Weapon
from components.requirements import HasTrait
from systems.queries.classes import UNARMED, out_of_reach
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of
from trench_ecs.ai.paper.simple import is_simple, own_abilities

LEAST = 25
"""No unit counts as dealing or taking less than this percentage: the enemy can buy a counter too."""


def matchup(rules: Rules, id: str, enemies: Sequence[str] = ()) -> int:
    """The percentage of its worth that a unit has against these. The whole shop counts for a third."""
    if not _edges(rules):
        return 100
    dealt, taken = usual = _usual(rules)[id]
    if enemies:
        dealt, taken = (
            (one + 2 * now) // 3 for one, now in zip(usual, _against(rules, id, enemies), strict=True)
        )
    return isqrt(10_000 * max(LEAST, dealt) // max(LEAST, taken))


def _against(rules: Rules, id: str, others: Sequence[str]) -> tuple[int, int]:
    """The average percentages of damage that it deals to these, and takes from them."""
    edges = _edges(rules)
    dealt = sum(edges.get((id, other), 100) for other in others)
    return dealt // len(others), sum(edges.get((other, id), 100) for other in others) // len(others)


@per_rules
def _usual(rules: Rules) -> dict[str, tuple[int, int]]:
    recruits = [id for id, one in rules.prefabs.items() if one.get(Recruit)]
    return {id: _against(rules, id, recruits or [id]) for id in rules.prefabs}


@per_rules
def _edges(rules: Rules) -> dict[tuple[str, str], int]:
    """The percentage of its damage that one kind of unit deals to another, where that is not 100."""
    units = [one for one in rules.prefabs.values() if one.kind == "unit"]
    bonuses = {one.id: _class_bonuses(rules, one) for one in units}
    edges = {}
    for one in units:
        weapon = one.get(Weapon) or UNARMED
        beyond = out_of_reach(rules) - {*weapon.reaches, *weapon.only}
        for other in units:
            traits = set(traits_of(other))
            more = sum(by for stat, trait, by in bonuses[one.id] if stat == "damage" and trait in traits)
            less = (
                by for stat, trait, by in bonuses[other.id] if stat != "damage" and trait in traits_of(one)
            )
            reaches = not (beyond & traits or (weapon.only and traits.isdisjoint(weapon.only)))
            if (edge := reaches * max(0, 100 + more) * max(0, 100 + sum(less)) // 100) != 100:
                edges[one.id, other.id] = edge
    return edges


def _class_bonuses(rules: Rules, unit: Prefab) -> list[tuple[str, str, int]]:
    """The number that changes, the other party's trait, and the percentage."""
    own = (unit.get(Weapon) or UNARMED).damage
    return [
        (modifier.stat, trait, modifier.percent + 100 * modifier.add // max(1, own))
        for ability in own_abilities(rules, unit)
        if ability.when is None and is_simple(rules, ability)
        for effect in ability.effects
        if isinstance(effect, Boost) and effect.on == "self"
        for trait in _classes((*ability.if_, *effect.if_))[:1]
        for modifier in effect.modifiers
        if modifier.stat in ("damage", "damage_taken")
    ]


def _classes(asked: Iterable[Requirement]) -> list[str]:
    return [one.trait for one in asked if isinstance(one, HasTrait) and one.of == "other"]
