"""What a sparring partner thinks of a unit, in points. The shop's typical unit is worth `TYPICAL`."""

from math import isqrt
from statistics import median_low

from components import Armour, Entity, Harm, Health, Mobility, Morale, Recruit, Rules, Skill, View, Weapon
from systems.combat.queries import can_fire, weapon_rules
from systems.queries.making import make
from systems.queries.memo import per_rules

TYPICAL = 1000
LAST_HP = 33
"""The percentage of a unit's worth that it keeps until it dies, as the wounded hit just as hard."""


class Scales:
    """Weighs the units of one match. Get it from `scales_for`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[str, int, int], int] = {}
        sold = sorted({id for roster in rules.rosters for id in roster})
        self.recruits = {id: make(rules, id, 0, (0, 0)) for id in sold}
        armed = [unit for unit in self.recruits.values() if is_armed(unit)]
        self._damage = max(1, median_low([unit[Weapon].damage for unit in armed] or [50]))
        self._typical = max(1, median_low([self._power(unit) for unit in armed] or [TYPICAL]))
        self.price = max(1, median_low([unit[Recruit].cost for unit in armed] or [100]))
        """That of the typical unit."""

    def fresh(self, unit: Entity) -> int:
        """With all its HP."""
        key = unit.prefab, unit[Health].max, unit[Weapon].damage if Weapon in unit else 0
        if key not in self._known:
            self._known[key] = max(1, self._power(unit) * TYPICAL // self._typical)
        return self._known[key]

    def worth(self, unit: Entity) -> int:
        """With the HP that it has."""
        health = unit[Health]
        return self.fresh(unit) * (LAST_HP + (100 - LAST_HP) * health.current // health.max) // 100

    def _power(self, unit: Entity) -> int:
        """The root of HP times firepower, so that the worths of an army add up."""
        if not is_armed(unit):
            return isqrt(100 * unit[Health].max)
        weapon, armour = unit[Weapon], unit[Armour].amount if Armour in unit else 0
        skill = own_skill(self._rules, unit)
        # A skill is ready for about one shot in three.
        fire = weapon.damage * (200 + skill_percent(skill) + (30 * min(skill.size, 1) if skill else 0))
        firing = getattr(self._rules.ruleset.combat, weapon.kind)
        legs = unit[Mobility].range if Mobility in unit and firing.fires_after_moving else 0
        reach = 6 + 3 * min(weapon.range, 12) + min(legs, 8)
        fire = fire * reach * (400 - firing.cover) // 10_000
        return isqrt(unit[Health].max * fire * (self._damage + armour) // self._damage)


scales_for = per_rules(Scales)


def is_armed(unit: Entity) -> bool:
    return can_fire(unit) and unit[Weapon].damage > 0


def is_of_use(view: View, unit: Entity) -> bool:
    """Whether it is armed, and need not stay in a reserve, from where it could not fire."""
    return is_armed(unit) and (Mobility in unit or not view.ruleset.reserve)


def is_gun(view: View, unit: Entity) -> bool:
    """Whether it cannot fire after a move."""
    return is_armed(unit) and not weapon_rules(view, unit[Weapon]).fires_after_moving


def own_skill(rules: Rules, unit: Entity) -> Skill | None:
    """The skill for which the unit gathers morale."""
    return rules.prefabs[unit[Morale].skill][Skill] if rules.ruleset.morale and Morale in unit else None


def skill_percent(skill: Skill | None) -> int:
    """The damage of a unit's hardest hit, with this skill or without it, in percent of a plain shot."""
    effects = skill.effects if skill else ()
    return max(100, sum(effect.percent * effect.hits for effect in effects if isinstance(effect, Harm)))
