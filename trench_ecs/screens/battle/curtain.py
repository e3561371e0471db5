"""Under fog, a curtain falls while one player hands the screen to another."""

from collections.abc import Callable

from components import Commander, Owner
from components.screen import Image
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, text
from systems.queries.words import phrase, team_name
from trench_ecs.screens.screen import Panel, Screen


class Curtain(Panel):
    def __init__(self, screen: Screen, player: int, commander: Commander, lift: Callable[[], None]) -> None:
        super().__init__(screen)
        self._player, self._commander, self._lift = player, commander, lift

    def build(self) -> Node:
        team = team_name(self._player)
        banner = node(
            "team_banner",
            Owner(self._player),
            text("banner", phrase("banner.turn", team=team)),
            padding=(48, 10),
        )
        face = node("portrait", Image(self._commander.portrait), Owner(self._player), width=160, height=160)
        return node(
            "curtain",
            face,
            banner,
            text("body", phrase("curtain.hand_over", team=team)),
            button("ready", width=240),
            gap=20,
        )

    def on_confirm(self) -> None:
        self.screen.pop()
        self._lift()

    on_ready = on_confirm

    def on_back(self) -> None:
        """Only the next player lifts it."""
