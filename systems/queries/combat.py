"""What a unit can hit, how hard, and what a kill makes of it."""

from dataclasses import replace

from components import Entity, Headquarters, Health, Rank, Ruleset, Tile, Trench, View, Weapon
from systems.queries.board import distance


def is_sheltered(view: View, target: Entity) -> bool:
    """Whether it is a unit in a spawn zone, where nothing can hit it."""
    return Headquarters not in target and target.tile in view.zones


def can_be_hit(view: View, attacker: Entity, target: Entity) -> bool:
    return target.owner != attacker.owner and target[Health].current > 0 and not is_sheltered(view, target)


def in_range(weapon: Weapon, origin: Tile, tile: Tile) -> bool:
    return distance(origin, tile) <= weapon.range


def targets(view: View, unit: Entity, origin: Tile | None = None) -> list[Tile]:
    """The tiles that the unit could attack from where it stands, or from `origin`, sorted."""
    weapon = unit.get(Weapon)
    if weapon is None:
        return []
    origin = origin or unit.tile
    return sorted(
        tile
        for tile, target in view.occupants.items()
        if in_range(weapon, origin, tile) and can_be_hit(view, unit, target)
    )


def damage(view: View, attacker: Entity, target: Tile) -> int:
    """What a hit on this tile deals, after cover."""
    trench = view.trenches.get(target)
    cover = trench[Trench].cover if trench else 0
    return attacker[Weapon].damage * (100 - cover) // 100


def promoted(ruleset: Ruleset, unit: Entity) -> Entity:
    """The unit one level up, or the very same one if it can rise no further."""
    rank = unit.get(Rank)
    if rank is None or rank.level > len(ruleset.promotions):
        return unit
    percent = 100 + ruleset.promotions[rank.level - 1]
    health = unit[Health]
    grown = unit.having(
        Rank(rank.level + 1), Health(health.max * percent // 100, health.current * percent // 100)
    )
    weapon = unit.get(Weapon)
    return grown.having(replace(weapon, damage=weapon.damage * percent // 100)) if weapon else grown
