"""Why a command of movement would be refused, and the ways to send it."""

from collections.abc import Iterator

from components import Dig, Entity, Mobility, Move, Phrase, Spade, Tile, View
from systems.movement.queries import destinations, lacks_slot, longest_move, move_cost, moves_of, shortcuts
from systems.queries.board import can_stand, distance, fits_trench, is_vacant, on_field, terrain_at, tiles_at
from systems.queries.grid import grid, is_ordinary
from systems.queries.refusals import about_unit, too_few_points, why_forbidden, why_not_act, wrong_phase
from systems.queries.words import phrase
from systems.reserve.queries import field_slots


def why_not_move(command: Move, view: View) -> Phrase | None:
    if reason := wrong_phase(view, "move") or why_not_act(view, command.unit, "move"):
        return reason
    unit, to = view.occupants[command.unit], command.to
    if Mobility not in unit:
        return about_unit(view, unit, "refusal.cannot_move")
    if reason := why_forbidden(view, unit, "move"):
        return reason
    if terrain_at(view.board, to) is None:
        return phrase("refusal.off_board", x=to[0], y=to[1])
    if not can_stand(view, unit, to):
        return _why_not_there(view, unit, to)
    if to == unit.tile or not is_vacant(view, unit, to):
        return phrase("refusal.occupied")
    if lacks_slot(view, unit):
        return phrase("refusal.no_slot", slots=field_slots(view, unit.player))
    if to in shortcuts(view, unit):
        return too_few_points(view, unit, move_cost(view, unit, to))
    tiles, reach = distance(unit.tile, to), longest_move(view, unit)
    if tiles > reach:
        return about_unit(view, unit, "refusal.too_far", distance=tiles, reach=reach)
    if moves_of(view, unit).cost_to(to) is None:
        return about_unit(view, unit, "refusal.no_path", reach=reach)
    return too_few_points(view, unit, move_cost(view, unit, to))


def _why_not_there(view: View, unit: Entity, to: Tile) -> Phrase:
    if not view.zones.isdisjoint(tiles_at(unit, to)):
        return phrase("refusal.into_zone")
    if is_ordinary(unit):
        return phrase("refusal.impassable")
    return about_unit(view, unit, "refusal.does_not_fit" if len(unit.tiles) > 1 else "refusal.closed_ground")


def moves(view: View, unit: Entity) -> Iterator[Move]:
    return (Move(unit.tile, to) for to in destinations(view, unit))


def why_not_dig(command: Dig, view: View) -> Phrase | None:
    if view.ruleset.trench is None:
        return phrase("refusal.no_trenches")
    if view.turn.phase == "buy":
        return phrase("refusal.dig_in_buy")
    return why_not_act(view, command.unit) or why_not_dig_at(view, view.occupants[command.unit], command.unit)


def why_not_dig_at(view: View, unit: Entity, tile: Tile, spent: int = 0) -> Phrase | None:
    """The reason why the unit could not dig on this tile, having spent these points to get there."""
    if Spade not in unit or not fits_trench(view, unit):
        return about_unit(view, unit, "refusal.cannot_dig")
    if not on_field(view, tile):
        return phrase("refusal.dig_in_zone" if tile in view.zones else "refusal.hard_ground")
    if tile in view.trenches:
        return phrase("refusal.already_dug")
    if not grid(view).ground[tile].diggable:
        return phrase("refusal.hard_ground")
    return why_forbidden(view, unit, "dig") or too_few_points(view, unit, spent + unit[Spade].ap)
