"""The panel that says why a message was not taken."""

from components.inputs import Action
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, icon, row, text
from systems.queries.words import phrase
from trench_ecs.post.errors import PostRefusal
from trench_ecs.screens.battle.choices import Choices, choice_buttons, choose
from trench_ecs.screens.screen import Panel, Screen


class PostRefused(Panel):
    def __init__(self, screen: Screen, refusal: PostRefusal, ways: Choices) -> None:
        super().__init__(screen)
        self.refusal, self._ways = refusal, ways

    def opened(self) -> None:
        self.screen.cues.sounds.append("refusal")

    def build(self) -> Node:
        return dialog(
            self.refusal.title,
            row(icon("warning", "big_icon"), text("prose", self.refusal.advice, grow=1), gap=14),
            text("faded", phrase("post.nothing_lost")),
            buttons=[button("ok"), *choice_buttons(self._ways)],
            width=680,
        )

    def on_confirm(self) -> None:
        self.screen.pop()

    def act(self, action: Action) -> None:
        if not choose(self.screen, self._ways, action):
            super().act(action)
