"""How far each tile is from a shot at the goal, over the terrain and round the holes of a map."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product

from components import Board, Entity, Tile, View
from systems.combat.queries import hq_range
from systems.queries.board import tiles_within
from systems.queries.grid import Grid, grid, grid_for, neighbours
from systems.queries.memo import IdentityKey
from systems.queries.modifiers import stats
from systems.queries.sides import enemies_of


def goal_tiles(view: View, player: int) -> tuple[Tile, ...]:
    """What the player must destroy: the enemy HQs if that wins, else the enemy's units."""
    prey = view.hqs.values() if "destroy_hq" in view.ruleset.victory else view.units
    enemies = enemies_of(view, player)
    return tuple(sorted(tile for entity in prey if entity.owner in enemies for tile in entity.tiles))


def range_at(view: View, unit: Entity, goals: tuple[Tile, ...]) -> int:
    """From how far its weapon could hit what stands on these tiles."""
    is_hq = any(hq.tile in goals for hq in view.hqs.values())
    return hq_range(view, unit) if is_hq else stats(view, unit).range


def steps_to(
    view: View, goals: tuple[Tile, ...], reach: int, unit: Entity | None = None
) -> Mapping[Tile, int]:
    """For every tile, the movement (on foot, or by this unit) to the nearest within `reach` of a goal."""
    if view.ruleset.terrain:
        return _walking(
            IdentityKey(grid_for(view, unit) if unit else grid(view)),
            view.zones,
            goals,
            min(reach, view.board.width + view.board.height),
        )
    return _jumping(view.board, goals, reach)


@lru_cache(maxsize=256)
def _walking(
    key: IdentityKey[Grid], zones: frozenset[Tile], goals: tuple[Tile, ...], reach: int
) -> dict[Tile, int]:
    _, numbers, tiles, costs, beside, _ = key.value
    square = product(range(-reach, reach + 1), repeat=2)
    offsets = [(dx, dy) for dx, dy in square if abs(dx) + abs(dy) <= reach]
    ends = {(x + dx, y + dy) for x, y in goals for dx, dy in offsets} - zones
    unreached = sum(costs)
    steps, queue = [unreached] * len(tiles), sorted((0, numbers[tile]) for tile in ends if tile in numbers)
    for _, end in queue:
        steps[end] = 0
    while queue:
        so_far, here = heappop(queue)
        total = so_far + costs[here]
        for there in beside[here]:
            if total < steps[there]:
                steps[there] = total
                heappush(queue, (total, there))
    # A skill may have made the ground under a unit impassable.
    return defaultdict(lambda: unreached, zip(tiles, steps, strict=True))


@lru_cache(maxsize=32)
def _jumping(board: Board, goals: tuple[Tile, ...], reach: int) -> dict[Tile, int]:
    width, height = board.width, board.height
    if not goals:
        return {(x, y): 0 for x in range(width) for y in range(height)}
    queue = sorted({(0, tile) for goal in goals for tile in tiles_within(board, goal, reach)})
    steps: dict[Tile, int] = {}
    while queue:
        so_far, tile = heappop(queue)
        if tile in steps:
            continue
        steps[tile] = so_far
        for x, y in neighbours(tile):
            if 0 <= x < width and 0 <= y < height and (x, y) not in steps:
                # A move can jump a narrow hole, so a hole is dear and not forbidden.
                heappush(queue, (so_far + (1 if board.terrain[y][x] else width + height), (x, y)))
    return steps
