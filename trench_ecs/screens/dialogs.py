"""The panel that says one thing."""

from components import Phrase
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, text
from trench_ecs.screens.screen import Panel, Screen


class Message(Panel):
    def __init__(self, screen: Screen, title: Phrase, detail: Phrase) -> None:
        super().__init__(screen)
        self._title, self._detail = title, detail

    def build(self) -> Node:
        return dialog(self._title, text("prose", self._detail), buttons=[button("ok")], width=720)

    def on_confirm(self) -> None:
        self.screen.pop()
