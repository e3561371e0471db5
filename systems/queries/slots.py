"""How many units a player may have on the field."""

from components import Carried, Health, Slots, View
from systems.queries.board import field_army
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import changed, player_changes

MOST_UNITS = 400


def slots_bought(view: View, player: int) -> int:
    return (view.players[player].get(Slots) or Slots()).bought


def field_slots(view: View, player: int) -> int:
    rules = view.ruleset.reserve
    if rules is None:
        return view.ruleset.economy.max_units
    return changed(player_changes(view, player), "slots", rules.slots + slots_bought(view, player))


def used_slots(view: View, player: int) -> int:
    """A passenger keeps its slot, so that it can always get off."""
    riders = view.holding(Carried) if has_abilities(view.rules) else ()
    return len(field_army(view, player)) + sum(rider.owner == player for rider in riders)


def free_slots(view: View, player: int) -> int:
    return field_slots(view, player) - used_slots(view, player)


def is_crowded(view: View) -> bool:
    """Whether the match has so many units that no effect brings another, whatever the ruleset allows."""
    return len(view.holding(Health)) - len(view.hqs) >= MOST_UNITS
