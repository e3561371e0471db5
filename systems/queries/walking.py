"""The cheapest paths over the terrain."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from components import (
    Board,
    Camp,
    Entity,
    Headquarters,
    Identity,
    Owner,
    Position,
    Rules,
    Size,
    Tile,
    Trench,
    View,
)
from components.view import depends_on
from systems.queries.bits import Bits, Frame, bits_of, frame_of
from systems.queries.board import corners_over, has_room, tiles_within
from systems.queries.grid import Grid, grid, grid_for, is_ordinary, movement_type
from systems.queries.memo import IdentityKey, per_view, reading
from systems.queries.searching import Going, Walks, search
from systems.queries.sides import allies


@per_view
def walks(view: View, player: int, start: Tile, movement: int) -> Walks:
    """Where an ordinary unit of this player can get to. It passes friends, and enters no spawn zone."""
    going = _going(view, player)
    if view.ruleset.terrain:
        return _walks_over(grid(view), going, start, movement)
    return search(going, going.frame.bit(start), movement)


def walks_of(view: View, unit: Entity, start: Tile, movement: int) -> Walks:
    """Like `walks`, by this unit's size and movement type. The tiles are those of its top left corner."""
    if is_ordinary(unit):
        return walks(view, unit.player, start, movement)
    return _own_walks(view, unit, start, movement)


@per_view
def _going(view: View, player: int) -> Going:
    frame, steps, home, field = _empty_going(view, player)
    side, taken, barred = allies(view, player), 0, 0
    for owner, tiles in _taken(view).items():
        taken |= tiles
        barred |= 0 if owner in side else tiles
    if view.ruleset.terrain:
        steps = _hindered(view, steps, barred, trenches=True)
    return Going(frame, steps, home, field & ~taken)


@reading(Board, Rules, Camp)
def _empty_going(view: View, player: int) -> Going:
    """For an ordinary unit, if there were neither units nor trenches."""
    frame = frame_of(view)
    steps, stops = _footing(frame, IdentityKey(grid(view)))
    zones, home = bits_of(frame, view.zones), bits_of(frame, view.players[player][Camp].zone)
    if not view.ruleset.terrain:
        return Going(frame, {1: frame.whole}, 0, stops & ~zones)
    return Going(
        frame, {cost: tiles & (home | ~zones) for cost, tiles in steps.items()}, home, stops & ~zones
    )


@reading(Board, Identity, Owner, Position, Size)
def _taken(view: View) -> dict[int | None, Bits]:
    """The tiles of the units, by owner. Those of the HQs, which nobody passes, are under `None`."""
    bit, taken = frame_of(view).bit, defaultdict[int | None, Bits](int)
    for tile, there in view.occupants.items():
        taken[None if Headquarters in there.parts else there.owner] |= bit(tile)
    return taken


@per_view
def _own_walks(view: View, unit: Entity, start: Tile, movement: int) -> Walks:
    frame = frame_of(view)
    if not view.ruleset.terrain:
        near = (tile for tile in tiles_within(view.board, start, movement) if tile != start)
        free = frame.bits(tile for tile in near if has_room(view, unit, tile))
        return search(Going(frame, {1: frame.whole}, 0, free), frame.bit(start), movement)
    ground, zone = grid_for(view, unit), view.players[unit.player][Camp].zone
    steps, stops = _footing(frame, IdentityKey(ground))
    home = frame.bits(corners_over(unit, zone))
    taken = corners_over(unit, (tile for tile, there in view.occupants.items() if there.uid != unit.uid))
    barred = _barred(view, unit) | corners_over(unit, view.zones.difference(zone))
    # A big unit spans a trench, and one that flies crosses over it.
    trenches = len(unit.tiles) == 1 and not movement_type(view.rules, unit).flies
    hindered = _hindered(view, steps, frame.bits(barred), trenches)
    return _walks_over(
        ground, Going(frame, hindered, home, stops & ~home & ~frame.bits(taken)), start, movement
    )


def _walks_over(ground: Grid, going: Going, start: Tile, movement: int) -> Walks:
    """None begins on ground that the walker cannot be on, and none ends where it began."""
    first = going.frame.bit(start) if start in ground.numbers else 0
    _, reached, ends = search(going, first, movement)
    return Walks(going, reached, ends & ~first)


@lru_cache(maxsize=64)
def _footing(frame: Frame, ground: IdentityKey[Grid]) -> tuple[dict[int, Bits], Bits]:
    """A grid's tiles by what they cost, and those on which a unit can stop."""
    steps: dict[int, Bits] = defaultdict(int)
    for tile, cost in zip(ground.value.tiles, ground.value.costs, strict=True):
        steps[cost] |= frame.bit(tile)
    return steps, frame.bits(ground.value.ground)


def _hindered(view: View, steps: Mapping[int, Bits], barred: Bits, trenches: bool) -> dict[int, Bits]:
    """The steps without the barred tiles and, if trenches count, with their costs for the terrain's."""
    found = {cost: tiles & ~barred for cost, tiles in steps.items()}
    for cost, dug in _trenches_by_cost(view).items() if trenches else ():
        entered = bits_of(frame_of(view), dug) & sum(found.values())
        found = {other: tiles & ~entered for other, tiles in found.items()}
        found[cost] = found.get(cost, 0) | entered
    return found


@depends_on(Trench)
def _trenches_by_cost(view: View) -> dict[int, frozenset[Tile]]:
    costs = {tile: trench[Trench].move_cost for tile, trench in view.trenches.items()}
    return {cost: frozenset(tile for tile in costs if costs[tile] == cost) for cost in set(costs.values())}


def way(view: View, player: int, start: Tile, to: Tile, movement: int) -> tuple[Tile, ...]:
    """Every tile from `start` to `to`, or nothing if a walk cannot end there."""
    return _trail(view, walks(view, player, start, movement), start, to)


def way_of(view: View, unit: Entity, start: Tile, to: Tile, movement: int) -> tuple[Tile, ...]:
    """Like `way`, by this unit's size and movement type."""
    return _trail(view, walks_of(view, unit, start, movement), start, to)


def _trail(view: View, found: Walks, start: Tile, to: Tile) -> tuple[Tile, ...]:
    if view.ruleset.terrain:
        return found.trail(to)
    return () if found.cost_to(to) is None else path(start, to)


def path(start: Tile, end: Tile) -> tuple[Tile, ...]:
    """The straightest walk through neighbouring tiles, both ends included. Nothing blocks the way."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = abs(dx) + abs(dy)
    tiles = [start]
    for step in range(1, length + 1):
        across = (2 * step * abs(dx) + length) // (2 * length)
        down = step - across
        tiles.append((start[0] + (across if dx > 0 else -across), start[1] + (down if dy > 0 else -down)))
    return tuple(tiles)


def free_part(view: View, unit: Entity, planned: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """How much of a path can be walked in truth. It ends before whatever the planner could not see."""
    walked, crossable = [unit.tile], grid_for(view, unit).numbers
    for tile in planned[1:]:
        if view.ruleset.terrain and (tile not in crossable or _is_barred(view, unit, tile)):
            break
        walked.append(tile)
    while len(walked) > 1 and not has_room(view, unit, walked[-1]):
        walked.pop()
    return tuple(walked)


def _is_barred(view: View, unit: Entity, corner: Tile) -> bool:
    if not is_ordinary(unit):
        return corner in _barred(view, unit)
    there = view.occupants.get(corner)
    return there is not None and _bars(there, allies(view, unit.player))


@per_view
def _barred(view: View, unit: Entity) -> set[Tile]:
    """The places that the unit cannot pass, because of who is there."""
    way, side = movement_type(view.rules, unit), allies(view, unit.player)

    def bars(there: Entity) -> bool:
        return not way.flies and (Headquarters in there if way.passes_enemies else _bars(there, side))

    return corners_over(unit, (tile for tile, there in view.occupants.items() if bars(there)))


def _bars(there: Entity, side: frozenset[int]) -> bool:
    return Headquarters in there or there.owner not in side
