"""Panels that ask one question, or say one thing."""

from collections.abc import Callable

from components import Phrase
from systems.frontend.interface.nodes import Node
from trench_ecs.screens.parts import button, dialog, text
from trench_ecs.screens.screen import Panel, Screen


class Question(Panel):
    def __init__(self, screen: Screen, title: Phrase, detail: Phrase, then: Callable[[], object]) -> None:
        super().__init__(screen)
        self._title, self._detail, self._then = title, detail, then

    def build(self) -> Node:
        return dialog(
            self._title, text("prose", self._detail), buttons=[button("yes"), button("cancel")], width=480
        )

    def on_yes(self) -> None:
        self.screen.pop()
        self._then()

    on_confirm = on_yes


class Message(Panel):
    def __init__(self, screen: Screen, title: Phrase, detail: Phrase) -> None:
        super().__init__(screen)
        self._title, self._detail = title, detail

    def build(self) -> Node:
        return dialog(self._title, text("prose", self._detail), buttons=[button("ok")], width=720)

    def on_confirm(self) -> None:
        self.screen.pop()
