"""Which of its pictures a tile shows: how it joins its neighbours, and what lies below it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from components import Board, Tile, Tiling
from components.screen import TileShape
from systems.frontend.resources import Resources
from systems.queries.board import terrain_at
from systems.queries.chance import noise

NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
SPREAD = 2
"""From how many tiles away open ground runs on below other terrain. Beyond, the board's commonest does."""


def shape_among(tile: Tile, like: Container[Tile]) -> TileShape:
    return TileShape(sum(1 << side for side, one in enumerate(_beside(tile)) if one in like), noise(*tile))


def touched_by(changed: Iterable[Tile]) -> set[Tile]:
    """The tiles whose pictures may depend on these. Some are off the board."""
    span = range(-SPREAD - 1, SPREAD + 2)
    rows = {(x + dx, y) for x, y in changed for dx in span}
    return {(x, y + dy) for x, y in rows for dy in span}


class Joiner:
    """Works out the shapes of one board's tiles."""

    def __init__(self, board: Board, resources: Resources) -> None:
        self._board, self._resources = board, resources
        self._tilings: dict[str, Tiling] = {}
        self._beds: dict[Tile, str | None] = {}

    def shape(self, tile: Tile) -> TileShape:
        terrain = terrain_at(self._board, tile)
        assert terrain
        if crossed := self._tiling(terrain).crosses:
            shape = shape_among(tile, list(self._ways_off(terrain, crossed, tile)))
            return _over(shape, crossed, self._shape_as(crossed, tile))
        return self._shape_as(terrain, tile)

    def bed(self, tile: Tile) -> str | None:
        """The terrain that `spreads` to this tile, if any does."""
        if tile not in self._beds:
            ground = self._ground(tile)
            self._beds[tile] = ground if ground and self._tiling(ground).spreads else None
        return self._beds[tile]

    def _shape_as(self, terrain: str, tile: Tile) -> TileShape:
        joined = [one for one in _beside(tile) if self._runs_into(terrain, one)]
        inland = [one for one in joined if terrain_at(self._board, one)]
        # A road that follows the edge of the board does not branch off it at every tile.
        is_passing = self._tiling(terrain).joins_with and len(inland) > 1
        shape, bed = shape_among(tile, inland if is_passing else joined), self.bed(tile)
        if self._tiling(terrain).infill:
            shape = replace(shape, corners=tuple(self._inner_corners(terrain, tile, inland)))
        return _over(shape, bed, self._shape_as(bed, tile)) if bed and bed != terrain else shape

    def _ways_off(self, terrain: str, crossed: str, tile: Tile) -> Iterator[Tile]:
        """A crossing joins its like and the banks. Where a road meets it, only those in line with that."""
        near = {one: terrain_at(self._board, one) for one in _beside(tile)}
        roads = [one for one, other in near.items() if other in self._tiling(terrain).joins_with]
        for one, other in near.items():
            is_in_line = not roads or any(one[0] == x or one[1] == y for x, y in roads)
            if other == terrain or (is_in_line and not self._runs_into(crossed, one)):
                yield one

    def _inner_corners(self, terrain: str, tile: Tile, joined: list[Tile]) -> Iterator[int]:
        x, y = tile
        for corner, (dx, dy) in enumerate(CORNERS):
            if (x + dx, y) in joined and (x, y + dy) in joined and self._runs_into(terrain, (x + dx, y + dy)):
                yield corner

    def _runs_into(self, terrain: str, tile: Tile) -> bool:
        other = terrain_at(self._board, tile)
        if other is None or other in self._tiling(terrain).joins_with:
            return True
        return terrain in (other, self._tiling(other).crosses, self.bed(tile))

    def _ground(self, tile: Tile) -> str | None:
        if (own := terrain_at(self._board, tile)) and _is_open(self._tiling(own)):
            return own
        for reach in range(1, SPREAD + 1):
            if ground := self._commonest(terrain_at(self._board, one) for one in _square(tile, reach)):
                return ground
        return self._usual

    def _tiling(self, terrain: str) -> Tiling:
        if terrain not in self._tilings:
            self._tilings[terrain] = self._resources.look(terrain, Tiling) or Tiling()
        return self._tilings[terrain]

    @cached_property
    def _usual(self) -> str | None:
        return self._commonest(chain(*self._board.terrain))

    def _commonest(self, terrains: Iterable[str | None]) -> str | None:
        """Only open ground counts."""
        ranked = (terrain for terrain, _ in Counter(filter(None, terrains)).most_common())
        return next((one for one in ranked if _is_open(self._tiling(one))), None)


def _is_open(tiling: Tiling) -> bool:
    return tiling.spreads or not (tiling.under or tiling.crosses)


def _over(shape: TileShape, terrain: str, below: TileShape) -> TileShape:
    return replace(shape, below=(terrain, below))


def _beside(tile: Tile) -> list[Tile]:
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in NEIGHBOURS]


def _square(tile: Tile, reach: int) -> list[Tile]:
    span = range(-reach, reach + 1)
    return [(tile[0] + dx, tile[1] + dy) for dy in span for dx in span]
