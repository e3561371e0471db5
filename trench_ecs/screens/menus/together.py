"""The ways to play with other people."""

from systems.frontend.interface.nodes import Node
from systems.queries.words import phrase
from trench_ecs.screens.online.entry import open_host, open_join
from trench_ecs.screens.parts import button, dialog, row, text
from trench_ecs.screens.screen import Panel
from trench_ecs.screens.split.entry import open_split

WAYS = "host_game", "join_game", "split_screen"


class Together(Panel):
    def build(self) -> Node:
        ways = [
            row(button(way, width=240), text("prose", phrase(f"together.{way}"), width=380), gap=14)
            for way in WAYS
        ]
        return dialog(phrase("together.title"), ways, buttons=[button("back")], width=720)

    def on_host_game(self) -> None:
        open_host(self.screen)

    def on_join_game(self) -> None:
        open_join(self.screen)

    def on_split_screen(self) -> None:
        open_split(self.screen)
