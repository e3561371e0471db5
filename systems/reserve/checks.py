"""Why a command of reserve would be refused, and the ways to send it."""

from components import Arrange, Expand, Phrase, Sell, View
from systems.economy.queries import places_in_zone
from systems.queries.board import in_reserve, is_vacant, tiles_at
from systems.queries.refusals import about_unit, too_dear, why_not_own, wrong_phase
from systems.queries.words import phrase
from systems.reserve.queries import expand_price, reserve_tiles


def why_not_expand(command: Expand, view: View) -> Phrase | None:
    if reason := _no_reserve(view):
        return reason
    cost = expand_price(view, view.turn.player)
    return phrase("refusal.no_more_slots") if cost is None else too_dear(view, cost)


def why_not_sell(command: Sell, view: View) -> Phrase | None:
    if reason := _no_reserve(view) or why_not_own(view, command.unit):
        return reason
    is_last = "destroy_army" in view.ruleset.victory and len(view.army(view.turn.player)) == 1
    return phrase("refusal.last_unit") if is_last else None


def why_not_arrange(command: Arrange, view: View) -> Phrase | None:
    if reason := _no_reserve(view) or why_not_own(view, command.unit):
        return reason
    if not in_reserve(view, command.unit) or command.to not in reserve_tiles(view, view.turn.player):
        return phrase("refusal.arrange_outside")
    unit, other = view.occupants[command.unit], view.occupants.get(command.to)
    if command.to == unit.tile:
        return phrase("refusal.already_there")
    if other and (reason := why_not_own(view, command.to)):
        return reason
    if other.tiles == tiles_at(unit, command.to) if other else len(unit.tiles) == 1:
        return None
    fits = command.to in places_in_zone(view, unit) and is_vacant(view, unit, command.to)
    return None if fits else about_unit(view, unit, "refusal.does_not_fit")


def _no_reserve(view: View) -> Phrase | None:
    return wrong_phase(view, "buy") if view.ruleset.reserve else phrase("refusal.no_reserve")


def sales(view: View) -> list[Sell]:
    return [Sell(unit.tile) for unit in view.army(view.turn.player)] if view.ruleset.reserve else []


def arrangements(view: View) -> list[Arrange]:
    army, places = view.army(view.turn.player), reserve_tiles(view, view.turn.player)
    return [Arrange(unit.tile, to) for unit in army if unit.tile in view.zones for to in places]
