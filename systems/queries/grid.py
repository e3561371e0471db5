"""What the terrain does, tile by tile. It is worked out once for each board."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from components import Board, Camp, Entity, Mobility, MovementType, Prefab, Rules, Size, Terrain, Tile, View
from components.entity import footprint
from systems.queries.memo import reading

PLAIN = Terrain()
ON_FOOT = MovementType()
Terrains = tuple[tuple[str, Terrain], ...]


class Grid(NamedTuple):
    """The tiles that a unit can be on. The lists go by a tile's number, which is quicker to search by."""

    ground: dict[Tile, Terrain]
    numbers: dict[Tile, int]
    tiles: list[Tile]
    costs: list[int]
    neighbours: list[tuple[int, ...]]
    walls: frozenset[Tile]
    """The tiles that block sight, whether or not a unit can be on them."""


@reading(Board, Rules)
def grid(view: View) -> Grid:
    return _grid(view.board, tuple(view.rules.terrain.items()), view.ruleset.terrain)


def is_ordinary(unit: Entity) -> bool:
    """Whether it covers one tile and goes on foot, so that `grid` holds for it."""
    legs = unit.parts.get(Mobility)
    return len(unit.tiles) == 1 and (legs is None or legs.type is None)


def movement_type(rules: Rules, unit: Entity | Prefab) -> MovementType:
    legs = unit.get(Mobility)
    prefab = rules.prefabs.get(legs.type) if legs and legs.type else None
    return (prefab and prefab.get(MovementType)) or ON_FOOT


def grid_for(view: View, unit: Entity) -> Grid:
    """The grid as this unit meets it. `ground` is where it can stop, and `numbers` where it can pass.

    For a big unit a tile stands for its top left corner there, with the worst of all that is under it.
    """
    if is_ordinary(unit):
        return grid(view)
    known, key = _known_grids(view), (movement_type(view.rules, unit), unit.get(Size))
    if key not in known:
        terrains = tuple(view.rules.terrain.items())
        known[key] = _own_grid(view.board, terrains, view.ruleset.terrain, view.zones, *key)
    return known[key]


def as_met(way: MovementType, id: str, terrain: Terrain) -> Terrain:
    """What a terrain is to a unit that moves in this way."""
    if way.flies:
        terrain = replace(terrain, move_cost=1, cover=0, passable=True, diggable=False)
    cost = way.costs.get(id, way.default if terrain.passable else "usual")
    if isinstance(cost, int):
        return replace(terrain, move_cost=cost, passable=True)
    return replace(terrain, passable=False) if cost == "closed" else terrain


def neighbours(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)


@reading(Board, Rules, Camp)
def _known_grids(view: View) -> dict[tuple[MovementType, Size | None], Grid]:
    return {}


@lru_cache(maxsize=64)
def _grid(board: Board, terrains: Terrains, heeded: bool) -> Grid:
    kinds = _kinds(terrains, heeded)
    everything = {tile: kinds.get(id, PLAIN) for tile, id in _ids(board).items()}
    ground = {tile: kind for tile, kind in everything.items() if kind.passable}
    return _numbered(ground, ground, frozenset(t for t, kind in everything.items() if kind.blocks_sight))


@lru_cache(maxsize=64)
def _own_grid(
    board: Board,
    terrains: Terrains,
    heeded: bool,
    zones: frozenset[Tile],
    way: MovementType,
    size: Size | None,
) -> Grid:
    kinds, ids, usual = _kinds(terrains, heeded), _ids(board), _grid(board, terrains, heeded)
    met = {id: as_met(way, id, kinds.get(id, PLAIN)) for id in set(ids.values())}
    each = {tile: met[id] for tile, id in ids.items()}
    each |= {tile: usual.ground[tile] for tile in zones & usual.ground.keys() if not each[tile].passable}
    under = {corner: [each.get(tile) for tile in footprint(corner, size)] for corner in each}
    worst = {corner: _worst([*filter(None, parts)]) for corner, parts in under.items() if all(parts)}
    ground = {corner: kind for corner, kind in worst.items() if kind.passable}
    return _numbered(ground, worst if way.flies else ground, usual.walls)


def _kinds(terrains: Terrains, heeded: bool) -> dict[str, Terrain]:
    return {id: kind if heeded else Terrain(passable=kind.passable) for id, kind in terrains}


def _ids(board: Board) -> dict[Tile, str]:
    columns = enumerate(zip(*board.terrain, strict=True))
    return {(x, y): id for x, column in columns for y, id in enumerate(column) if id is not None}


def _worst(parts: list[Terrain]) -> Terrain:
    if len(parts) == 1:
        return parts[0]
    cost, cover = max(part.move_cost for part in parts), min(part.cover for part in parts)
    return Terrain(cost, cover, all(part.passable for part in parts), diggable=False)


def _numbered(ground: dict[Tile, Terrain], crossed: dict[Tile, Terrain], walls: frozenset[Tile]) -> Grid:
    numbers = {tile: number for number, tile in enumerate(crossed)}
    return Grid(
        ground,
        numbers,
        list(crossed),
        [kind.move_cost for kind in crossed.values()],
        [tuple(numbers[near] for near in neighbours(tile) if near in numbers) for tile in crossed],
        walls,
    )
