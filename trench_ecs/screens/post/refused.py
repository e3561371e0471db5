"""The panel that says why a message was not taken."""

from collections.abc import Callable

from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, icon, row, text
from systems.queries.words import phrase
from trench_ecs.post.errors import PostRefusal
from trench_ecs.screens.screen import Panel, Screen


class PostRefused(Panel):
    def __init__(self, screen: Screen, refusal: PostRefusal, open_match: Callable[[], None] | None) -> None:
        super().__init__(screen)
        self.refusal, self._open_match = refusal, open_match

    def opened(self) -> None:
        self.screen.cues.sounds.append("refusal")

    def build(self) -> Node:
        return dialog(
            self.refusal.title,
            row(icon("warning", "big_icon"), text("prose", self.refusal.advice, grow=1), gap=14),
            text("faded", phrase("post.nothing_lost")),
            buttons=[button("ok"), button("post_open") if self._open_match else None],
            width=680,
        )

    def on_confirm(self) -> None:
        self.screen.pop()

    def on_open_match(self) -> None:
        if self._open_match:
            self.screen.pop()
            self._open_match()
