"""What the terrain does, tile by tile. It is worked out once for each board."""

from functools import lru_cache
from typing import NamedTuple

from components import Board, Terrain, Tile, View
from components.view import depends_on

PLAIN = Terrain()


class Grid(NamedTuple):
    """The tiles that a unit can be on. The lists go by a tile's number, which is quicker to search by."""

    ground: dict[Tile, Terrain]
    numbers: dict[Tile, int]
    tiles: list[Tile]
    costs: list[int]
    neighbours: list[tuple[int, ...]]
    walls: frozenset[Tile]
    """The tiles that block sight, whether or not a unit can be on them."""


@depends_on(Board)
def grid(view: View) -> Grid:
    return _grid(view.board, tuple(view.rules.terrain.items()), view.ruleset.terrain)


def neighbours(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


@lru_cache(maxsize=64)
def _grid(board: Board, terrains: tuple[tuple[str, Terrain], ...], heeded: bool) -> Grid:
    kinds = {id: kind if heeded else Terrain(passable=kind.passable) for id, kind in terrains}
    everything = {
        (x, y): kinds.get(id, PLAIN)
        for x, column in enumerate(zip(*board.terrain, strict=True))
        for y, id in enumerate(column)
        if id is not None
    }
    ground = {tile: kind for tile, kind in everything.items() if kind.passable}
    numbers = {tile: number for number, tile in enumerate(ground)}
    return Grid(
        ground,
        numbers,
        list(ground),
        [kind.move_cost for kind in ground.values()],
        [tuple(numbers[near] for near in neighbours(tile) if near in numbers) for tile in ground],
        frozenset(tile for tile, kind in everything.items() if kind.blocks_sight),
    )
