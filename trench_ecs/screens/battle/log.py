"""The battle log: events in words."""

from collections import deque
from collections.abc import Iterable

from components import (
    Bought,
    Damaged,
    Destroyed,
    Dug,
    Event,
    IncomePaid,
    Looted,
    Owner,
    Phrase,
    Promoted,
    TurnBegan,
    View,
)
from systems.frontend.interface.nodes import Node, node
from systems.queries.words import name_of, phrase, team_name
from trench_ecs.screens.parts import text

LINES = 18
TOLD = (TurnBegan, IncomePaid, Bought, Dug, Looted, Damaged, Destroyed, Promoted)
NUMBERS = ("round", "gold", "cost", "amount", "level")


class BattleLog:
    """Remembers how far the history had come at each line, so that undo takes lines back too."""

    def __init__(self) -> None:
        self._lines: deque[tuple[int, int, Phrase]] = deque(maxlen=LINES * 4)

    def note(self, events: Iterable[Event], view: View, position: int) -> None:
        while self._lines and self._lines[-1][0] > position:
            self._lines.pop()
        for event in events:
            if isinstance(event, TOLD):
                values = {name: getattr(event, name) for name in NUMBERS if hasattr(event, name)}
                if prefab := getattr(event, "prefab", None):
                    values["unit"] = name_of(view.rules.prefabs[prefab])
                line = phrase(f"log.{event.event}", team=team_name(event.player), **values)
                self._lines.append((position, event.player, line))

    def build(self) -> Node:
        lines = [text("small", line, Owner(player)) for _, player, line in list(self._lines)[-LINES:]]
        return node(
            "well", lines or text("faded", phrase("log.empty")), gap=0, grow=1, width=230, padding=(10, 6)
        )
