"""What things are worth, from their components alone. Every figure is a whole number of points."""

from math import isqrt
from statistics import median_low

from components import ActionPoints, Entity, Health, Mobility, Recruit, View, Weapon
from components.minds import Weights
from systems.queries.economy import price
from systems.queries.making import make

UNIT = 1000
"""Points for a typical unit. The weights of a mind are on this scale."""
VICTORY = 10**15
"""More than any position is worth."""


def weapon_of(unit: Entity) -> Weapon | None:
    """The unit's weapon, if it does harm and a full turn's action points can fire it."""
    weapon, points = unit.get(Weapon), unit.get(ActionPoints)
    return weapon if weapon and weapon.damage and points and points.max >= weapon.ap else None


def stride(unit: Entity, keeping: int = 0) -> int:
    """How far the unit walks in a fresh turn, if it must keep this many action points."""
    legs, points = unit.get(Mobility), unit.get(ActionPoints)
    return legs.range if legs and points and points.max >= legs.ap + keeping else 0


class Scales:
    """Weighs units and gold against the typical unit of this match's rules."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.weights = weights
        self._known: dict[Entity, int] = {}
        prefabs = view.rules.prefabs
        # Damage and range beyond these are of no use.
        self._toughest = max(health.max for prefab in prefabs.values() if (health := prefab.get(Health)))
        self._longest = view.board.width + view.board.height
        self.recruits = {id: make(view.rules, id, 0, (0, 0)) for id in prefabs if prefabs[id].get(Recruit)}
        armed = [id for id, unit in self.recruits.items() if weapon_of(unit)]
        self._typical_power = max(1, median_low([self._power(self.recruits[id]) for id in armed] or [UNIT]))
        self._typical_price = max(1, median_low([price(view, id) for id in armed] or [UNIT]))

    def fresh(self, unit: Entity) -> int:
        """The unit's worth with all its HP."""
        if unit not in self._known:
            self._known[unit] = self._power(unit) * UNIT // self._typical_power
        return self._known[unit]

    def standing(self, unit: Entity, hp: int | None = None) -> int:
        """The unit's worth as it is, or with this many HP. A wounded one still hits as hard."""
        full, kill = unit[Health].max, self.weights.kill
        return self.fresh(unit) * (kill * full + (100 - kill) * (hp or unit[Health].current)) // (100 * full)

    def gold(self, amount: int) -> int:
        return amount * UNIT // self._typical_price

    def _power(self, unit: Entity) -> int:
        """The root of HP times firepower, so that two of a unit match one with twice of both."""
        weapon = weapon_of(unit)
        if weapon is None or not weapon.range:
            return isqrt(unit[Health].max)
        reach = self.weights.range * min(weapon.range, self._longest)
        speed = self.weights.speed * min(stride(unit, keeping=weapon.ap), self._longest)
        return isqrt(unit[Health].max * min(weapon.damage, self._toughest) * (100 + reach + speed))
