"""Distances, and what kind of place a tile is."""

from collections.abc import Iterable, Iterator

from components import Board, Camp, Entity, Headquarters, Health, Rules, Size, Tile, Vehicle, View
from components.entity import footprint
from systems.queries.bits import Bits, bits_of, frame_of
from systems.queries.grid import grid, grid_for, is_ordinary, movement_type
from systems.queries.memo import per_view, reading


def distance(a: Tile, b: Tile) -> int:
    """Steps along rows and columns."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def terrain_at(board: Board, tile: Tile) -> str | None:
    """The tile's terrain id, or `None` off the board and in a hole."""
    x, y = tile
    return board.terrain[y][x] if 0 <= y < board.height and 0 <= x < board.width else None


def is_unit(thing: Entity) -> bool:
    return Health in thing.parts and Headquarters not in thing.parts


def on_field(view: View, tile: Tile) -> bool:
    """Whether the tile is on the board and outside the deployment zones."""
    return tile not in view.zones and tile in grid(view).ground


@reading(Board, Rules, Camp)
def field_bits(view: View) -> Bits:
    """All tiles that are `on_field`."""
    frame = frame_of(view)
    return bits_of(frame, tuple(grid(view).ground)) & ~bits_of(frame, view.zones)


def in_reserve(view: View, tile: Tile) -> bool:
    """Whether it is in a spawn zone, under rules that make that a reserve."""
    return view.ruleset.reserve is not None and tile in view.zones


@per_view
def field_army(view: View, player: int) -> list[Entity]:
    zones = view.zones
    return [unit for unit in view.units if unit.owner == player and unit.tiles[0] not in zones]


def is_dug_in(view: View, unit: Entity) -> bool:
    return unit.tile in view.trenches and fits_trench(view, unit)


def fits_trench(view: View, unit: Entity) -> bool:
    """A vehicle, a big unit and one that flies get nothing from a trench."""
    if Vehicle in unit.parts or len(unit.tiles) != 1:
        return False
    return is_ordinary(unit) or not is_flying(view, unit)


def is_flying(view: View, unit: Entity) -> bool:
    return movement_type(view.rules, unit).flies


def tiles_at(unit: Entity, corner: Tile) -> tuple[Tile, ...]:
    """The tiles that the unit would cover with its top left corner there."""
    return footprint(corner, unit.parts.get(Size))


def tiles_under(unit: Entity, corners: Iterable[Tile]) -> list[Tile]:
    """The tiles that the unit would cover in any of these places, each once."""
    return list(dict.fromkeys(tile for corner in corners for tile in tiles_at(unit, corner)))


def corners_over(unit: Entity, tiles: Iterable[Tile]) -> set[Tile]:
    """The places of its top left corner in which the unit would cover any of these tiles."""
    offsets = tiles_at(unit, (0, 0))
    return {(x - dx, y - dy) for x, y in tiles for dx, dy in offsets}


def nearest_tile(thing: Entity, tile: Tile) -> Tile:
    """The one of its tiles that is nearest to this tile."""
    return min(thing.tiles, key=lambda covered: distance(tile, covered))


def distance_to(tile: Tile, thing: Entity) -> int:
    """The distance to its nearest tile."""
    (x, y), tiles = tile, thing.tiles
    if len(tiles) == 1:
        return abs(x - tiles[0][0]) + abs(y - tiles[0][1])
    return min([abs(x - across) + abs(y - down) for across, down in tiles])


def tiles_within(board: Board, centre: Tile, reach: int) -> Iterator[Tile]:
    """The board's tiles at most this far away, in sorted order."""
    cx, cy = centre
    for x in range(max(0, cx - reach), min(board.width, cx + reach + 1)):
        spare = reach - abs(x - cx)
        for y in range(max(0, cy - spare), min(board.height, cy + spare + 1)):
            if board.terrain[y][x] is not None:
                yield x, y


@reading(Board)
def all_tiles(view: View) -> tuple[Tile, ...]:
    """Every tile of the board, sorted."""
    return tuple(tiles_within(view.board, (0, 0), view.board.width + view.board.height))


def is_inside(corners: tuple[Tile, Tile], tile: Tile) -> bool:
    """Whether the tile is between two opposite corners."""
    return all(min(ends) <= at <= max(ends) for at, *ends in zip(tile, *corners, strict=True))


def can_stand(view: View, unit: Entity, corner: Tile) -> bool:
    """Whether the unit could be on the field there, as to the ground. Other units are not asked."""
    return corner in grid_for(view, unit).ground and view.zones.isdisjoint(tiles_at(unit, corner))


def can_be_put(view: View, unit: Entity, corner: Tile) -> bool:
    """Like `can_stand`, but it may also be in a spawn zone, if all of it is."""
    inside = {tile in view.zones for tile in tiles_at(unit, corner)}
    return corner in grid_for(view, unit).ground and len(inside) == 1


def has_room(view: View, unit: Entity, corner: Tile) -> bool:
    """Whether the unit can stand there, and nobody else does."""
    return can_stand(view, unit, corner) and is_vacant(view, unit, corner)


def is_vacant(view: View, unit: Entity, corner: Tile) -> bool:
    """Whether nobody else is on the tiles that the unit would cover there."""
    return all(view.occupants.get(tile, unit).uid == unit.uid for tile in tiles_at(unit, corner))
