"""What things are worth, from their numbers and from trials. Every figure is a whole number of points."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from statistics import median_low

from components import (
    ActionPoints,
    Armour,
    Entity,
    EntryPoint,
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
from systems.queries.making import make
from systems.queries.memo import IdentityKey
from trench_ecs.ai.paper.matchups import matchup
from trench_ecs.ai.trials.merits import has_plain_skill, merit_of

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
        self._typical_power = _typical(self._power(unit, unit[Weapon]) for unit in armed)
        self._typical_price = _typical(unit[Recruit].cost for unit in armed)

    def fresh(self, unit: Entity) -> int:
        """The unit's worth with all its HP."""
        parts = unit.parts
        kind = unit.prefab, parts[Health].max, Weapon in parts and parts[Weapon].damage
        if (worth := self._known.get(kind)) is None:
            worth = self._power(unit, self._in_effect(unit)) * UNIT // self._typical_power
            worth = worth * matchup(self.rules, unit.prefab) // 100
            worth = self._known[kind] = worth + self.weights.entry * (EntryPoint in parts)
        return worth

    def is_of_use(self, unit: Entity) -> bool:
        """Whether it is worth buying at any price."""
        if weapon_of(unit) or EntryPoint in unit:
            return True
        # A trial is too rough to tell a tenth of a weapon from none.
        return 10 * self.merit(unit.prefab) >= self.typical_damage

    def merit(self, id: str) -> int:
        """The damage in each turn that a unit's or a doctrine's abilities are as good as."""
        return merit_of(self.rules, id).damage * self.weights.abilities // 100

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

    def _in_effect(self, unit: Entity) -> Weapon | None:
        """The weapon that would do as much good as the unit's own and its abilities together."""
        weapon = weapon_of(unit)
        if not (more := self.merit(unit.prefab)):
            return weapon
        reach = max(1, merit_of(self.rules, unit.prefab).reach)
        if weapon is None:
            return Weapon(more, reach) if more > 0 else None
        # Stars and levels make its abilities grow too.
        more = more * weapon.damage // max(1, self.rules.prefabs[unit.prefab][Weapon].damage)
        damage = max(weapon.damage + more, 1 + weapon.damage // 4)
        return replace(weapon, damage=damage, range=reach if more > weapon.damage else weapon.range)

    def _power(self, unit: Entity, weapon: Weapon | None) -> int:
        """The root of HP times firepower, so that two of a unit match one with twice of both."""
        weights = self.weights
        if weapon is None or not weapon.range:
            return isqrt(unit[Health].max)
        reach = weights.range * min(weapon.range, self._longest)
        legs = (unit.get(Mobility) or Mobility(0)).range
        spare = ActionPoints(max(0, (unit.get(ActionPoints) or ActionPoints(0)).max - weapon.ap))
        stride = affordable_move(self.rules.ruleset, unit.having(spare), legs)
        speed = weights.speed * min(stride, self._longest)
        firing: WeaponRules = getattr(self.rules.ruleset.combat, weapon.kind)
        fire = min(weapon.damage + self._from_skill(unit), self._toughest) * (100 + reach + speed)
        fire = fire * (10_000 + weights.piercing * (100 - firing.cover)) // 10_000
        fire = fire if firing.fires_after_moving else fire * weights.setting_up // 100
        armour = unit[Armour].amount if Armour in unit else 0
        return isqrt(unit[Health].max * fire * (self.typical_damage + armour) // self.typical_damage)

    def _from_skill(self, unit: Entity) -> int:
        """What a plain skill adds to the unit's damage in an average turn of a fight."""
        morale, weapon = self.rules.ruleset.morale, weapon_of(unit)
        if not (morale and weapon and has_plain_skill(self.rules, self.rules.prefabs[unit.prefab])):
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
