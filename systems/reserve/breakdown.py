"""What a sale brings, in its parts."""

from components import Entity, Recruit, View
from systems.economy.queries import worth
from systems.queries.board import in_reserve
from systems.queries.breakdown import Breakdown, starting
from systems.queries.growth import stars_of
from systems.queries.words import phrase
from systems.reserve.queries import sell_price


def sale_parts(view: View, unit: Entity) -> Breakdown:
    rules, recruit = view.ruleset.reserve, view.rules.prefabs[unit.prefab].get(Recruit)
    assert rules
    found = starting("sale", phrase("part.list_price"), recruit.cost if recruit else 0)
    found = found.to(worth(unit), phrase("part.merged" if stars_of(unit) > 1 else "part.paid"), lasting=True)
    if in_reserve(view, unit.tile):
        return found.to(sell_price(view, unit), phrase("part.sold_in_reserve", percent=rules.sale_percent))
    return found.to(sell_price(view, unit), phrase("part.sold_on_field", percent=rules.field_sale_percent))
