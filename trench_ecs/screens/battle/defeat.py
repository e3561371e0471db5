"""The panel for a player who is out of a battle that others fight on."""

from collections.abc import Callable

from components import Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, icon, row, text
from systems.queries.words import phrase
from trench_ecs.screens.screen import Panel, Screen


class KnockedOut(Panel):
    def __init__(
        self, screen: Screen, round: int, leave: Callable[[], None], note: Phrase | None = None
    ) -> None:
        super().__init__(screen)
        self._round, self._leave, self._note = round, leave, note

    def opened(self) -> None:
        self.screen.cues.sounds.append("defeat")

    def build(self) -> Node:
        detail = text("prose", phrase("defeat.detail", round=self._round), grow=1)
        return dialog(
            phrase("defeat.title"),
            row(icon("skull", "portrait"), detail, gap=16),
            self._note and text("faded", self._note),
            buttons=[button("watch_on"), button("leave")],
            width=540,
        )

    def on_confirm(self) -> None:
        self.screen.pop()

    def on_leave(self) -> None:
        self._leave()
