"""Distances, and what kind of place a tile is."""

from collections.abc import Iterator

from components import Board, Entity, Size, Tile, Vehicle, View
from components.entity import footprint
from systems.queries.grid import grid
from systems.queries.memo import per_view


def distance(a: Tile, b: Tile) -> int:
    """Steps along rows and columns."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def terrain_at(board: Board, tile: Tile) -> str | None:
    """The tile's terrain id, or `None` off the board and in a hole."""
    x, y = tile
    return board.terrain[y][x] if 0 <= y < board.height and 0 <= x < board.width else None


def on_field(view: View, tile: Tile) -> bool:
    """Whether the tile is on the board and outside the deployment zones."""
    return tile not in view.zones and tile in grid(view).ground


def in_reserve(view: View, tile: Tile) -> bool:
    """Whether it is in a spawn zone, under rules that make that a reserve."""
    return view.ruleset.reserve is not None and tile in view.zones


@per_view
def field_army(view: View, player: int) -> list[Entity]:
    zones = view.zones
    return [unit for unit in view.units if unit.owner == player and unit.tiles[0] not in zones]


def is_dug_in(view: View, unit: Entity) -> bool:
    """A vehicle gets nothing from a trench."""
    return unit.tile in view.trenches and Vehicle not in unit


def distance_to(tile: Tile, thing: Entity) -> int:
    """The distance to its nearest tile."""
    return min(distance(tile, covered) for covered in thing.tiles)


def tiles_within(board: Board, centre: Tile, reach: int) -> Iterator[Tile]:
    """The board's tiles at most this far away, in sorted order."""
    cx, cy = centre
    for x in range(max(0, cx - reach), min(board.width, cx + reach + 1)):
        spare = reach - abs(x - cx)
        for y in range(max(0, cy - spare), min(board.height, cy + spare + 1)):
            if board.terrain[y][x] is not None:
                yield x, y


def can_stand(view: View, unit: Entity, corner: Tile) -> bool:
    """Whether the unit could be on the field there, as to the ground. Other units are not asked."""
    return on_field(view, corner)


def has_room(view: View, unit: Entity, corner: Tile) -> bool:
    """Whether the unit can stand there, and nobody else does."""
    others = (view.occupants.get(tile, unit) for tile in footprint(corner, unit.get(Size)))
    return can_stand(view, unit, corner) and all(other.uid == unit.uid for other in others)
