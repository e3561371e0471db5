"""Which scenery lies on each tile of a board."""

from collections import Counter
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from components import Board, Prefab, Sprite, Terrain, Tile, Tiling
from components.scenery import MapLook, Scenery
from systems.frontend.acting.joining import NEIGHBOURS
from systems.frontend.land.choosing import landscape_of, scenery_for
from systems.frontend.resources import Resources, for_team
from systems.queries.board import terrain_at
from systems.queries.grid import PLAIN

Layers = tuple[Scenery, ...]
"""What is on one tile, from the bottom up."""
WIDEST_GAP = 2
"""How wide a bridge can be, and how long a gap in a road."""


class Survey:
    """One board in its landscape. It works out each tile when first asked."""

    def __init__(self, board: Board, look: MapLook, resources: Resources) -> None:
        self.board, self.look, self.resources = board, look, resources
        self.landscape = landscape_of(look, board, resources.catalog)
        self.scenery, self.tiling, self.layers = (
            cache(self._scenery),
            cache(self._tiling),
            cache(self._layers),
        )
        self.trail = cache(self._trail)
        self.pit = self.find(self.landscape.pit)
        self._open, self.fill = self._open_ground()

    def find(self, id: str | None) -> Scenery | None:
        return self.resources.catalog.find(Scenery, id or "")

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.board.width and 0 <= tile[1] < self.board.height

    def on(self, tile: Tile) -> Scenery | None:
        """The scenery of the tile's own terrain."""
        return self.scenery(terrain) if (terrain := terrain_at(self.board, tile)) else None

    def river_at(self, tile: Tile) -> Scenery | None:
        """The river that is this tile's terrain, or that its terrain crosses."""
        terrain = terrain_at(self.board, tile)
        found = terrain and self.scenery(self.tiling(terrain).crosses or terrain)
        return found if found and found.runs == "river" else None

    @cached_property
    def landmarks(self) -> dict[Tile, Scenery]:
        """Those that exist, and stand where they cannot mislead."""
        found = ((one.at, self.find(one.scenery)) for one in self.look.landmarks)
        return {tile: scenery for tile, scenery in found if scenery and self._has_room(tile)}

    def _has_room(self, tile: Tile) -> bool:
        if (terrain := terrain_at(self.board, tile)) in (None, self.landscape.camp):
            return True
        return bears_landmark(self._rules(terrain or ""))

    def _rules(self, terrain: str) -> Terrain:
        prefab = self.resources.catalog.find(Prefab, terrain)
        return (prefab and prefab.get(Terrain)) or PLAIN

    def _scenery(self, terrain: str) -> Scenery | None:
        crossed = self.tiling(terrain).crosses
        # A bridge over a mod's own water is drawn with that water, by the terrains' pictures.
        if crossed and not scenery_for(crossed, self.landscape, self.look, self.resources.catalog):
            return None
        return scenery_for(terrain, self.landscape, self.look, self.resources.catalog)

    def _tiling(self, terrain: str) -> Tiling:
        return self.resources.look(terrain, Tiling) or Tiling()

    def _open_ground(self) -> tuple[str, str]:
        """The terrain that lies below all else, and its tiles."""
        ranked = [terrain for terrain, _ in Counter(chain(*self.board.terrain)).most_common() if terrain]
        for terrain in (*ranked, self.landscape.ground):
            scenery, tiling = self.scenery(terrain), self.tiling(terrain)
            if scenery and scenery.fill:
                return terrain, scenery.fill
            if not (scenery or tiling.joins or tiling.under or tiling.crosses):
                return terrain, self._image_of(terrain)
        ground = self.landscape.ground
        return ground, self.tiling(ground).under or self._image_of(ground)

    def _image_of(self, terrain: str) -> str:
        sprite = self.resources.look(terrain, Sprite)
        assert sprite
        return for_team(sprite.image, 0)

    @cached_property
    def open_ground(self) -> Layers:
        """What is strewn on it. Only open ground of another kind needs a patch."""
        scenery = self.scenery(self._open)
        return (replace(scenery, patch=None),) if scenery else ()

    def _layers(self, tile: Tile) -> Layers:
        if (terrain := terrain_at(self.board, tile)) is None:
            return (self.pit,) if self.pit else ()
        if terrain == self._open:
            return (*self.trail(tile), *self.open_ground)
        own, tiling = self.scenery(terrain), self.tiling(terrain)
        if own and (river := self._crossed(tile, own)) and (crossing := self.find(own.crossing)):
            return own, river, crossing
        beside = (terrain_at(self.board, (tile[0] + dx, tile[1] + dy)) for dx, dy in NEIGHBOURS)
        roads = [self.scenery(one) for one in set(beside) if one and terrain in self.tiling(one).joins_with]
        if own and own.trail:
            roads += (trail for dx, dy in NEIGHBOURS for trail in self.trail((tile[0] + dx, tile[1] + dy)))
        elif own and not (own.patch or own.fill or tiling.crosses or self._rules(terrain).blocks_sight):
            roads += self._blocked_roads(tile)
        below = self.scenery(tiling.crosses) if tiling.crosses else None
        return tuple(filter(None, (*roads, below, own)))

    def _trail(self, tile: Tile) -> Layers:
        """What leads over a short gap in a road, as at a flag, unless a lane beside it is whole."""
        x, y = tile
        for dx, dy in NEIGHBOURS if terrain_at(self.board, tile) == self._open else ():
            ahead = self._strip(tile, dx, dy)
            if (road := self.on((x + dx * ahead, y + dy * ahead))) and road.trail:
                behind = self._strip(tile, -dx, -dy)
                ends, span = (-behind, ahead + 1, ahead + 2), range(-behind, ahead + 1)
                is_gap = len(span) - 2 <= WIDEST_GAP and all(
                    self.on((x + dx * n, y + dy * n)) is road for n in ends
                )
                lanes = (
                    [self.on((x + dx * n + dy * side, y + dy * n + dx * side)) for n in span]
                    for side in (-1, 1)
                )
                if is_gap and not any(all(one is road for one in lane) for lane in lanes):
                    return tuple(filter(None, [self.find(road.trail)]))
        return ()

    def _blocked_roads(self, tile: Tile) -> list[Scenery]:
        """A road runs on under wire or a crater that lies in its line."""
        x, y = tile
        lines = ([self.on((x + dx * n, y + dy * n)) for n in (-1, 1, -2, 2)] for dx, dy in NEIGHBOURS[:2])
        return [
            road
            for road, *others in lines
            if road and road.runs == "road" and others[0] is road and road in others[1:]
        ]

    def _crossed(self, tile: Tile, own: Scenery) -> Scenery | None:
        """The river on both sides of a narrow strip of this scenery."""
        if not own.crossing:
            return None
        x, y = tile
        if tile in self.look.crossings:
            return next(filter(None, (self.river_at((x + dx, y + dy)) for dx, dy in NEIGHBOURS)), None)
        for dx, dy in NEIGHBOURS[:2]:
            ahead, behind = self._strip(tile, dx, dy), self._strip(tile, -dx, -dy)
            ends = (x + dx * ahead, y + dy * ahead), (x - dx * behind, y - dy * behind)
            if ahead + behind - 1 <= WIDEST_GAP and all(map(self.river_at, ends)):
                return self.river_at(ends[0])
        return None

    def _strip(self, tile: Tile, dx: int, dy: int) -> int:
        """How many steps lead off the tile's terrain, up to a few."""
        (x, y), own, steps = tile, terrain_at(self.board, tile), 1
        while steps <= WIDEST_GAP and terrain_at(self.board, (x + dx * steps, y + dy * steps)) == own:
            steps += 1
        return steps


def bears_landmark(terrain: Terrain) -> bool:
    """A landmark looks like cover or an obstacle, so it stands only on what is one."""
    return terrain.cover > 0 or not terrain.passable
