"""What a unit could hit in its next turn."""

from functools import lru_cache, partial, reduce
from operator import or_

from components import ActionPoints, Board, Entity, Tile, Unsettled, View, Weapon
from systems.combat.queries import can_fire, can_fire_from, can_reach, weapon_rules
from systems.movement.queries import affordable_move, destination_bits
from systems.queries.bits import Bits, Frame, bits_of, frame_of
from systems.queries.board import all_tiles, distance, tiles_at, tiles_under
from systems.queries.memo import per_view, reading
from systems.queries.modifiers import stats
from systems.queries.sight import field_of_fire, wall_bits
from systems.queries.turns import has_phase

AT_ONCE = 16
"""Origins that are looked from before it is asked whether looking back from the targets is less work."""


@lru_cache(maxsize=256)
def keeping_a_shot(unit: Entity) -> Entity:
    """A unit that `can_fire`, at the start of its next turn, with the points for a shot set aside."""
    return unit.without(Unsettled).having(ActionPoints(unit[ActionPoints].max - unit[Weapon].ap))


def can_move_and_fire(view: View, unit: Entity) -> bool:
    return has_phase(view.ruleset, "move") and weapon_rules(view, unit[Weapon]).fires_after_moving


def firing_positions(view: View, unit: Entity) -> list[Tile]:
    """Where the unit could stand in its next turn and still attack."""
    frame, origins = frame_of(view), _firing_bits(view, unit)
    return sorted(frame.tiles(origins), key=lambda tile: tile != unit.tile)


def _firing_bits(view: View, unit: Entity) -> Bits:
    if not can_fire(unit) or not has_phase(view.ruleset, "attack"):
        return 0
    rested = keeping_a_shot(unit)
    here = frame_of(view).bit(unit.tile) if can_fire_from(view, rested, unit.tile) else 0
    return here | (destination_bits(view, rested) if can_move_and_fire(view, unit) else 0)


@per_view
def striking_distance(view: View, unit: Entity) -> int:
    """How far from its tile the unit could hit in its next turn, if nothing were in its way."""
    if not can_fire(unit):
        return 0
    numbers = stats(view, unit)
    reach = numbers.range + (distance(unit.tile, unit.tiles[-1]) if len(unit.tiles) > 1 else 0)
    if not can_move_and_fire(view, unit):
        return reach
    return reach + affordable_move(view.ruleset, unit, numbers.movement, kept=unit.parts[Weapon].ap)


def threatened_tiles(view: View, unit: Entity, victim: Entity | None = None) -> set[Tile]:
    """Where it could hit this victim, or anyone. It counts on a spotter, as one may yet come."""
    if victim and not can_reach(view, unit, victim):
        return set()
    return set(frame_of(view).tiles(threatened_bits(view, unit)))


@per_view
def threatened_bits(view: View, unit: Entity) -> Bits:
    """The same for any victim, as bits."""
    if not (origins := _firing_bits(view, unit)):
        return 0
    frame, (_, reach, nearest, *_) = frame_of(view), stats(view, unit)
    walls = wall_bits(view) if weapon_rules(view, unit[Weapon]).needs_line else 0
    if len(unit.tiles) == 1:
        return _covered(frame, walls, origins, nearest, reach) & _board(view)
    if not nearest:
        return _covered(frame, walls, frame.bits(tiles_under(unit, frame.tiles(origins))), 0, reach) & _board(
            view
        )
    found = 0
    for corner in frame.tiles(origins):
        own = frame.bits(tiles_at(unit, corner))
        found |= _covered(frame, walls, own, 0, reach) & ~frame.around(own, nearest - 1)
    return found & _board(view)


def _covered(frame: Frame, walls: Bits, origins: Bits, nearest: int, reach: int) -> Bits:
    """The tiles that are in range of one of the origins, and have a clear line to it."""
    in_reach = frame.around(origins, reach)
    if not nearest and not walls & in_reach:
        return in_reach
    around = partial(field_of_fire, frame, walls, nearest, reach)
    found, waiting, most = 0, frame.tiles(origins), in_reach.bit_count()
    while waiting and len(waiting) + found.bit_count() <= most:
        found, waiting = reduce(or_, map(around, waiting[:AT_ONCE]), found), waiting[AT_ONCE:]
    # Fewer tiles are in doubt than origins are left, and a line is the same both ways.
    doubtful = frame.tiles(in_reach & ~found) if waiting else ()
    return found | frame.bits(tile for tile in doubtful if around(tile) & origins)


@reading(Board)
def _board(view: View) -> Bits:
    return bits_of(frame_of(view), all_tiles(view))
