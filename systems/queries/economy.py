"""Income, prices, and where a recruit appears."""

from components import Camp, Entity, Health, Purse, Recruit, Tile, View


def depth(view: View, player: int, tile: Tile) -> int:
    return abs(tile[0] - view.players[player][Camp].home_column)


def income(view: View, player: int) -> int:
    """What the player's next paying turn would bring as things stand."""
    rules = view.ruleset.income
    if rules is None:
        return 0
    dug_in = sum(depth(view, player, unit.tile) for unit in view.army(player) if unit.tile in view.trenches)
    gold = view.players[player][Purse].gold
    return rules.base + dug_in * (rules.base + gold) * rules.depth_per_mille // 1000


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
