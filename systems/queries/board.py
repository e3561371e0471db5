"""Distances, and what kind of place a tile is."""

from collections.abc import Iterator

from components import Board, Tile, View


def distance(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def terrain_at(board: Board, tile: Tile) -> str | None:
    """The tile's terrain id, or `None` off the board and in a hole."""
    x, y = tile
    return board.terrain[y][x] if 0 <= y < board.height and 0 <= x < board.width else None


def on_field(view: View, tile: Tile) -> bool:
    return tile not in view.zones and terrain_at(view.board, tile) is not None


def tiles_within(board: Board, centre: Tile, reach: int) -> Iterator[Tile]:
    """The board's tiles at most this far away, in sorted order."""
    cx, cy = centre
    for x in range(max(0, cx - reach), min(board.width, cx + reach + 1)):
        spare = reach - abs(x - cx)
        for y in range(max(0, cy - spare), min(board.height, cy + spare + 1)):
            if board.terrain[y][x] is not None:
                yield x, y
