"""What the user has in hand, and the stroke that is being drawn with it."""

from dataclasses import dataclass

from components import Tile
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.mirrors import painted_in, reflections
from trench_ecs.screens.editor.model.painting import ERASER, Ink, takes
from trench_ecs.screens.editor.model.stock import Stock
from trench_ecs.screens.editor.model.strokes import dab, nearest_on, region, trail

TOOLS = ("brush", "fill", "eraser", "select")
BRUSH_SIZES = (1, 2, 3, 5, 9)


@dataclass
class Toolbox:
    chosen: Ink
    tool: str = "brush"
    size: int = 1
    mirror: str = "off"
    player: int = 0
    round: int = 0
    """When the units that are placed arrive. 0 is at the start."""

    @property
    def ink(self) -> Ink:
        ink = ERASER if self.tool == "eraser" else self.chosen
        return ink._replace(round=self.round) if ink.kind in ("unit", "eraser") else ink

    def tip(self, draft: Draft, stock: Stock, tile: Tile) -> set[Tile]:
        """The tiles that it covers when it is held over this one."""
        if self.ink.kind == "hq" and draft.holds(tile):
            (x, y), (width, height) = tile, draft.size
            return set(stock.under_hq((min(x, width - stock.hq.width), min(y, height - stock.hq.height))))
        return (
            {tile}
            if self.ink.is_piece or self.ink.goal or self.tool in ("fill", "select")
            else dab(tile, self.size)
        )


class Stroke:
    """From pen down to pen up. It is always painted anew on the draft that it began on."""

    def __init__(self, before: Draft, stock: Stock, toolbox: Toolbox) -> None:
        self.before = self.draft = before
        self._stock, self._toolbox = stock, toolbox
        self._images = reflections(before, stock, toolbox.mirror)
        self._tiles: set[Tile] = set()
        self._start: Tile | None = None
        self.end: Tile | None = None

    @property
    def is_refused(self) -> bool:
        """Whether none of its tiles can take the ink."""
        tiles = list(filter(self.before.holds, self._tiles))
        return bool(tiles) and not any(takes(self.before, self._stock, self._toolbox.ink, at) for at in tiles)

    def extend(self, tile: Tile) -> None:
        box, before = self._toolbox, self.before
        if tile == self.end:
            return
        self._start = self._start or tile
        if box.ink.goal:
            self._tiles = {nearest_on(before, self._start), nearest_on(before, tile)}
        elif box.ink.is_piece:
            # A piece follows the pen, and stays at the edge of the board if the pen leaves it.
            self._tiles = box.tip(before, self._stock, tile) if before.holds(tile) else self._tiles
        elif box.tool == "fill":
            self._tiles = self._tiles or region(before, tile)
        else:
            self._tiles.update(*(dab(step, box.size) for step in trail(self.end or tile, tile)))
        self.end = tile
        self.draft = painted_in(self._images, before, self._stock, box.ink, box.player, self._tiles)
