"""What there is to own besides units: buildings, entry points, and flags that take no toll."""

from components import Building, Entity, EntryPoint, Rules, Skill, View
from components.counters import Adjust
from components.requirements import Figure
from systems.buildings.queries import buildings
from systems.queries.holders import held_by_side
from systems.queries.memo import per_rules
from systems.queries.modifiers import traits_of
from systems.queries.sides import allies
from trench_ecs.ai.paper.merits import paper_merit
from trench_ecs.ai.paper.simple import is_simple, own_abilities
from trench_ecs.ai.valuation import UNIT, Valuation

BUILDING = UNIT // 6
"""Points for owning one, besides what it pays: it needs no garrison, and its powers may come in useful."""
POWER = UNIT
"""Points for one use of a power that has to be charged."""


def buildings_wanted(view: View, player: int) -> list[Entity]:
    side = allies(view, player)
    return [one for one in buildings(view).values() if one.owner not in side]


def can_take(unit: Entity, building: Entity) -> bool:
    needed = building[Building].taken_by
    return needed is None or not set(needed).isdisjoint(traits_of(unit))


def building_worth(view: View, valuation: Valuation, building: Entity) -> int:
    """Points for taking it. What an enemy loses by that counts half."""
    weights = valuation.weights
    pay = valuation.wound(_building_merits(view.rules)[building.prefab]) * weights.tenure
    points = BUILDING + max(0, pay) + weights.entry * (EntryPoint in building)
    return points if building.owner is None else points * 3 // 2


def flag_perks(view: View, valuation: Valuation, player: int) -> int:
    """Points for what a flag brings in one turn besides gold and toll: a way in, and a power's charge."""
    points = valuation.weights.entry // 3 * any(EntryPoint in flag for flag in view.flags)
    for held in held_by_side(view, player):
        for effect in held.ability.effects if held.ability.when else ():
            match effect:
                case Adjust(times=Figure(number="flags")) if cost := _costs(view.rules).get(effect.counter):
                    points += POWER * effect.add // cost
    return points


@per_rules
def _building_merits(rules: Rules) -> dict[str, int]:
    return {
        id: paper_merit(rules, one, (own for own in own_abilities(rules, one) if is_simple(rules, own)))
        for id, one in rules.prefabs.items()
        if one.get(Building)
    }


@per_rules
def _costs(rules: Rules) -> dict[str, int]:
    """What a skill takes from each counter that any spends."""
    skills = filter(None, (one.get(Skill) for one in rules.prefabs.values()))
    return {counter: cost for skill in skills for counter, cost in skill.spends.items()}
