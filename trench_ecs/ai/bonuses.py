"""What traits, doctrines and conditions are worth, from their modifiers."""

from collections.abc import Iterable, Sequence

from components import Doctrine, Entity, Hardening, Modifier, Trait, View
from components.bonuses import OF_THE_PLAYER
from systems.combat.queries import cover
from systems.economy.queries import income_parts
from systems.hooks import DOCTRINE_HARM
from systems.queries.modifiers import stats, traits_of
from trench_ecs.ai.valuation import Valuation


def for_unit(view: View, valuation: Valuation, unit: Entity, modifiers: Iterable[Modifier]) -> int:
    """Points for the unit having these modifiers for good."""

    def base(modifier: Modifier) -> int:
        if not modifier.percent:
            return 0
        if modifier.stat in ("cover", "trench_cover"):
            return cover(view, unit.tile, unit)
        return getattr(stats(view, unit), modifier.stat, 0) or 0

    own = (m for m in modifiers if m.stat not in OF_THE_PLAYER and m.trait in (None, *traits_of(unit)))
    return sum(valuation.change(modifier, base(modifier)) for modifier in own)


def for_army(view: View, valuation: Valuation, army: Sequence[Entity], modifiers: Sequence[Modifier]) -> int:
    """The same for the player whose turn it is, with these units."""
    points = sum(for_unit(view, valuation, unit, modifiers) for unit in army)
    for modifier in modifiers:
        if modifier.stat in OF_THE_PLAYER:
            paid = income_parts(view, view.turn.player)
            base = {"income": paid.base, "trench_income": paid.trenches}.get(modifier.stat, 0)
            points += valuation.change(modifier, base)
    return points


def synergy_gain(view: View, valuation: Valuation, army: Sequence[Entity], recruit: Entity) -> int:
    """Points for the bonuses that the recruit would switch on."""
    if not view.ruleset.synergies or any(unit.prefab == recruit.prefab for unit in army):
        return 0
    gain = 0
    for trait in traits_of(recruit):
        kinds, before = 1 + len({unit.prefab for unit in army if trait in traits_of(unit)}), None
        for bonus in view.rules.prefabs[trait][Trait].bonuses:
            if bonus.units == kinds:
                gain += for_army(view, valuation, [*army, recruit], bonus.modifiers)
                gain -= for_army(view, valuation, army, before.modifiers) if before else 0
            before = bonus
    return gain


def doctrine_worth(view: View, valuation: Valuation, id: str) -> int:
    doctrine, army = view.rules.prefabs[id], view.army(view.turn.player)
    points = for_army(view, valuation, army, doctrine[Doctrine].modifiers)
    if hardening := doctrine.get(Hardening):
        # Worth is the root of HP.
        points += sum(map(valuation.fresh, army)) * hardening.percent // 200
    return points + valuation.wound(sum(DOCTRINE_HARM(doctrine)))
