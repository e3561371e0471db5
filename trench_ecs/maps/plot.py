"""A map in the making. Whatever is painted on it is painted in each of its mirror images too."""

from collections.abc import Callable, Collection, Iterable
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from components import Catalog, Prefab, Terrain, Tile
from components.maps import Landscape
from systems.queries.chance import noise
from systems.queries.grid import PLAIN, neighbours


class Box(NamedTuple):
    """A rectangle of tiles, both corners included."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def tiles(self) -> list[Tile]:
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in range(self.left, self.right + 1)]

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def gaps(self, other: "Box") -> tuple[int, int]:
        return (
            max(0, self.left - other.right, other.left - self.right),
            max(0, self.top - other.bottom, other.top - self.bottom),
        )

    def distance(self, other: "Box") -> int:
        return sum(self.gaps(other))


class Plot:
    def __init__(
        self, size: tuple[int, int], players: int, seed: int, landscape: Landscape, catalog: Catalog
    ):
        self.width, self.height = size
        self.players, self.seed, self.landscape, self._catalog = players, seed, landscape, catalog
        self.terrain = dict.fromkeys(Box(0, 0, self.width - 1, self.height - 1).tiles, landscape.ground)
        """The field: every tile that is neither camp nor hole."""
        self.camps: list[Box] = []
        self.hqs: list[Box] = []
        self.flags: list[Box] = []
        self.kept: set[Tile] = set()
        """The flags and the ground before the camps, on which nothing but a road may go."""
        self.paved: set[Tile] = set()
        self._kinds: dict[str, Terrain] = {}

    @property
    def centre(self) -> Box:
        return Box(self.width // 2 - 1, self.height // 2 - 1, (self.width + 1) // 2, (self.height + 1) // 2)

    @property
    def distinct_camps(self) -> list[Box]:
        """Those that are not images of another."""
        return self.camps[:: len(self.images((0, 0)))]

    def spawn(self, camp: Box) -> set[Tile]:
        return set(camp.tiles).difference(self.hqs[self.camps.index(camp)].tiles)

    def dice(self, *purpose: str | int) -> Random:
        """Each purpose has its own, so that more of one feature leaves the others where they were."""
        return Random(noise(self.seed, *purpose))

    def images(self, tile: Tile) -> tuple[Tile, ...]:
        """The tile as each player has it. The third of three players is on the axis, and has no image."""
        x, y = tile
        across, down = self.width - 1 - x, self.height - 1 - y
        if self.players == 4:
            return tile, (across, y), (across, down), (x, down)
        return tile, (across, down if self.players == 2 else y)

    def boxes(self, box: Box) -> list[Box]:
        """The box and its distinct images."""
        corners = zip(self.images((box.left, box.top)), self.images((box.right, box.bottom)), strict=True)
        found = (Box(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in corners)
        return list(dict.fromkeys(found))

    def mirrored(self, tiles: Iterable[Tile]) -> set[Tile]:
        return {image for tile in tiles for image in self.images(tile) if image in self.terrain}

    def lay(self, tiles: Iterable[Tile], terrain: str) -> None:
        self.terrain.update(dict.fromkeys(self.mirrored(tiles), terrain))

    def paint(self, tiles: Iterable[Tile], terrain: str) -> None:
        """Lay it where the ground is still free."""
        self.lay([tile for tile in tiles if self.is_free(tile)], terrain)

    def is_free(self, tile: Tile) -> bool:
        taken = tile in self.kept or tile in self.paved
        return not taken and tile in self.terrain and self.kind(tile).passable

    def kind(self, tile: Tile) -> Terrain:
        if (id := self.terrain[tile]) not in self._kinds:
            self._kinds[id] = self._catalog.get(Prefab, id).get(Terrain) or PLAIN
        return self._kinds[id]

    def walkable(self) -> set[Tile]:
        return {tile for tile in self.terrain if self.kind(tile).passable}

    def route(self, starts: Iterable[Tile], goals: Collection[Tile], cost: "Cost") -> list[Tile]:
        """The cheapest way over the field to a goal, without its start. It is empty if there is none."""
        queue: list[tuple[float, Tile, Tile]] = sorted((0, start, start) for start in starts)
        before: dict[Tile, Tile] = {}
        while queue:
            so_far, tile, last = heappop(queue)
            if tile in before:
                continue
            before[tile] = last
            if tile in goals:
                trail = []
                while before[tile] != tile:
                    trail.append(tile)
                    tile = before[tile]
                return trail[::-1]
            for near in neighbours(tile):
                if near in self.terrain and near not in before and (step := cost(tile, near)) is not None:
                    heappush(queue, (so_far + step, near, tile))
        return []


Cost = Callable[[Tile, Tile], float | None]
"""Of a step from one tile to the next, or `None` if it cannot be taken."""


def spot(tile: Tile) -> Box:
    return Box(*tile, *tile)
