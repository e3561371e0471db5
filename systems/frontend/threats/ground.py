"""How hard the enemy could hit on each tile of the board."""

from collections import Counter
from statistics import median

from components import Entity, Headquarters, Health, Tile, View
from systems.combat.queries import can_reach, damage
from systems.frontend.dangers import endangered_by
from systems.frontend.threats.amounts import further_reach, threats_at, total
from systems.movement.queries import destinations
from systems.queries.memo import per_view
from systems.queries.sides import are_enemies
from systems.queries.turns import has_left

GRADES = 25, 50, 100
"""The percent of a unit's HP from which a tile is of the second, third and fourth grade."""


def grade(amount: int, hp: int) -> int:
    return sum(100 * amount >= share * hp for share in GRADES)


def usual_hp(view: View, player: int) -> int:
    """What the grades go by while no unit is selected."""
    return int(median([unit[Health].current for unit in view.army(player)] or [100]))


@per_view
def reach_of(view: View, enemy: Entity, victim: Entity | None) -> dict[Tile, int]:
    """Roughly what it would deal on each tile that it could hit: with cover, but no bonus of a place."""
    if Headquarters in enemy:
        return dict.fromkeys(endangered_by(view, enemy) if enemy[Health].current else (), 1)
    if victim and not can_reach(view, enemy, victim):
        return {}
    tiles = endangered_by(view, enemy) | further_reach(view, enemy)
    return {tile: damage(view, enemy, tile, victim) for tile in tiles}


@per_view
def all_reach(view: View, player: int, victim: Entity | None) -> dict[Tile, int]:
    """The same for all enemies together. Where the victim could go in this turn, it is the full account."""
    amounts: Counter[Tile] = Counter()
    for enemy in (*view.units, *view.hqs.values()):
        amounts.update(reach_of(view, enemy, victim) if are_enemies(view, player, enemy.owner) else {})
    exact = exact_amounts(view, victim) if victim else {}
    return {tile: amount for tile, amount in (dict(amounts) | exact).items() if amount}


@per_view
def exact_amounts(view: View, unit: Entity) -> dict[Tile, int]:
    stops = destinations(view, unit) if has_left(view, unit, "move") else ()
    return {tile: total(threats_at(view, unit, tile)) for tile in (unit.tile, *stops)}
