"""What things are worth, from their components alone. Every figure is a whole number of points."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from statistics import median_low

from components import (
    Armour,
    Entity,
    Harm,
    Health,
    Mend,
    Mobility,
    Modifier,
    Morale,
    Recruit,
    Rules,
    Skill,
    View,
    Weapon,
    WeaponRules,
)
from components.minds import Weights
from systems.combat.queries import can_fire
from systems.movement.queries import affordable_move
from systems.movement.threats import keeping_a_shot
from systems.queries.making import make
from systems.queries.memo import IdentityKey

UNIT = 1000
"""Points for a typical unit. The weights of a mind are on this scale."""
VICTORY = 10**15
"""More than any position is worth."""


def weapon_of(unit: Entity) -> Weapon | None:
    """The unit's weapon, if it can fire and does harm."""
    weapon = unit.get(Weapon)
    return weapon if weapon and weapon.damage and can_fire(unit) else None


class Valuation:
    """Weighs units and gold against the typical unit of a match's rules. Get one from `valuation_for`."""

    def __init__(self, rules: Rules, longest: int, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        self._known: dict[object, int] = {}
        prefabs = rules.prefabs
        # Damage and range beyond these are of no use.
        self._toughest = max(health.max for prefab in prefabs.values() if (health := prefab.get(Health)))
        self._longest = longest
        self.recruits = {id: make(rules, id, 0, (0, 0)) for id in prefabs if prefabs[id].get(Recruit)}
        armed = [unit for unit in self.recruits.values() if weapon_of(unit)]
        self.typical_damage = _typical(unit[Weapon].damage for unit in armed)
        self.typical_hp = _typical(unit[Health].max for unit in armed)
        self._typical_power = _typical(map(self._power, armed))
        self._typical_price = _typical(unit[Recruit].cost for unit in armed)

    def fresh(self, unit: Entity) -> int:
        """The unit's worth with all its HP."""
        parts = unit.parts
        kind = unit.prefab, parts[Health].max, Weapon in parts and parts[Weapon].damage
        if (worth := self._known.get(kind)) is None:
            worth = self._known[kind] = self._power(unit) * UNIT // self._typical_power
        return worth

    def is_of_use(self, unit: Entity) -> bool:
        """Whether it is worth buying at any price."""
        return weapon_of(unit) is not None

    def standing(self, unit: Entity, hp: int | None = None) -> int:
        """The unit's worth as it is, or with this many HP. A wounded one still hits as hard."""
        health, kill = unit[Health], self.weights.kill
        full = health.max
        return self.fresh(unit) * (kill * full + (100 - kill) * (hp or health.current)) // (100 * full)

    def loss(self, unit: Entity, harm: int) -> int:
        """What losing this much HP takes of the unit's worth. Less than no harm is healing."""
        left = unit[Health].current - harm
        return self.standing(unit) - (self.standing(unit, left) if left > 0 else 0)

    def wound(self, harm: int) -> int:
        """The same for a typical unit that survives it."""
        return UNIT * (100 - self.weights.kill) * harm // (100 * self.typical_hp)

    def gold(self, amount: int) -> int:
        return amount * UNIT // self._typical_price

    def change(self, modifier: Modifier, base: int) -> int:
        """Points for this lasting change to a number that is now `base`."""
        if modifier.stat == "damage_taken":
            # What is not taken is as good as armour.
            return -self.change(replace(modifier, stat="armour"), self.typical_damage)
        if modifier.stat == "price":
            # About one unit is bought in a turn.
            return -self.change(replace(modifier, stat="income"), self._typical_price)
        hundredths = 100 * modifier.add + base * modifier.percent
        unit = self.typical_damage if modifier.stat in ("damage", "armour", "healing") else 100
        rate: int = getattr(self.weights.stats, modifier.stat, 0)
        return rate * hundredths // unit

    def _power(self, unit: Entity) -> int:
        """The root of HP times firepower, so that two of a unit match one with twice of both."""
        weapon, weights = weapon_of(unit), self.weights
        if weapon is None or not weapon.range:
            return isqrt(unit[Health].max)
        reach = weights.range * min(weapon.range, self._longest)
        legs = (unit.get(Mobility) or Mobility(0)).range
        speed = weights.speed * min(
            affordable_move(self.rules.ruleset, keeping_a_shot(unit), legs), self._longest
        )
        firing: WeaponRules = getattr(self.rules.ruleset.combat, weapon.kind)
        fire = min(weapon.damage + self._from_skill(unit, weapon), self._toughest) * (100 + reach + speed)
        fire = fire * (10_000 + weights.piercing * (100 - firing.cover)) // 10_000
        fire = fire if firing.fires_after_moving else fire * weights.setting_up // 100
        armour = unit[Armour].amount if Armour in unit else 0
        return isqrt(unit[Health].max * fire * (self.typical_damage + armour) // self.typical_damage)

    def _from_skill(self, unit: Entity, weapon: Weapon) -> int:
        """What its skill adds to the unit's damage in an average turn of a fight."""
        morale = self.rules.ruleset.morale
        if morale is None or Morale not in unit:
            return 0
        skill = self.rules.prefabs[unit[Morale].skill][Skill]
        output = 0
        for effect in skill.effects:
            if isinstance(effect, Harm | Mend):
                hits = effect.hits if isinstance(effect, Harm) else 1
                output += hits * (effect.amount + weapon.damage * effect.percent // 100)
            else:
                output += weapon.damage // 3
        more = max(0, output * (3 + skill.size) // 3 - weapon.damage)
        gain = morale.per_turn + morale.per_attack // 2
        return more * gain * self.weights.skills // (100 * max(1, gain, skill.morale))


def valuation_for(view: View, weights: Weights) -> Valuation:
    return _valuation(IdentityKey(view.rules), view.board.width + view.board.height, weights)


@lru_cache(maxsize=32)
def _valuation(rules: IdentityKey[Rules], longest: int, weights: Weights) -> Valuation:
    return Valuation(rules.value, longest, weights)


def _typical(numbers: Iterable[int]) -> int:
    return max(1, median_low(list(numbers) or [UNIT]))
