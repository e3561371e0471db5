"""An offer's price in its parts, and the unit as it would arrive."""

from components import Camp, Doctrines, Entity, Recruit, View
from systems.economy.queries import price, spawn_tile
from systems.hooks import BONUSES
from systems.queries.breakdown import Breakdown, starting
from systems.queries.making import make
from systems.queries.memo import per_view
from systems.queries.words import phrase

UNBOUGHT = -1
"""The uid of a unit that is only on offer."""


@per_view
def arrival(view: View, prefab: str) -> tuple[View, Entity]:
    """The position if the player on turn had one more of these, and that unit."""
    player = view.turn.player
    seat = view.players[player]
    tile = spawn_tile(view, player, prefab) or seat[Camp].spawn[0]
    adopted = (seat.get(Doctrines) or Doctrines()).adopted
    unit = make(view.rules, prefab, UNBOUGHT, tile, player, doctrines=adopted)
    return view.having(unit), unit


def price_parts(view: View, prefab: str) -> Breakdown:
    listed = starting("price", phrase("part.list_price"), view.rules.prefabs[prefab][Recruit].cost)
    _, unit = arrival(view, prefab)
    return listed.granted(view, unit, BONUSES(view, unit.player), "price").to(price(view, prefab))
