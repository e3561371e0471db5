"""The battle log: events in words."""

from collections import deque
from collections.abc import Iterable

from components import Event, Owner, Phrase, View
from components.screen import Camera, Viewport
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.outcomes import told
from systems.frontend.resources import Resources
from systems.queries.words import phrase
from systems.world import single

LINES, LINE = 18, 18
AROUND = 160
"""The height of what shares the rail with the log, whose lines give way to a taller tray."""


class BattleLog:
    """Remembers how far the history had come at each line, so that undo takes lines back too."""

    def __init__(self) -> None:
        self._lines: deque[tuple[int, int | None, Phrase]] = deque(maxlen=LINES * 10)

    def note(self, events: Iterable[Event], view: View, position: int) -> None:
        while self._lines and self._lines[-1][0] > position:
            self._lines.pop()
        for event in events:
            if line := told(event, view):
                self._lines.append((position, getattr(event, "player", None), line))

    def build(self, resources: Resources) -> Node:
        """An event is told if the language has a text for it."""
        shown = [
            text("small", line, player is not None and Owner(player))
            for _, player, line in self._lines
            if line.key in resources.texts
        ]
        room = single(Camera).area[3] / single(Viewport).scale - AROUND
        return node(
            "well",
            shown[-max(1, min(LINES, int(room / LINE))) :] or text("faded", phrase("log.empty")),
            gap=0,
            grow=1,
            padding=(10, 6),
        )
