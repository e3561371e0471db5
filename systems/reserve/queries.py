"""Field slots, and what a sale brings."""

from components import Camp, Entity, Headquarters, Slots, Tile, View
from systems.economy.queries import worth
from systems.queries.board import field_army, in_reserve
from systems.queries.modifiers import changed, player_changes


def slots_bought(view: View, player: int) -> int:
    return (view.players[player].get(Slots) or Slots()).bought


def field_slots(view: View, player: int) -> int:
    rules = view.ruleset.reserve
    if rules is None:
        return view.ruleset.economy.max_units
    return changed(player_changes(view, player), "slots", rules.slots + slots_bought(view, player))


def free_slots(view: View, player: int) -> int:
    return field_slots(view, player) - len(field_army(view, player))


def expand_price(view: View, player: int) -> int | None:
    """The price of one more slot, or `None` if there is none to buy."""
    rules, bought = view.ruleset.reserve, slots_bought(view, player)
    if rules is None or rules.slots + bought >= rules.max_slots:
        return None
    return rules.expand_cost + rules.expand_step * bought


def sell_price(view: View, unit: Entity) -> int:
    rules = view.ruleset.reserve
    if rules is None:
        return 0
    return (
        worth(unit) * (rules.sale_percent if in_reserve(view, unit.tile) else rules.field_sale_percent) // 100
    )


def reserve_tiles(view: View, player: int) -> list[Tile]:
    """Where the player's reserve can be arranged, sorted."""
    spawn = view.players[player][Camp].spawn if view.ruleset.reserve else ()
    return sorted(tile for tile in spawn if Headquarters not in view.occupants.get(tile, ()))
