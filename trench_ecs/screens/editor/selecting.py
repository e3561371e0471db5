"""The select tool: a rectangle of ground, the clipboard, and their buttons."""

from components import Phrase, Tile
from systems.frontend.interface.fitting import is_small
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, column, row
from systems.queries.words import phrase
from trench_ecs.screens.editor.model.clips import Clip, cleared, copied, pasted
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.mirrors import Flip, reflections
from trench_ecs.screens.editor.model.soldiers import unit_at
from trench_ecs.screens.editor.model.strokes import Corners, corners, nearest_on, rectangle
from trench_ecs.screens.editor.model.toolbox import Toolbox
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.editor.unit_form import UnitForm


class Selector:
    """The clipboard stays when another map is opened."""

    def __init__(self, editor: Editing, box: Toolbox) -> None:
        self._editor, self._box = editor, box
        self.area: Corners | None = None
        self.clip: Clip | None = None
        self.pasting = False
        self._pen: tuple[Tile, Tile] | None = None
        """Where it went down, and where it is."""
        self._preview: tuple[object, Draft] | None = None

    def put_away(self) -> None:
        self.area, self.pasting, self._pen = None, False, None

    def draw(self, tile: Tile) -> None:
        self._pen = self._pen[0] if self._pen else tile, tile
        if not self.pasting:
            self.area = corners(nearest_on(self._editor.work.draft, end) for end in self._pen)

    def lift(self) -> bool:
        """Whether the pen was down. A click on a unit opens its form."""
        pen, self._pen = self._pen, None
        if pen and self.pasting:
            self._editor.edit(self.shown(pen[1]))
        elif pen and pen[0] == pen[1] and unit_at(self._editor.work.draft, pen[0], self._box.round):
            self._editor.screen.push(UnitForm(self._editor, pen[0], self._box.round))
        return pen is not None

    def shown(self, cursor: Tile | None) -> Draft:
        """The draft as it would be after a paste here."""
        draft, stock = self._editor.work.draft, self._editor.stock
        if not (self.pasting and self.clip and cursor):
            return draft
        inputs = draft, self.clip, cursor, self._box.mirror
        if self._preview is None or self._preview[0] != inputs:
            corner, images = self.clip.corners_around(cursor)[0], reflections(draft, stock, self._box.mirror)
            self._preview = inputs, pasted(draft, stock, self.clip, corner, images)
        return self._preview[1]

    def tiles(self, cursor: Tile | None) -> list[Tile]:
        area = self.clip.corners_around(cursor) if self.pasting and self.clip and cursor else self.area
        return rectangle(area) if area else []

    def advice(self) -> Phrase:
        if self.pasting:
            return phrase("editor.guide.paste")
        if self.area is None:
            return phrase("editor.guide.select")
        (left, top), (right, bottom) = self.area
        return phrase("editor.guide.selected", width=right - left + 1, height=bottom - top + 1)

    def buttons(self) -> Node:
        none = None if self.area else phrase("refusal.nothing_selected")
        empty = None if self.clip else phrase("refusal.nothing_copied")
        groups = (
            [("copy", none), ("cut", none), ("paste_held" if self.pasting else "paste", empty)],
            [(name, None if self.pasting else none) for name in ("flip_across", "flip_down")]
            + [("all", None)],
        )
        width = 260 if is_small() else 280
        rows = [
            row(
                [button(f"editor_{name}", refusal=why, width=width) for name, why in group],
                gap=4,
                justify="centre",
            )
            for group in groups
        ]
        return column(rows, gap=4, grow=1, justify="centre")

    def on_select_all(self) -> None:
        width, height = self._editor.work.draft.size
        self._box.tool, self.pasting, self.area = "select", False, ((0, 0), (width - 1, height - 1))

    def on_copy_ground(self) -> None:
        if self.area is None:
            self._editor.screen.refuse(phrase("refusal.nothing_selected"))
        else:
            self.clip = copied(self._editor.work.draft, self.area)
            self._editor.screen.cues.sounds.append("select")

    def on_cut_ground(self) -> None:
        self.on_copy_ground()
        if self.area:
            self._editor.edit(cleared(self._editor.work.draft, self._editor.stock, self.area))

    def on_paste_ground(self) -> None:
        """Takes the copy in hand, or puts it away again."""
        if self.clip is None:
            self._editor.screen.refuse(phrase("refusal.nothing_copied"))
        else:
            self._box.tool, self.pasting, self.area = "select", not self.pasting, None

    def on_flip_across(self) -> None:
        self._flip((True, False))

    def on_flip_down(self) -> None:
        self._flip((False, True))

    def _flip(self, flip: Flip) -> None:
        """The copy in hand, or else the selected ground where it lies."""
        draft = self._editor.work.draft
        if self.pasting and self.clip:
            self.clip = self.clip.flipped(flip)
        elif self.area:
            self._editor.edit(
                pasted(draft, self._editor.stock, copied(draft, self.area).flipped(flip), self.area[0])
            )
