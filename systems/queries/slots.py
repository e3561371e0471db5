"""How many units a player may have on the field."""

from components import Slots, View
from systems.queries.board import field_army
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
