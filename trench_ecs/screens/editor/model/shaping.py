"""Changes to a whole draft: a new one, its size, and how many play on it."""

from dataclasses import replace

from components import Side, Tile
from components.maps import LONGEST_SIDE
from components.scenery import MapLook
from trench_ecs.screens.editor.model.draft import NOWHERE, Cell, Draft, moved, with_cells, with_flags_numbered
from trench_ecs.screens.editor.model.painting import Ink, painted
from trench_ecs.screens.editor.model.places import moved_plan, named_tiles
from trench_ecs.screens.editor.model.settings import with_seats
from trench_ecs.screens.editor.model.stock import Stock

SIZES = range(6, LONGEST_SIDE + 1)
SEAMS = ("middle", "both", "start", "end")
"""Where columns or rows are put in and taken out."""


def blank(stock: Stock, size: tuple[int, int], players: int) -> Draft:
    """Plain ground that can be played on as it is: two camps face each other, and more take the corners."""
    width, height = size
    draft = Draft(((Cell(stock.plain),) * width,) * height, (Side(NOWHERE),) * players, look=stock.look)
    across = stock.hq.width if players == 2 else min(2 * stock.hq.width, (width - 1) // 2)
    down = height if players == 2 else min(2 * stock.hq.height, height // 2)
    for player, (right, low) in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)][:players]):
        left, top = right * (width - across), low * (height - down)
        zone = ((left + x, top + y) for x in range(across) for y in range(down))
        hq = right * (width - 1), (height - stock.hq.height) // 2 if players == 2 else low * (height - 1)
        draft = painted(painted(draft, stock, Ink("zone"), player, zone), stock, Ink("hq"), player, [hq])
    return draft


def resized(draft: Draft, stock: Stock, size: tuple[int, int], seams: tuple[str, str]) -> Draft:
    """New tiles are plain. What stood on a tile that is cut away is gone."""
    if size == draft.size:
        return draft
    columns, rows = map(_new_places, draft.size, size, seams)

    def place(tile: Tile) -> Tile:
        return (columns[tile[0]], rows[tile[1]]) if tile[0] in columns and tile[1] in rows else NOWHERE

    cells: list[list[Cell | None]] = [[Cell(stock.plain)] * size[0] for _ in range(size[1])]
    for y, row in rows.items():
        for x, column in columns.items():
            cells[row][column] = draft.cells[y][x]
    units = tuple(replace(unit, at=place(unit.at)) for unit in draft.units if place(unit.at) != NOWHERE)
    result = Draft(tuple(map(tuple, cells)), tuple(moved(side, NOWHERE) for side in draft.sides), units)
    result = replace(result, look=draft.look and _moved_look(draft.look, draft.size, size, columns, rows))
    for player, side in enumerate(draft.sides):
        # An HQ that the seam runs through is put down whole again.
        result = painted(result, stock, Ink("hq"), player, map(place, stock.under_hq(side.hq)))
    return replace(with_flags_numbered(result), plan=draft.plan and moved_plan(draft.plan, columns, rows))


def places_cut(draft: Draft, size: tuple[int, int], seams: tuple[str, str]) -> int:
    """How many of the tiles that the mission names would be cut away."""
    columns, rows = map(_new_places, draft.size, size, seams)
    return (
        len({(x, y) for x, y in named_tiles(draft.plan) if x not in columns or y not in rows})
        if draft.plan
        else 0
    )


def with_players(draft: Draft, stock: Stock, count: int) -> Draft:
    """A new player has nothing yet. One who leaves takes zone and units along."""
    left = {
        tile: stock.unzoned(cell)
        for tile, cell in draft.tiles()
        if cell and cell.zone is not None and cell.zone >= count
    }
    sides = (*draft.sides, *[Side(NOWHERE)] * count)[:count]
    units = tuple(unit for unit in draft.units if unit.player < count)
    plan = with_seats(draft.plan, count) if draft.plan and count != len(draft.sides) else draft.plan
    return replace(with_cells(draft, left), sides=sides, units=units, plan=plan)


def _moved_look(look: MapLook, before: Tile, after: Tile, *places: dict[int, int]) -> MapLook:
    """A landmark goes with its tile, or keeps its distance from the edge."""

    def along(axis: int, old: int) -> int | None:
        if 0 <= old < before[axis]:
            return places[axis].get(old)
        return old if old < 0 else old + after[axis] - before[axis]

    def place(tile: Tile) -> list[Tile]:
        x, y = along(0, tile[0]), along(1, tile[1])
        return [] if x is None or y is None else [(x, y)]

    landmarks = tuple(replace(one, at=at) for one in look.landmarks for at in place(one.at))
    return replace(
        look, landmarks=landmarks, crossings=tuple(at for one in look.crossings for at in place(one))
    )


def _new_places(before: int, after: int, seam: str) -> dict[int, int]:
    """Where each column or row that is kept goes."""
    growth = after - before
    if seam == "middle":
        first = (min(before, after) + 1) // 2
        return {
            old: old if old < first else old + growth
            for old in range(before)
            if not 0 <= old - first < -growth
        }
    shift = {"start": growth, "both": int(growth / 2), "end": 0}[seam]
    return {old: old + shift for old in range(before) if 0 <= old + shift < after}
