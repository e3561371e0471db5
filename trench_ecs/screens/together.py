"""The ways to play with other people."""

from systems.frontend.interface.nodes import Node
from systems.frontend.interface.widgets import button, dialog, row, text
from systems.queries.words import phrase
from trench_ecs.screens.campaign.for_two import MissionsForTwo
from trench_ecs.screens.copying import clipboard_text
from trench_ecs.screens.online.forms import HostForm, JoinForm
from trench_ecs.screens.screen import Panel
from trench_ecs.screens.split.setup import SplitSetup

WAYS = "by_post", "host_game", "join_game", "together_games", "split_screen", "for_two"


class Together(Panel):
    def build(self) -> Node:
        ways = [
            row(button(way, width=240), text("detail", phrase(f"together.{way}"), grow=1), gap=14)
            for way in WAYS
        ]
        hint = text("guide", phrase("together.paste"))
        return dialog(
            phrase("together.title"), ways, hint, buttons=[button("paste"), button("back")], width=780
        )

    def on_paste(self) -> None:
        self.game.open.pasted(clipboard_text(self.screen))

    def on_by_post(self) -> None:
        self.game.open.post()

    def on_my_games(self) -> None:
        self.game.open.my_games()

    def on_host_game(self) -> None:
        self.screen.push(HostForm(self.screen))

    def on_join_game(self) -> None:
        self.screen.push(JoinForm(self.screen))

    def on_for_two(self) -> None:
        self.screen.push(MissionsForTwo(self.screen))

    def on_split_screen(self) -> None:
        self.screen.push(SplitSetup(self.screen))
