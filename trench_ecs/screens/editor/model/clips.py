"""Copying, cutting, flipping and pasting a rectangle of ground. Zones, HQs and units are no part of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components import Tile
from trench_ecs.screens.editor.model.draft import Cell, Draft, with_cells, with_flags_numbered, without_units
from trench_ecs.screens.editor.model.mirrors import Flip, Reflection
from trench_ecs.screens.editor.model.placing import landmarks, with_landmarks
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.strokes import Corners, rectangle


class Patch(NamedTuple):
    cell: Cell | None
    landmark: str | None = None


class Clip(NamedTuple):
    size: tuple[int, int]
    patches: Mapping[Tile, Patch]
    """From its own top left. Where the source had a spawn zone, it has nothing."""

    def flipped(self, flip: Flip) -> "Clip":
        image = Reflection(flip, self.size, ())
        return Clip(self.size, {image.tile(tile): patch for tile, patch in self.patches.items()})

    def corners_around(self, middle: Tile) -> Corners:
        left, top = middle[0] - (self.size[0] - 1) // 2, middle[1] - (self.size[1] - 1) // 2
        return (left, top), (left + self.size[0] - 1, top + self.size[1] - 1)


def copied(draft: Draft, area: Corners) -> Clip:
    ((left, top), (right, bottom)), standing = area, landmarks(draft)
    patches = {
        (x - left, y - top): Patch(draft.at((x, y)), standing.get((x, y)))
        for x, y in rectangle(area)
        if _is_free(draft, (x, y))
    }
    return Clip((right - left + 1, bottom - top + 1), patches)


def cleared(draft: Draft, stock: Stock, area: Corners) -> Draft:
    """Plain ground is left."""
    return _patched(draft, stock, dict.fromkeys(rectangle(area), Patch(Cell(stock.plain))))


def pasted(draft: Draft, stock: Stock, clip: Clip, corner: Tile, images: Sequence[Reflection] = ()) -> Draft:
    """What hangs over the edge is left out. Where the paste meets its mirror images, it wins."""
    own = {(corner[0] + x, corner[1] + y): patch for (x, y), patch in clip.patches.items()}
    mirrored = {image.tile(tile): patch for image in images for tile, patch in own.items()}
    return _patched(draft, stock, mirrored | own)


def _patched(draft: Draft, stock: Stock, patches: Mapping[Tile, Patch]) -> Draft:
    patches = {tile: patch for tile, patch in patches.items() if _is_free(draft, tile)}
    cells = {tile: patch.cell for tile, patch in patches.items() if patch.cell != draft.at(tile)}
    draft = with_cells(draft, cells)
    draft = (
        with_flags_numbered(draft)
        if any(cell and cell.flag is not None for cell in cells.values())
        else draft
    )
    draft = with_landmarks(draft, {tile: patch.landmark for tile, patch in patches.items()})
    return without_units(draft, (tile for tile, cell in cells.items() if not stock.is_firm(cell)))


def _is_free(draft: Draft, tile: Tile) -> bool:
    cell = draft.at(tile)
    return draft.holds(tile) and (cell is None or cell.zone is None)
