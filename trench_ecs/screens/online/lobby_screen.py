"""The screen between matches: over the title's skirmish, the lobby or the room that the client is in."""

from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, dialog, text
from systems.queries.words import phrase
from trench_ecs.net.addresses import as_typed
from trench_ecs.net.replies import Error
from trench_ecs.net.seat_messages import Challenge
from trench_ecs.screens.menus.skirmish import Skirmish
from trench_ecs.screens.online.connection import Connection
from trench_ecs.screens.online.guarding import guarding
from trench_ecs.screens.online.lobby import Lobby
from trench_ecs.screens.online.remote_source import show_online_battle
from trench_ecs.screens.online.waiting import WaitingRoom
from trench_ecs.screens.screen import Game, Screen


class LobbyScreen(Screen):
    def __init__(self, game: Game, connection: Connection, new_room: bool = False) -> None:
        """With `new_room`, the lobby opens with the form for one."""
        super().__init__(game)
        self._new_room = new_room
        self._connection, connection.holder = connection, self
        self._skirmish = Skirmish(self)

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        invited = self._connection.invited
        words = phrase("online.starting" if self._connection.hosted else "online.connecting")
        if invited:
            words = phrase("invite.going", code=invited.code, place=as_typed(invited.urls[0]))
        return dialog(phrase("online.wait"), text("value", words), buttons=[button("cancel")], width=560)

    def frame(self, dt: float) -> None:
        with guarding(self._connection, self):
            super().frame(dt)

    def tick(self, dt: float) -> None:
        self._skirmish.tick(dt)
        connection = self._connection
        for news in connection.news(self):
            self._open_panel()
            base = self.panels[1] if len(self.panels) > 1 else None
            if isinstance(news, Error):
                (base.refused if isinstance(base, Lobby) else self.refuse)(news.reason)
            elif isinstance(news, Challenge) and isinstance(base, Lobby):
                base.read_tickets()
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
        if client and not client.room and len(self.panels) > 1 and isinstance(self.panels[1], WaitingRoom):
            del self.panels[1:]
        if client and (client.room or (client.connected and not self._connection.is_on_its_way)):
            kind = WaitingRoom if client.room else Lobby
            if len(self.panels) == 1 or not isinstance(self.panels[1], kind):
                del self.panels[1:]
                self.push(panel := kind(self, self._connection, client))
                if self._new_room and isinstance(panel, Lobby):
                    self._new_room = False
                    panel.on_new()

    def _open_battle(self) -> None:
        """A match that is over is shown only to one who was in it."""
        connection, client = self._connection, self._connection.client
        if client and client.room and client.view and connection.watched != (client.room.code, client.match):
            connection.watched = client.room.code, client.match
            if client.returned or not client.view.outcome:
                game = self.game
                show_online_battle(game, connection, client, lambda: game.show(LobbyScreen(game, connection)))
