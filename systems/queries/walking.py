"""The cheapest paths over the terrain."""

from heapq import heappop, heappush
from typing import NamedTuple

from components import Camp, Entity, Headquarters, Tile, Trench, View
from systems.queries.board import distance, on_field, tiles_within
from systems.queries.grid import grid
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
    """Where a unit of this player can get to. It passes friends, and never walks into a spawn zone."""
    if not view.ruleset.terrain:
        near = tiles_within(view.board, start, movement)
        return Walks(
            {t: distance(start, t) for t in near if on_field(view, t) and t not in view.occupants}, {}
        )
    _, numbers, tiles, _, neighbours, _ = grid(view)
    if start not in numbers:
        return Walks({}, {})
    costs = _step_costs(view, player)
    home = costs.home
    spent, before, queue = {numbers[start]: 0}, {}, [(0, numbers[start])]
    while queue:
        so_far, here = heappop(queue)
        for there in neighbours[here]:
            # A step costs what its end costs, so the first way to a tile is the cheapest.
            if there in spent or costs[there] == BLOCKED or (there in home and here not in home):
                continue
            if (total := so_far + costs[there]) <= movement:
                spent[there], before[there] = total, here
                heappush(queue, (total, there))
    taken = view.occupants
    free = (number for number in sorted(before) if number not in home and tiles[number] not in taken)
    return Walks({tiles[number]: spent[number] for number in free}, before)


def way(view: View, player: int, start: Tile, to: Tile, movement: int) -> tuple[Tile, ...]:
    """Every tile from `start` to `to`, or nothing if a walk cannot end there."""
    found = walks(view, player, start, movement)
    if to not in found.costs:
        return ()
    if not view.ruleset.terrain:
        return path(start, to)
    trail = [grid(view).numbers[to]]
    while trail[-1] in found.before:
        trail.append(found.before[trail[-1]])
    return tuple(grid(view).tiles[number] for number in reversed(trail))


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
    walked = [unit.tile]
    for tile in planned[1:]:
        there = view.occupants.get(tile)
        if view.ruleset.terrain and (
            tile not in grid(view).ground or (there and _bars(there, allies(view, unit.player)))
        ):
            break
        walked.append(tile)
    while len(walked) > 1 and (walked[-1] in view.occupants or not on_field(view, walked[-1])):
        walked.pop()
    return tuple(walked)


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
