"""What each ink does to the tiles that it is put on."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from components import Placement, Tile
from trench_ecs.screens.editor.model.draft import (
    NOWHERE,
    Cell,
    Draft,
    Mix,
    moved,
    with_cells,
    with_side,
    without_units,
)
from trench_ecs.screens.editor.model.stock import Stock


class Ink(NamedTuple):
    kind: Literal["terrain", "hole", "zone", "hq", "flag", "trench", "unit", "eraser"]
    terrain: Mix = ()
    unit: str = ""

    @property
    def is_piece(self) -> bool:
        """A piece is put down once, whatever the brush."""
        return self.kind in ("hq", "unit")

    @property
    def is_owned(self) -> bool:
        return self.is_piece or self.kind == "zone"


ERASER = Ink("eraser")


def painted(draft: Draft, stock: Stock, ink: Ink, player: int, tiles: Iterable[Tile]) -> Draft:
    """Tiles off the board, and those that cannot take the ink, are passed over."""
    inside = set(filter(draft.holds, tiles))
    if ink.kind == "hq":
        return _with_hq(draft, stock, player, inside) if inside else draft
    if ink.kind == "unit":
        return _with_units(draft, stock, ink.unit, player, inside)
    if ink.kind == "eraser":
        draft, inside = _without_pieces(draft, stock, inside)
    inked = cache(lambda cell: _inked(cell, stock, ink, player))
    draft = with_cells(draft, {(x, y): inked(draft.cells[y][x]) for x, y in inside})
    sunk = (unit.at for unit in draft.units if unit.at in inside and not stock.is_firm(draft.at(unit.at)))
    return without_units(draft, sunk)


def ink_at(draft: Draft, stock: Stock, tile: Tile) -> tuple[Ink, int | None]:
    """The topmost thing on a tile, and whose it is."""
    if unit := next((unit for unit in draft.units if unit.at == tile), None):
        return Ink("unit", unit=unit.prefab), unit.player
    for player, side in enumerate(draft.sides):
        if tile in stock.under_hq(side.hq):
            return Ink("hq"), player
    if (cell := draft.at(tile)) is None:
        return Ink("hole"), None
    if cell.zone is not None:
        return Ink("zone"), cell.zone
    if cell.trench or cell.flag is not None:
        return Ink("trench" if cell.trench else "flag"), None
    return Ink("terrain", cell.terrain), None


def _inked(cell: Cell | None, stock: Stock, ink: Ink, player: int) -> Cell | None:
    if ink.kind == "terrain":
        bare = Cell(ink.terrain)
        return cell._replace(terrain=ink.terrain) if cell and stock.is_firm(bare) else bare
    if ink.kind == "zone":
        return cell if cell and cell.zone == player else Cell(stock.camp, player)
    if ink.kind == "hole" or cell is None:
        return None
    if ink.kind == "eraser":
        return Cell(cell.terrain) if cell.zone is None else stock.unzoned(cell)
    if cell.zone is not None or not stock.is_firm(cell):
        return cell
    return cell._replace(trench=True) if ink.kind == "trench" else cell._replace(flag=cell.flag or 0)


def _with_hq(draft: Draft, stock: Stock, player: int, tiles: Collection[Tile]) -> Draft:
    """It brings its zone with it, and takes the place of whatever stood there."""
    (x, y), (width, height) = min(tiles), draft.size
    corner = max(0, min(x, width - stock.hq.width)), max(0, min(y, height - stock.hq.height))
    if corner != draft.sides[player].hq:
        draft, _ = _without_pieces(draft, stock, set(stock.under_hq(corner)))
        draft = with_side(draft, player, moved(draft.sides[player], corner))
    return painted(draft, stock, Ink("zone"), player, stock.under_hq(corner))


def _with_units(draft: Draft, stock: Stock, prefab: str, player: int, tiles: set[Tile]) -> Draft:
    built_on = {tile for side in draft.sides for tile in stock.under_hq(side.hq)}
    there = {unit.at for unit in draft.units if (unit.prefab, unit.player) == (prefab, player)}
    free = [tile for tile in sorted(tiles - built_on - there) if stock.is_firm(draft.at(tile))]
    placed = (Placement(prefab, player, tile) for tile in free)
    return replace(draft, units=(*without_units(draft, free).units, *placed))


def _without_pieces(draft: Draft, stock: Stock, tiles: set[Tile]) -> tuple[Draft, set[Tile]]:
    """The draft with no unit or HQ on these tiles, and those of them that had none."""
    bare = tiles - {unit.at for unit in draft.units}
    for player, side in enumerate(draft.sides):
        if not tiles.isdisjoint(under := stock.under_hq(side.hq)):
            draft = with_side(draft, player, moved(side, NOWHERE))
            bare.difference_update(under)
    return without_units(draft, tiles), bare
