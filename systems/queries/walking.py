"""The cheapest paths over the terrain."""

from collections.abc import Container, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from components import Camp, Entity, Headquarters, Tile, Trench, View
from systems.queries.board import corners_over, distance, has_room, tiles_within
from systems.queries.grid import Grid, grid, grid_for, is_ordinary, movement_type
from systems.queries.memo import per_view
from systems.queries.sides import allies

BLOCKED = 0


class Walks(NamedTuple):
    costs: dict[Tile, int]
    """The movement that it takes to reach each free field tile."""
    before: dict[int, int]
    """For each tile that was reached, the one before it, as the grid's numbers."""


@per_view
def walks(view: View, player: int, start: Tile, movement: int) -> Walks:
    """Where an ordinary unit of this player can get to. It passes friends, and enters no spawn zone."""
    if not view.ruleset.terrain:
        near, ground, zones = tiles_within(view.board, start, movement), grid(view).ground, view.zones
        free = (t for t in near if t in ground and t not in zones and t not in view.occupants)
        return Walks({tile: distance(start, tile) for tile in free}, {})
    costs = _step_costs(view, player)
    return _search(grid(view), costs, costs.home, view.occupants, start, movement)


def walks_of(view: View, unit: Entity, start: Tile, movement: int) -> Walks:
    """Like `walks`, by this unit's size and movement type. The tiles are those of its top left corner."""
    if is_ordinary(unit):
        return walks(view, unit.player, start, movement)
    return _own_walks(view, unit, start, movement)


@per_view
def _own_walks(view: View, unit: Entity, start: Tile, movement: int) -> Walks:
    if not view.ruleset.terrain:
        near = (tile for tile in tiles_within(view.board, start, movement) if tile != start)
        return Walks({tile: distance(start, tile) for tile in near if has_room(view, unit, tile)}, {})
    ground = grid_for(view, unit)
    zone = view.players[unit.player][Camp].zone
    home = {ground.numbers[corner] for corner in corners_over(unit, zone) if corner in ground.numbers}
    taken = corners_over(unit, (tile for tile, there in view.occupants.items() if there.uid != unit.uid))
    taken |= ground.numbers.keys() - ground.ground.keys()
    costs = dict(enumerate(ground.costs))
    # A big unit spans a trench, and one that flies crosses over it.
    if len(unit.tiles) == 1 and not movement_type(view.rules, unit).flies:
        dug = view.trenches.keys() & ground.numbers.keys()
        costs |= {ground.numbers[tile]: view.trenches[tile][Trench].move_cost for tile in dug}
    barred = _barred(view, unit) | corners_over(unit, view.zones.difference(zone))
    costs |= {ground.numbers[corner]: BLOCKED for corner in barred & ground.numbers.keys()}
    return _search(ground, costs, home, taken, start, movement)


def _search(
    ground: Grid, costs: Mapping[int, int], home: set[int], taken: Container[Tile], start: Tile, movement: int
) -> Walks:
    _, numbers, tiles, _, neighbours, _ = ground
    if start not in numbers:
        return Walks({}, {})
    spent, before, queue = {numbers[start]: 0}, {}, [(0, numbers[start])]
    while queue:
        so_far, here = heappop(queue)
        if so_far == movement:
            # No step is free, and the rest of the queue has come as far.
            break
        for there in neighbours[here]:
            # A step costs what its end costs, so the first way to a tile is the cheapest.
            if there in spent or costs[there] == BLOCKED or (there in home and here not in home):
                continue
            if (total := so_far + costs[there]) <= movement:
                spent[there], before[there] = total, here
                heappush(queue, (total, there))
    free = (number for number in sorted(before) if number not in home and tiles[number] not in taken)
    return Walks({tiles[number]: spent[number] for number in free}, before)


def way(view: View, player: int, start: Tile, to: Tile, movement: int) -> tuple[Tile, ...]:
    """Every tile from `start` to `to`, or nothing if a walk cannot end there."""
    return _trail(view, grid(view), walks(view, player, start, movement), start, to)


def way_of(view: View, unit: Entity, start: Tile, to: Tile, movement: int) -> tuple[Tile, ...]:
    """Like `way`, by this unit's size and movement type."""
    return _trail(view, grid_for(view, unit), walks_of(view, unit, start, movement), start, to)


def _trail(view: View, ground: Grid, found: Walks, start: Tile, to: Tile) -> tuple[Tile, ...]:
    if to not in found.costs:
        return ()
    if not view.ruleset.terrain:
        return path(start, to)
    trail = [ground.numbers[to]]
    while trail[-1] in found.before:
        trail.append(found.before[trail[-1]])
    return tuple(ground.tiles[number] for number in reversed(trail))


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


class StepCosts(dict[int, int]):
    """What each tile costs a player to enter, by number. A walk pays only for the tiles that it looks at."""

    def __init__(self, view: View, player: int) -> None:
        # Not the view itself, which holds this: the two would wait for the cycle collector.
        self._grid, self._occupants, self._trenches = grid(view), view.occupants, view.trenches
        self._side, self._zones = allies(view, player), view.zones
        numbers, zone = self._grid.numbers, view.players[player][Camp].zone
        self.home = {numbers[tile] for tile in zone if tile in numbers}

    def __missing__(self, number: int) -> int:
        tile = self._grid.tiles[number]
        there, trench = self._occupants.get(tile), self._trenches.get(tile)
        if (there and _bars(there, self._side)) or (tile in self._zones and number not in self.home):
            self[number] = BLOCKED
        else:
            self[number] = trench[Trench].move_cost if trench else self._grid.costs[number]
        return self[number]


_step_costs = per_view(StepCosts)


def _bars(there: Entity, side: frozenset[int]) -> bool:
    return Headquarters in there or there.owner not in side
