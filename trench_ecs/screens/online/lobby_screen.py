"""The screen between matches: over the title's skirmish, the lobby or the room that the client is in."""

from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, dialog, text
from systems.queries.words import phrase
from trench_ecs.net.replies import Error
from trench_ecs.screens.menus.skirmish import Skirmish
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.lobby import Lobby
from trench_ecs.screens.online.remote_source import show_online_battle
from trench_ecs.screens.online.waiting import WaitingRoom
from trench_ecs.screens.screen import Game, Screen


class LobbyScreen(Screen):
    def __init__(self, game: Game, connection: Connection) -> None:
        super().__init__(game)
        self._connection, connection.holder = connection, self
        self._skirmish = Skirmish(self)

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        client = self._connection.client
        words = phrase("online.connecting" if client and not self._connection.hosted else "online.starting")
        return dialog(phrase("online.wait"), text("value", words), buttons=[button("cancel")], width=480)

    def tick(self, dt: float) -> None:
        self._skirmish.tick(dt)
        connection = self._connection
        for news in connection.news(self):
            self._open_panel()
            if isinstance(news, Error):
                base = self.panels[1] if len(self.panels) > 1 else None
                (base.refused if isinstance(base, Lobby) else self.refuse)(news.reason)
            self.refresh()
        if connection.holder is self:
            self._open_panel()
            if len(self.panels) > 1 and isinstance(base := self.panels[1], Lobby | WaitingRoom):
                base.tick()
            self._open_battle()

    def watched(self) -> tuple[object, ...]:
        client = self._connection.client
        return *super().watched(), client and (client.connected, client.entering)

    def leave(self) -> None:
        self._connection.release(self)

    def on_back(self) -> None:
        self.game.open.title()

    def _open_panel(self) -> None:
        client = self._connection.client
        if client and (client.connected or client.room):
            kind = WaitingRoom if client.room else Lobby
            if len(self.panels) == 1 or not isinstance(self.panels[1], kind):
                del self.panels[1:]
                self.push(kind(self, self._connection, client))

    def _open_battle(self) -> None:
        """A match that is over is shown only to one who was in it."""
        connection, client = self._connection, self._connection.client
        if client and client.room and client.view and connection.watched != (client.room.code, client.match):
            connection.watched = client.room.code, client.match
            if client.returned or not client.view.outcome:
                game = self.game
                show_online_battle(game, connection, client, lambda: game.show(LobbyScreen(game, connection)))
