"""The broad phase: only bodies that share a cell can touch."""

from collections import defaultdict
from math import floor

from components import Tile

CELLS_PER_TILE = 2


class Grid:
    """A body stays where it was last placed, so one that has settled needs no upkeep."""

    def __init__(self) -> None:
        self._bodies: defaultdict[Tile, set[int]] = defaultdict(set)
        self._cells: dict[int, list[Tile]] = {}

    def place(self, entity: int, x: float, y: float, radius: float) -> None:
        cells = [(column, row) for column in _span(x, radius) for row in _span(y, radius)]
        if cells != self._cells.get(entity):
            self.drop(entity)
            self._cells[entity] = cells
            for cell in cells:
                self._bodies[cell].add(entity)

    def drop(self, entity: int) -> None:
        for cell in self._cells.pop(entity, ()):
            self._bodies[cell].remove(entity)

    def pairs(self, entities: list[int]) -> set[tuple[int, int]]:
        """Each of these with each body that shares a cell with it: once, and the older one first."""
        return {
            (entity, other) if entity < other else (other, entity)
            for entity in entities
            for cell in self._cells[entity]
            for other in self._bodies[cell]
            if other != entity
        }


def _span(middle: float, radius: float) -> range:
    return range(floor((middle - radius) * CELLS_PER_TILE), floor((middle + radius) * CELLS_PER_TILE) + 1)
