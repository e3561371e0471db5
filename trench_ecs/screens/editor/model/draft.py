"""A map while it is being edited: it may be in any state, and every edit makes a new one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from components import Ground, Map, Placement, Side, Tile, record
from components.scenery import MapLook
from trench_ecs.maps.ground import flood
from trench_ecs.screens.editor.model.plan import Plan

NOWHERE: Tile = (-1, -1)
"""Where an HQ is while it is not on the board."""
MOST_FLAGS = 100
MARKS = ".,=o#x~+*%&@^:;!?-_" + "ABCDEFGHIJKLMNOPQRSTUVWXYZacdefhijklmnpqstuvwz"
ZONE_MARKS = "brgy"
SPARE_MARKS = 0x4E00
"""The first of more printable characters in a row than a map has tiles."""

Mix = tuple[tuple[str, int], ...]
"""Terrain ids with weights."""


class Cell(NamedTuple):
    """A legend's `Ground`, in a form that is quick to hash and compare."""

    terrain: Mix
    zone: int | None = None
    flag: int | None = None
    trench: bool = False


@record
class Draft:
    cells: tuple[tuple[Cell | None, ...], ...]
    """Row by row. `None` is a hole."""
    sides: tuple[Side, ...]
    units: tuple[Placement, ...] = ()
    look: MapLook | None = None
    plan: Plan | None = None
    """What makes it a mission."""

    @property
    def kind(self) -> str:
        return "mission" if self.plan else "map"

    @property
    def size(self) -> tuple[int, int]:
        return len(self.cells[0]), len(self.cells)

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < len(self.cells[0]) and 0 <= tile[1] < len(self.cells)

    def at(self, tile: Tile) -> Cell | None:
        return self.cells[tile[1]][tile[0]] if self.holds(tile) else None

    def tiles(self) -> Iterator[tuple[Tile, Cell | None]]:
        return (((x, y), cell) for y, row in enumerate(self.cells) for x, cell in enumerate(row))


def draft_of(layout: Map) -> Draft:
    legend = {
        mark: Cell(tuple(ground.terrain.items()), ground.zone, ground.flag, ground.trench)
        for mark, ground in layout.legend.items()
    }
    width = max(map(len, layout.rows))
    cells = tuple(tuple(map(legend.get, row.ljust(width))) for row in layout.rows)
    return Draft(cells, layout.sides, layout.units, layout.look)


def layout_of(draft: Draft, id: str, name: str = "", known: Mapping[str, Ground] | None = None) -> Map:
    """The draft as a map. Ground that is in the `known` legend gets the character that it has there."""
    used = {
        cell: Ground(dict(cell.terrain), cell.zone, cell.flag, cell.trench)
        for cell in dict.fromkeys(chain(*draft.cells))
        if cell
    }
    known = known or {}
    marks: dict[Cell | None, str] = {None: " "}
    taken, spare = set(known), chain(MARKS, map(chr, count(SPARE_MARKS)))
    for cell, ground in used.items():
        free = (mark for mark in chain(_telling_mark(cell), spare) if mark not in taken)
        marks[cell] = next((mark for mark in known if known[mark] == ground), "") or next(free)
        taken.add(marks[cell])
    rows = tuple("".join(map(marks.__getitem__, row)) for row in draft.cells)
    legend = {marks[cell]: ground for cell, ground in used.items()}
    return Map(
        id=id, rows=rows, legend=legend, sides=draft.sides, name=name, units=draft.units, look=draft.look
    )


def with_cells(draft: Draft, changes: Mapping[Tile, Cell | None]) -> Draft:
    """Rows that stay the same are shared. Flags and spawn orders follow what changed."""
    rows: dict[int, list[Cell | None]] = {}
    rezoned: set[int | None] = set()
    reflagged = False
    for (x, y), cell in changes.items():
        if (old := draft.cells[y][x]) != cell:
            if y not in rows:
                rows[y] = list(draft.cells[y])
            rows[y][x] = cell
            before, after = old or Cell(()), cell or Cell(())
            reflagged |= before.flag != after.flag
            rezoned.update((before.zone, after.zone) if before.zone != after.zone else ())
    cells = tuple(tuple(rows[y]) if y in rows else row for y, row in enumerate(draft.cells))
    sides = tuple(moved(side, side.hq) if seat in rezoned else side for seat, side in enumerate(draft.sides))
    changed = replace(draft, cells=cells, sides=sides)
    return with_flags_numbered(changed) if reflagged else changed


def with_flags_numbered(draft: Draft) -> Draft:
    """Flag tiles that touch are one flag."""
    waiting = {tile: cell for tile, cell in draft.tiles() if cell and cell.flag is not None}
    rows, number = [list(row) for row in draft.cells], 0
    while waiting:
        number = min(number + 1, MOST_FLAGS)
        for x, y in flood([next(iter(waiting))], waiting):
            rows[y][x] = waiting.pop((x, y))._replace(flag=number)
    cells = (old if old == new else new for old, new in zip(draft.cells, map(tuple, rows), strict=True))
    return replace(draft, cells=tuple(cells))


def with_side(draft: Draft, player: int, side: Side) -> Draft:
    return replace(draft, sides=(*draft.sides[:player], side, *draft.sides[player + 1 :]))


def without_units(draft: Draft, tiles: Iterable[Tile]) -> Draft:
    cleared = set(tiles)
    return replace(draft, units=tuple(unit for unit in draft.units if unit.at not in cleared))


def moved(side: Side, hq: Tile) -> Side:
    """A spawn order and a home column that were written for the old camp are left to the game."""
    return replace(side, hq=hq, spawn=None, home_column=None)


def _telling_mark(cell: Cell) -> str:
    if cell.zone is not None:
        return ZONE_MARKS[cell.zone]
    return str(cell.flag % 10) if cell.flag is not None else "t" if cell.trench else ""
