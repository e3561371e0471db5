"""Field slots, and what a sale brings."""

from components import Camp, Entity, Headquarters, Tile, View
from systems.economy.queries import worth
from systems.queries.board import in_reserve
from systems.queries.slots import field_slots as field_slots
from systems.queries.slots import free_slots as free_slots
from systems.queries.slots import slots_bought as slots_bought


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
