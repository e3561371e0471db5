"""The ways to play with other people."""

from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, row, text
from systems.queries.words import phrase
from trench_ecs.screens.online.forms import HostForm, JoinForm
from trench_ecs.screens.screen import Panel
from trench_ecs.screens.split.setup import SplitSetup

WAYS = "host_game", "join_game", "split_screen"


class Together(Panel):
    def build(self) -> Node:
        ways = [
            row(button(way, width=240), text("prose", phrase(f"together.{way}"), width=380), gap=14)
            for way in WAYS
        ]
        return dialog(phrase("together.title"), ways, buttons=[button("back")], width=720)

    def on_host_game(self) -> None:
        self.screen.push(HostForm(self.screen))

    def on_join_game(self) -> None:
        self.screen.push(JoinForm(self.screen))

    def on_split_screen(self) -> None:
        self.screen.push(SplitSetup(self.screen))
