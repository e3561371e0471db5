"""Between tiles and pixels: fitting, zooming and panning."""

import math

from components import Tile
from components.screen import Camera, Viewport
from systems.frontend.graphics.quads import Lens
from systems.world import single

FEWEST_ROWS = 5
"""How far in one can zoom."""
BEYOND = 3
"""Tiles past the edge from which a large figure may still reach into sight."""


def lens_of(camera: Camera) -> Lens:
    """The board fills the area as far as it can, and never leaves a gap that panning could close."""
    left, top, width, height = camera.area
    tile = _tile_size(camera)
    x, y = _kept_inside(camera, camera.centre)
    return Lens(
        round(left + width / 2 - (x + camera.jolt[0]) * tile),
        round(top + height / 2 - (y + camera.jolt[1]) * tile),
        tile,
    )


def point_at(camera: Camera, x: float, y: float) -> tuple[float, float]:
    """The place on the board, in tiles, that is under a pixel."""
    lens = lens_of(camera)
    return (x - lens.left) / lens.tile, (y - lens.top) / lens.tile


def tile_at(camera: Camera, x: float, y: float) -> Tile | None:
    column, row = map(math.floor, point_at(camera, x, y))
    return (column, row) if 0 <= column < camera.board[0] and 0 <= row < camera.board[1] else None


def rect_of(camera: Camera, tile: Tile) -> tuple[int, int, int, int]:
    left, top, side = lens_of(camera)
    return round(left + tile[0] * side), round(top + tile[1] * side), round(side), round(side)


def surroundings(camera: Camera) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, in tiles, of what can be seen: the whole screen, under the panels too."""
    viewport = single(Viewport)
    (x0, y0), (x1, y1) = point_at(camera, 0, 0), point_at(camera, viewport.width, viewport.height)
    return x0 - BEYOND, y0 - BEYOND, x1 + BEYOND, y1 + BEYOND


def pan(camera: Camera, dx: float, dy: float) -> None:
    """Drag the board by some pixels."""
    (x, y), tile = _kept_inside(camera, camera.centre), _tile_size(camera)
    camera.centre = _kept_inside(camera, (x - dx / tile, y - dy / tile))


def zoom(camera: Camera, factor: float, x: float, y: float) -> None:
    """Zoom, keeping what is under this pixel where it is."""
    before = point_at(camera, x, y)
    camera.zoom = min(max(1, camera.zoom * factor), max(1, max(camera.board) / 2 / FEWEST_ROWS))
    lens = lens_of(camera)
    pan(camera, x - lens.left - before[0] * lens.tile, y - lens.top - before[1] * lens.tile)


def keep_in_sight(camera: Camera, tile: Tile) -> None:
    """Pan as little as shows this tile and its neighbours."""
    left, top, width, height = camera.area
    x, y, side, _ = rect_of(camera, tile)
    dx = max(0, left - (x - side)) + min(0, left + width - (x + 2 * side))
    dy = max(0, top - (y - side)) + min(0, top + height - (y + 2 * side))
    pan(camera, dx, dy)


def _tile_size(camera: Camera) -> float:
    return max(0.01, min(camera.area[2] / camera.board[0], camera.area[3] / camera.board[1]) * camera.zoom)


def _kept_inside(camera: Camera, centre: tuple[float, float]) -> tuple[float, float]:
    def along(axis: int) -> float:
        half = min(camera.area[2 + axis] / _tile_size(camera), camera.board[axis]) / 2
        return min(max(centre[axis], half), camera.board[axis] - half)

    return along(0), along(1)
