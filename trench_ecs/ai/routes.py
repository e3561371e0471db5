"""How far each tile is from a shot at the goal, going round the holes of a map."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from components import Board, Tile, View
from systems.queries.board import tiles_within


def goal_tiles(view: View, player: int) -> tuple[Tile, ...]:
    """What the player must destroy: the enemy HQs if that wins, else the enemy's units."""
    prey = view.hqs.values() if "destroy_hq" in view.ruleset.victory else view.units
    return tuple(sorted(tile for entity in prey if entity.owner != player for tile in entity.tiles))


@lru_cache(maxsize=32)
def steps_to(board: Board, goals: tuple[Tile, ...], reach: int) -> Mapping[Tile, int]:
    """For every tile, the steps to the nearest one that is within `reach` of a goal."""
    width, height = board.width, board.height
    if not goals:
        return {(x, y): 0 for x in range(width) for y in range(height)}
    queue = sorted({(0, tile) for goal in goals for tile in tiles_within(board, goal, reach)})
    steps: dict[Tile, int] = {}
    while queue:
        so_far, (x, y) = heappop(queue)
        if (x, y) in steps:
            continue
        steps[x, y] = so_far
        for nx, ny in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if 0 <= nx < width and 0 <= ny < height and (nx, ny) not in steps:
                # A move can jump a narrow hole, so a hole is dear and not forbidden.
                heappush(queue, (so_far + (1 if board.terrain[ny][nx] else width + height), (nx, ny)))
    return steps
