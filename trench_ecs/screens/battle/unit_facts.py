"""All the numbers of a unit on the board, and the rules that bind it."""

from components import Entity, View, Weapon
from systems.combat.breakdown import cover_parts
from systems.hooks import CAUTIONS, Caution
from systems.queries.board import is_unit
from systems.queries.breakdown import Breakdown, unit_numbers
from systems.queries.memo import per_view
from systems.queries.sides import knows_side
from systems.reserve.breakdown import sale_parts

LOUDEST_FIRST = "alert", "chance", "limit", "fact", "aside"


@per_view
def numbers_of(view: View, thing: Entity) -> dict[str, Breakdown]:
    """By name. What a sale would bring is told only to the side that could sell."""
    found = unit_numbers(view, thing)
    if is_unit(thing):
        found.append(cover_parts(view, thing.tile, thing))
        if view.ruleset.reserve and thing.owner == view.turn.player and knows_side(view, thing.player):
            found.append(sale_parts(view, thing))
    return {number.name: number for number in found}


@per_view
def cautions_of(view: View, thing: Entity) -> list[Caution]:
    return sorted(CAUTIONS(view, thing), key=lambda one: LOUDEST_FIRST.index(one.weight))


def shown_as(unit: Entity, number: Breakdown) -> str:
    """A number as a card has it."""
    if number.name == "range" and (least := unit[Weapon].min_range) > 1:
        return f"{least}–{number.total}"
    return f"{number.total}%" if number.name == "cover" else str(number.total)
