"""Income, prices, where a recruit appears, and what the shop can draw."""

from typing import NamedTuple

from components import MATCH_UID, Camp, Entity, Health, Operation, Purse, Recruit, Shop, Tile, View
from systems.flags.queries import flags_held
from systems.queries.board import distance_to, is_dug_in
from systems.queries.modifiers import changed, player_changes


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
    operation = view.entities[MATCH_UID].get(Operation)
    if operation and player < len(operation.income):
        return Income(*(gold * operation.income[player] // 100 for gold in parts))
    return parts


def trench_pay(view: View, player: int, tile: Tile) -> int:
    """What a trench here pays for its distance from the HQ, before the cap on all and before bonuses."""
    rules = view.ruleset.income
    if rules is None or not rules.per_distance:
        return 0
    return _at_most(rules.per_distance * distance_to(tile, view.hqs[player]), rules.max_per_trench)


def price(view: View, prefab: str) -> int:
    return view.rules.prefabs[prefab][Recruit].cost


def worth(unit: Entity) -> int:
    recruit = unit.get(Recruit)
    return recruit.cost if recruit else 0


def army_value(view: View, player: int) -> int:
    return sum(worth(unit) for unit in view.army(player))


def hq_health(view: View, player: int) -> int:
    return view.hqs[player][Health].current


def spawn_tile(view: View, player: int) -> Tile | None:
    return next((tile for tile in view.players[player][Camp].spawn if tile not in view.occupants), None)


def _at_most(amount: int, cap: int | None) -> int:
    return amount if cap is None else min(amount, cap)


def tier_odds(view: View, player: int) -> dict[int, int]:
    """The weight of each tier in this turn, without those that have no unit. Empty if there are no tiers."""
    rules, value = view.ruleset.shop, (view.players[player].get(Shop) or Shop()).army_value
    reached = [row.odds for row in rules.tiers if row.from_value <= value] if rules else []
    stocked = {view.rules.prefabs[unit][Recruit].tier for unit in view.rules.rosters[player]}
    return {tier: odds for tier, odds in enumerate(reached[-1] if reached else (), 1) if tier in stocked}


def stock(view: View, player: int, tier: int | None = None) -> dict[str, int]:
    """The weights of the player's roster, or of one tier of it."""
    recruits = {unit: view.rules.prefabs[unit][Recruit] for unit in view.rules.rosters[player]}
    return {unit: recruit.weight for unit, recruit in recruits.items() if tier in (None, recruit.tier)}
