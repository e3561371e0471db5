"""What each ink does to the tiles that it is put on."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from components import Placement, Tile
from components.goals import Newcomer
from trench_ecs.screens.editor.model import placing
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
from trench_ecs.screens.editor.model.goals import Slot
from trench_ecs.screens.editor.model.stock import Stock


class Ink(NamedTuple):
    kind: Literal[
        "terrain", "hole", "zone", "hq", "flag", "trench", "unit", "eraser", "landmark", "area", "veteran"
    ]
    terrain: Mix = ()
    unit: str = ""
    """A unit's id, or a landmark's."""
    round: int = 0
    """When a unit comes as a reinforcement. The eraser looks for those of this round first."""
    goal: Slot | None = None
    """Whose area it is."""

    @property
    def is_piece(self) -> bool:
        """A piece is put down once, whatever the brush."""
        return self.kind in ("hq", "unit", "landmark", "veteran")

    @property
    def is_owned(self) -> bool:
        return self.kind in ("hq", "unit", "zone")


ERASER = Ink("eraser")


def painted(draft: Draft, stock: Stock, ink: Ink, player: int, tiles: Iterable[Tile]) -> Draft:
    """Tiles off the board, and those that cannot take the ink, are passed over."""
    inside = set(filter(draft.holds, tiles))
    if ink.kind == "hq":
        return _with_hq(draft, stock, player, inside) if inside else draft
    if ink.goal:
        return placing.with_area(draft, ink.goal, inside)
    if ink.kind in ("landmark", "veteran") or (ink.kind == "unit" and ink.round):
        for tile in sorted(inside):
            draft = _with_marker(draft, ink, player, tile) if takes(draft, stock, ink, tile) else draft
        return draft
    if ink.kind == "unit":
        return _with_units(draft, stock, ink.unit, player, inside)
    if ink.kind == "eraser":
        draft, inside = _erased(draft, stock, inside, ink.round)
    inked = cache(lambda cell: _inked(cell, stock, ink, player))
    draft = with_cells(draft, {(x, y): inked(draft.cells[y][x]) for x, y in inside})
    sunk = (unit.at for unit in draft.units if unit.at in inside and not stock.is_firm(draft.at(unit.at)))
    return without_units(draft, sunk)


def takes(draft: Draft, stock: Stock, ink: Ink, tile: Tile) -> bool:
    """Whether the ink can go on a tile of the board."""
    if ink.kind == "landmark":
        return placing.bears_landmark(draft, stock, tile)
    if ink.kind in ("flag", "trench") or (ink.kind == "unit" and ink.round):
        return placing.is_field(draft, stock, tile)
    if ink.kind in ("unit", "veteran"):
        return stock.is_firm(draft.at(tile)) and all(tile not in stock.under_hq(s.hq) for s in draft.sides)
    return True


def ink_at(draft: Draft, stock: Stock, tile: Tile) -> tuple[Ink, int | None]:
    """The topmost thing on a tile, and whose it is."""
    if unit := next((unit for unit in draft.units if unit.at == tile), None):
        return Ink("unit", unit=unit.prefab), unit.player
    for player, side in enumerate(draft.sides):
        if tile in stock.under_hq(side.hq):
            return Ink("hq"), player
    for wave, newcomer in placing.newcomers(draft.plan).get(tile, ()):
        return Ink("unit", unit=newcomer.prefab, round=wave.round), wave.player
    if draft.plan and tile in draft.plan.mission.veterans:
        return Ink("veteran"), None
    if landmark := placing.landmarks(draft).get(tile):
        return Ink("landmark", unit=landmark), None
    if (cell := draft.at(tile)) is None:
        return Ink("hole"), None
    if cell.zone is not None:
        return Ink("zone"), cell.zone
    if cell.trench or cell.flag is not None:
        return Ink("trench" if cell.trench else "flag"), None
    return Ink("terrain", cell.terrain), None


def _with_marker(draft: Draft, ink: Ink, player: int, tile: Tile) -> Draft:
    if ink.kind == "landmark":
        return placing.with_landmarks(draft, {tile: ink.unit})
    if ink.kind == "veteran":
        return placing.with_veterans_place(draft, tile)
    return placing.with_newcomer(draft, ink.round, player, Newcomer(ink.unit, tile))


def _erased(draft: Draft, stock: Stock, tiles: set[Tile], round: int) -> tuple[Draft, set[Tile]]:
    """The draft without the topmost thing on each tile, and the tiles that had only ground."""
    coming = placing.newcomers(draft.plan, round)
    due = {tile for tile in tiles & coming.keys() if coming[tile][0][0].round == round}
    draft, bare = _without_pieces(draft, stock, tiles - due)
    return placing.erased(draft, bare | due, round)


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
