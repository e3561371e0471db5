"""Lasting growth: levels, stars, and doctrines that harden."""

from dataclasses import replace

from components import Entity, Hardening, Health, Prefab, Rank, Ruleset, Stars, View, Weapon
from systems.hooks import STAR_RULES, StarRules
from systems.queries.sides import has_enemy_within


def stars_of(unit: Entity) -> int:
    return unit[Stars].count if Stars in unit else 1


def star_rules(ruleset: Ruleset) -> StarRules | None:
    return next(iter(STAR_RULES(ruleset)), None)


def most_stars(ruleset: Ruleset) -> int:
    return rules.max_stars if (rules := star_rules(ruleset)) else 1


def level_of(unit: Entity) -> int:
    return unit[Rank].level if Rank in unit else 1


def promoted(ruleset: Ruleset, unit: Entity) -> Entity:
    """The unit one level up, or the very same one if it can rise no further."""
    rank = unit.get(Rank)
    if rank is None or rank.level > len(ruleset.promotions):
        return unit
    percent = 100 + ruleset.promotions[rank.level - 1]
    return _grown(unit.having(Rank(rank.level + 1)), percent, percent)


def starred(ruleset: Ruleset, unit: Entity) -> Entity:
    rules = star_rules(ruleset)
    if rules is None:
        return unit
    return _grown(unit.having(Stars(stars_of(unit) + 1)), rules.health_percent, rules.damage_percent)


def hardened(unit: Entity, doctrine: Prefab) -> Entity:
    hardening = doctrine.get(Hardening)
    return _grown(unit, 100 + hardening.percent, 100) if hardening else unit


def _grown(unit: Entity, health_percent: int, damage_percent: int) -> Entity:
    health, weapon = unit[Health], unit.get(Weapon)
    grown = unit.having(Health(health.max * health_percent // 100, health.current * health_percent // 100))
    return grown.having(replace(weapon, damage=weapon.damage * damage_percent // 100)) if weapon else grown


def is_too_busy_to_merge(view: View, unit: Entity) -> bool:
    """Whether it is on the field, and the ruleset allows no merge so near to an enemy."""
    rules = star_rules(view.ruleset)
    reach = rules.blocked_within if rules and unit.tile not in view.zones else 0
    return reach > 0 and has_enemy_within(view, unit, reach)
