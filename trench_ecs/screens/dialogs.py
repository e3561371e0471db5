"""Panels that ask one question, or say one thing."""

from components import Phrase
from systems.frontend.interface.nodes import Node
from trench_ecs.screens.parts import button, dialog, text
from trench_ecs.screens.screen import Panel, Question, Screen

__all__ = ["Message", "Question"]


class Message(Panel):
    def __init__(self, screen: Screen, title: Phrase, detail: Phrase) -> None:
        super().__init__(screen)
        self._title, self._detail = title, detail

    def build(self) -> Node:
        return dialog(self._title, text("prose", self._detail), buttons=[button("ok")], width=720)

    def on_confirm(self) -> None:
        self.screen.pop()
