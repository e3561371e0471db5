"""What the pen does between going down and coming up, and what the board shows meanwhile."""

from dataclasses import replace

from components import Phrase, Tile
from systems.queries.words import phrase
from trench_ecs.screens.editor.draft_renderer import DraftPicture
from trench_ecs.screens.editor.model.draft import Draft
from trench_ecs.screens.editor.model.painting import Ink
from trench_ecs.screens.editor.model.plan import most
from trench_ecs.screens.editor.model.toolbox import Stroke, Toolbox
from trench_ecs.screens.editor.pointing import marks
from trench_ecs.screens.editor.saving import Editing
from trench_ecs.screens.editor.selecting import Selector


class Drawing:
    def __init__(self, editor: Editing, box: Toolbox, picture: DraftPicture) -> None:
        self._editor, self._box, self._picture = editor, box, picture
        self.selector = Selector(editor, box)
        self.stroke: Stroke | None = None
        self._marked_for: tuple[object, ...] = ()

    def draw(self, tile: Tile) -> None:
        draft = self._editor.work.draft
        if self._box.tool == "select":
            self.selector.draw(tile)
        elif self.stroke or draft.holds(tile) or self._box.tool != "fill":
            self.stroke = self.stroke or Stroke(draft, self._editor.stock, self._box)
            self.stroke.extend(tile)

    def lift(self) -> None:
        stroke, self.stroke, screen = self.stroke, None, self._editor.screen
        if self.selector.lift():
            screen.cues.sounds.append("select")
            screen.refresh()
        elif stroke and stroke.draft != stroke.before:
            self._editor.edit(stroke.draft)
            screen.cues.sounds.append("select")
        elif stroke and stroke.is_refused:
            screen.refuse(_refusal(self._box.ink))
        elif stroke and self._box.ink.kind == "veteran" and _has_all_veterans(stroke.before):
            screen.refuse(phrase("refusal.list_is_full", count=most("veterans")))

    def show(self, cursor: Tile | None) -> None:
        editor, box, selector, picture = self._editor, self._box, self.selector, self._picture
        if box.tool != "select":
            selector.put_away()
        picture.draft, picture.round = self.stroke.draft if self.stroke else selector.shown(cursor), box.round
        draft = editor.work.draft
        now = cursor, replace(box), draft, editor.faults, selector.area, selector.pasting and selector.clip
        if now != self._marked_for:
            is_selecting = box.tool == "select"
            tip = (
                selector.tiles(cursor)
                if is_selecting
                else box.tip(draft, editor.stock, cursor)
                if cursor
                else ()
            )
            is_mirrored = selector.pasting if is_selecting else box.ink.kind not in ("area", "veteran")
            mirror = box.mirror if is_mirrored else "off"
            self._marked_for, picture.marks = (
                now,
                marks(draft, editor.stock, tip, mirror, cursor, editor.faults),
            )


def _has_all_veterans(draft: Draft) -> bool:
    return draft.plan is not None and len(draft.plan.mission.veterans) == most("veterans")


def _refusal(ink: Ink) -> Phrase:
    if ink.kind == "landmark":
        return phrase("refusal.no_landmark_here")
    if ink.round:
        return phrase("refusal.no_newcomer_here")
    return phrase("refusal.no_unit_here" if ink.is_piece else "refusal.no_marking_here")
