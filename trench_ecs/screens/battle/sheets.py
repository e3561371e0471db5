"""A panel of boxes to read, in as many columns as the window has room for."""

from collections.abc import Sequence

from components import Tile
from systems.frontend.interface.fitting import scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, row
from trench_ecs.screens.battle.compact import size_of
from trench_ecs.screens.screen import Panel, Screen

COLUMN, GAP, FRAME, MARGIN = 280, 6, 36, 8
"""The least width of a column, the room between boxes, and that which the panel's frame takes across."""


class Sheet(Panel):
    """When it closes, the board's cursor is back where it was."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._cursor: Tile | None = screen.selection.cursor

    def on_back(self) -> None:
        self.screen.pop()
        self.screen.selection.cursor = self._cursor

    def on_confirm(self) -> None:
        self.on_back()


def box(*items: object) -> Node:
    return node("well", *items, padding=(10, 6), gap=1)


def sheet(heading: Sequence[Node | None], boxes: Sequence[Node], width: int) -> Node:
    """At most this wide. Each box goes into the column that is shortest so far."""
    count = max(1, min(len(boxes), (width - FRAME + GAP) // (COLUMN + GAP)))
    each = min(COLUMN + 60, (width - FRAME - GAP * (count - 1)) // count)
    columns: list[list[Node]] = [[] for _ in range(count)]
    heights = [0] * count
    for one in boxes:
        shortest = heights.index(min(heights))
        columns[shortest].append(one)
        heights[shortest] += size_of(one, each)[1] + GAP
    body = row([column(part, gap=GAP, grow=1) for part in columns], gap=GAP, align="start")
    return node(
        "panel",
        row(list(heading), button("close_sheet", height=32), gap=6),
        scroll("sheet", body),
        width=count * (each + GAP) - GAP + FRAME,
        padding=(FRAME // 2, 12),
        gap=8,
    )
