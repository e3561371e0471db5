"""The battle log: events in words."""

from collections import deque
from collections.abc import Iterable
from dataclasses import asdict

from components import Event, Owner, Phrase, View
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.resources import Resources
from systems.queries.words import name_of, phrase, team_name

LINES = 18
PREFABS = {"prefab": "unit", "skill": "skill", "doctrine": "doctrine"}
"""The fields of an event that name a prefab, and their placeholders."""


class BattleLog:
    """Remembers how far the history had come at each line, so that undo takes lines back too."""

    def __init__(self) -> None:
        self._lines: deque[tuple[int, int, Phrase]] = deque(maxlen=LINES * 10)

    def note(self, events: Iterable[Event], view: View, position: int) -> None:
        while self._lines and self._lines[-1][0] > position:
            self._lines.pop()
        for event in events:
            fields = asdict(event)  # type: ignore[call-overload]
            values: dict[str, Phrase | int] = {name: one for name, one in fields.items() if type(one) is int}
            values |= {
                word: name_of(view.rules.prefabs[fields[name]])
                for name, word in PREFABS.items()
                if name in fields
            }
            if (player := fields.get("player")) is not None:
                values["team"] = team_name(player)
                self._lines.append((position, player, phrase(f"log.{fields['event']}", **values)))

    def build(self, resources: Resources) -> Node:
        """An event is told if the language has a text for it."""
        told = [
            text("small", line, Owner(player))
            for _, player, line in self._lines
            if line.key in resources.texts
        ]
        return node(
            "well", told[-LINES:] or text("faded", phrase("log.empty")), gap=0, grow=1, padding=(10, 6)
        )
