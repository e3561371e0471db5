"""Income, prices, where a recruit appears, and what the shop can draw."""

from typing import NamedTuple

from components import (
    MATCH_UID,
    Camp,
    Entity,
    Health,
    Operation,
    Purse,
    Recruit,
    Rules,
    Shop,
    Size,
    Tile,
    View,
)
from systems.flags.queries import flags_held
from systems.queries.board import (
    corners_over,
    distance,
    distance_to,
    has_room,
    is_dug_in,
    is_vacant,
    tiles_at,
)
from systems.queries.grid import neighbours
from systems.queries.lasting import has_abilities
from systems.queries.making import make
from systems.queries.memo import per_rules, reading
from systems.queries.modifiers import changed, player_changes, traits_of
from systems.queries.terms import terms_of


class Income(NamedTuple):
    base: int = 0
    flags: int = 0
    interest: int = 0
    trenches: int = 0


def depth(view: View, player: int, tile: Tile) -> int:
    return abs(tile[0] - view.players[player][Camp].home_column)


def income(view: View, player: int) -> int:
    """What the player's next paying turn would bring as things stand."""
    return sum(income_parts(view, player))


def income_parts(view: View, player: int) -> Income:
    """Gold that fog hides counts as none."""
    rules = view.ruleset.income
    if rules is None:
        return Income()
    gold, changes = (view.players[player].get(Purse) or Purse(0)).gold, player_changes(view, player)
    posts = [unit.tile for unit in view.army(player) if is_dug_in(view, unit)]
    columns = sum(depth(view, player, tile) for tile in posts)
    by_depth = columns * (rules.base + gold) * rules.depth_per_mille // 1000
    by_distance = _at_most(sum(trench_pay(view, player, tile) for tile in posts), rules.max_from_trenches)
    parts = Income(
        changed(changes, "income", rules.base),
        rules.per_flag * flags_held(view, player),
        _at_most(gold * rules.interest // 100, rules.max_interest),
        changed(changes, "trench_income", by_depth + by_distance) if posts else 0,
    )
    percent, operation = terms_of(view).handicap(player), view.entities[MATCH_UID].get(Operation)
    if operation and player < len(operation.income):
        percent = percent * operation.income[player] // 100
    return parts if percent == 100 else Income(*(gold * percent // 100 for gold in parts))


def trench_pay(view: View, player: int, tile: Tile) -> int:
    """What a trench here pays for its distance from the HQ, before the cap on all and before bonuses."""
    rules = view.ruleset.income
    if rules is None or not rules.per_distance:
        return 0
    return _at_most(rules.per_distance * distance_to(tile, view.hqs[player]), rules.max_per_trench)


def price(view: View, prefab: str) -> int:
    """What it costs the player whose turn it is."""
    if not has_abilities(view.rules):
        return _list_prices(view.rules)[prefab]
    unit = view.rules.prefabs[prefab]
    return changed(player_changes(view, view.turn.player, traits_of(unit)), "price", unit[Recruit].cost)


@per_rules
def _list_prices(rules: Rules) -> dict[str, int]:
    return {id: recruit.cost for id, prefab in rules.prefabs.items() if (recruit := prefab.get(Recruit))}


def worth(unit: Entity) -> int:
    recruit = unit.parts.get(Recruit)
    return recruit.cost if recruit else 0


def army_value(view: View, player: int) -> int:
    return sum(worth(unit) for unit in view.army(player))


def hq_health(view: View, player: int) -> int:
    return view.hqs[player][Health].current


def spawn_tile(view: View, player: int, prefab: str | None = None) -> Tile | None:
    """Where a recruit appears. One that is too big for the spawn zone appears on the field beside it."""
    spawn = view.players[player][Camp].spawn
    if prefab is None or view.rules.prefabs[prefab].get(Size) is None:
        return next((tile for tile in spawn if tile not in view.occupants), None)
    unit = make(view.rules, prefab, -1, (0, 0), player)
    if inside := places_in_zone(view, unit):
        return next((corner for corner in inside if is_vacant(view, unit, corner)), None)
    beside = corners_over(unit, (near for tile in spawn for near in neighbours(tile)))
    return min(
        (corner for corner in beside if has_room(view, unit, corner)),
        key=lambda corner: (sum(distance(tile, spawn[0]) for tile in tiles_at(unit, corner)), corner),
        default=None,
    )


def places_in_zone(view: View, unit: Entity) -> list[Tile]:
    """Where the unit's corner can be in its spawn zone, whoever is there now, in the order of filling."""
    spawn, hq = view.players[unit.player][Camp].spawn, view.hqs[unit.player].tiles
    order = {tile: index for index, tile in enumerate(spawn) if tile not in hq}
    fitting = (corner for corner in order if all(tile in order for tile in tiles_at(unit, corner)))
    return sorted(fitting, key=lambda corner: sorted(order[tile] for tile in tiles_at(unit, corner)))


def _at_most(amount: int, cap: int | None) -> int:
    return amount if cap is None else min(amount, cap)


def tier_odds(view: View, player: int) -> dict[int, int]:
    """The weight of each tier in this turn, without those that have no unit. Empty if there are no tiers."""
    rules, value = view.ruleset.shop, (view.players[player].get(Shop) or Shop()).army_value
    reached = [row.odds for row in rules.tiers if row.from_value <= value] if rules else []
    odds = enumerate(reached[-1] if reached else (), 1)
    return {tier: weight for tier, weight in odds if _usual_stock(view, player, tier)}


def stock(view: View, player: int, tier: int | None = None) -> dict[str, int]:
    """The weights of the player's roster, or of one tier of it."""
    usual = _usual_stock(view, player, tier)
    if not has_abilities(view.rules):
        return usual
    prefabs = view.rules.prefabs
    return {
        id: max(1, changed(player_changes(view, player, traits_of(prefabs[id])), "odds", weight))
        for id, weight in usual.items()
    }


@reading(Rules)
def _usual_stock(view: View, player: int, tier: int | None) -> dict[str, int]:
    recruits = {unit: view.rules.prefabs[unit][Recruit] for unit in view.rules.rosters[player]}
    return {unit: recruit.weight for unit, recruit in recruits.items() if tier in (None, recruit.tier)}
