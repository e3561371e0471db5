"""The battle log: all that the viewer has witnessed, turn by turn. A line points at its place."""

from typing import Any

from components import Owner, TurnBegan
from components.history import Paged, Traces
from components.inputs import Action
from components.screen import Control, Viewport
from systems.frontend.camera import lens_of
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row, text
from systems.frontend.resources import Resources
from systems.queries.words import phrase, team_name
from systems.world import single
from trench_ecs.screens.battle.history.entries import Entry
from trench_ecs.screens.battle.history.lines import TraceEntities, entry_line, is_told
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.battle.history.traces import traces_of
from trench_ecs.screens.battle.parts import AddOn, Source
from trench_ecs.screens.screen import Screen

PADDING, BUTTONS = (7, 6), 26
"""Around the lines, and how thick the bar of buttons is."""
WHEEL_LINES = 3


class BattleLog(AddOn[Any]):
    """It shows the newest lines, until the player turns back."""

    def __init__(self, screen: Screen, source: Source[Any]) -> None:
        self._screen, self._source = screen, source
        self._entries: list[Entry] = []
        self._record: Record | None = None
        self._end: int | None = None
        """How many entries lead up to the bottom line. `None` follows the battle."""
        self._page, self._room = range(0), (0, 0)
        self._panel = node("well")
        self._read_for: tuple[object, ...] = ()
        self._built_for: tuple[object, ...] = ()
        self._drawn_for: tuple[object, ...] = ()
        self._shown = TraceEntities()

    def build(self, width: int, height: int) -> Node:
        self._read()
        if self._built_for != (now := (self._read_for, self._end, width, height, single(Viewport).scale)):
            self._built_for, self._panel = now, self._build(width, height)
        return self._panel

    def watched(self) -> tuple[object, ...]:
        return self._source.record, self._source.record.complete

    def tick(self, dt: float) -> None:
        screen, pointed = self._screen, self._screen.focus.control
        index = pointed.value if pointed and pointed.name == "log_line" else None
        entry = self._entries[index] if isinstance(index, int) and index < len(self._entries) else None
        if self._drawn_for != (now := (entry, entry and lens_of(screen.camera).tile)):
            self._drawn_for = now
            traces = (
                traces_of([entry], self._source.view, screen.resources) if entry and entry.hit else Traces()
            )
            self._shown.show(traces, entry)

    def on_log_line(self, index: int) -> None:
        if tiles := [tile for entry in self._entries[index : index + 1] for tile in entry.tiles]:
            (x0, y0), (x1, y1) = tiles[0], tiles[-1]
            self._screen.camera.centre = (x0 + x1 + 1) / 2, (y0 + y1 + 1) / 2

    def on_log_page(self, step: int) -> None:
        page, count = self._page, len(self._entries)
        self._scroll_to(page.start if step < 0 else page.stop + self._fitting(range(page.stop, count)))

    def on_log_scroll(self, notches: float) -> None:
        self._scroll_to(self._page.stop - (round(notches * WHEEL_LINES) or (notches > 0) - (notches < 0)))
        # Another line has come under the pointer.
        self._screen.focus.control = None

    def on_log_newest(self) -> None:
        self._end = None

    def _scroll_to(self, end: int) -> None:
        end = max(end, self._fitting(range(len(self._entries))))
        self._end = end if end < len(self._entries) else None

    def _read(self) -> None:
        record, position, resources = self._source.record, self._source.position, self._screen.resources
        commands = record.commands[:position] if record.complete else []
        if self._read_for == (now := (record, commands[-1:], resources)):
            return
        self._read_for = now
        self._entries = [entry for played in commands for entry in played.lines if is_told(entry, resources)]
        if record is not self._record or (self._end or 0) >= len(self._entries):
            self._record, self._end = record, None

    def _build(self, width: int, height: int) -> Node:
        """A low panel has its buttons at the side."""
        is_low = 2 * height < width + 40
        across, down = width - 2 * PADDING[0], height - 2 * PADDING[1]
        self._room = (across - BUTTONS - 4, down) if is_low else (across, down - BUTTONS - 4)
        count = len(self._entries)
        end = self._end or count
        self._page = page = range(end - self._fitting(range(end - 1, -1, -1)), end)
        lines = [self._line(index) for index in page]
        if not lines:
            lines = [text("faded", phrase("log.empty" if self._source.record.complete else "log.reading"))]
        elif not isinstance((first := self._entries[page[0]]).event, TurnBegan):
            lines.insert(0, _heading(first))
        at_start = None if page.start else phrase("refusal.log_start")
        at_end = phrase("refusal.log_end") if end == count else None
        size: dict[str, Any] = {"width": None, "height": None, "width" if is_low else "height": BUTTONS}
        buttons = [
            button("log_earlier", value=-1, refusal=at_start, grow=1, **size),
            button("log_later", value=1, refusal=at_end, grow=1, **size),
            button("log_newest", refusal=at_end, grow=1, **size),
        ]
        listing = column(lines, Paged("log_scroll"), gap=0, width=self._room[0], height=self._room[1])
        bar = column(buttons, gap=2, height=down) if is_low else row(buttons, gap=4)
        flow = "row" if is_low else "column"
        return node("well", listing, bar, flow=flow, gap=4, padding=PADDING, width=width, height=height)

    def _line(self, index: int) -> Node:
        entry = self._entries[index]
        if isinstance(entry.event, TurnBegan):
            return _heading(entry)
        line = entry_line(entry)
        return line._replace(parts=(Control(Action("log_line", index)),)) if entry.tiles else line

    def _fitting(self, indexes: range) -> int:
        """How many of these entries have room below a heading. There is always room for one."""
        width, height = (round(length * single(Viewport).scale) for length in self._room)
        for count, index in enumerate(indexes):
            if count == 0:
                height -= _height(_heading(self._entries[index]), width)
            height -= _height(self._line(index), width)
            if height < 0:
                return max(1, count)
        return len(indexes)


def _heading(entry: Entry) -> Node:
    words = phrase("log.turn_began", round=entry.round, team=team_name(entry.mover))
    return node("log_heading", text("log_heading", words, Owner(entry.mover), grow=1))


def _height(line: Node, width: int) -> int:
    resources = single(Resources)
    box = Box(column(line), resources, single(Viewport).scale, resources.theme.inks.text)
    box.arrange(width, 0)
    return box.children[0].height
