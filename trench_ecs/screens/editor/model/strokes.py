"""The tiles that a brush, a fill or a dragged rectangle covers."""

from collections.abc import Iterable

from components import Tile
from trench_ecs.maps.ground import flood
from trench_ecs.screens.editor.model.draft import Draft

Corners = tuple[Tile, Tile]


def corners(tiles: Iterable[Tile]) -> Corners:
    """The top left and the bottom right of the rectangle around some tiles."""
    columns, rows = zip(*tiles, strict=True)
    return (min(columns), min(rows)), (max(columns), max(rows))


def rectangle(area: Corners) -> list[Tile]:
    (left, top), (right, bottom) = corners(area)
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def nearest_on(draft: Draft, tile: Tile) -> Tile:
    return max(0, min(tile[0], draft.size[0] - 1)), max(0, min(tile[1], draft.size[1] - 1))


def dab(centre: Tile, size: int) -> set[Tile]:
    """A square, with its corners rounded off once it is large enough."""
    first, middle = (size - 1) // 2, (size - 1) / 2
    return {
        (centre[0] - first + x, centre[1] - first + y)
        for x in range(size)
        for y in range(size)
        if (x - middle) ** 2 + (y - middle) ** 2 <= (size / 2) ** 2
    }


def trail(start: Tile, end: Tile) -> list[Tile]:
    """A line with no diagonal steps, so that a river or a trench that is drawn in haste still joins up."""
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    dx, dy = 1 if end[0] > start[0] else -1, 1 if end[1] > start[1] else -1
    tiles, x, y = [start], 0, 0
    while x < across or y < down:
        if (2 * x + 1) * down < (2 * y + 1) * across:
            x += 1
        else:
            y += 1
        tiles.append((start[0] + x * dx, start[1] + y * dy))
    return tiles


def region(draft: Draft, start: Tile) -> set[Tile]:
    """The tiles that join this one and have the same terrain and zone."""
    cell = draft.at(start)
    kind = cell and (cell.terrain, cell.zone)
    return set(
        flood([start], {tile for tile, one in draft.tiles() if (one and (one.terrain, one.zone)) == kind})
    )
