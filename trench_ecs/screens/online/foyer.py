"""The screen between matches: over the title's skirmish, the lobby or the room that the client is in."""

from systems.frontend.interface.nodes import Node, node
from systems.queries.words import phrase
from trench_ecs.net.replies import Error
from trench_ecs.screens.game import Game
from trench_ecs.screens.menus.title import Title
from trench_ecs.screens.online.battle import OnlineBattle
from trench_ecs.screens.online.lobby import Lobby
from trench_ecs.screens.online.visit import Visit
from trench_ecs.screens.online.waiting import WaitingRoom
from trench_ecs.screens.parts import button, dialog, text


class Foyer(Title):
    def __init__(self, game: Game, visit: Visit) -> None:
        super().__init__(game)
        self._visit, visit.holder = visit, self

    def build(self) -> Node:
        if len(self.panels) > 1:
            return node("centred")
        client = self._visit.client
        words = phrase("online.connecting" if client and not self._visit.hosted else "online.starting")
        return dialog(phrase("online.wait"), text("value", words), buttons=[button("cancel")], width=480)

    def tick(self, dt: float) -> None:
        super().tick(dt)
        visit = self._visit
        for news in visit.news(self):
            self._open_panel()
            if isinstance(news, Error):
                base = self.panels[1] if len(self.panels) > 1 else None
                (base.refused if isinstance(base, Lobby) else self.refuse)(news.reason)
            self.refresh()
        if visit.holder is self:
            self._open_panel()
            if len(self.panels) > 1 and isinstance(base := self.panels[1], Lobby | WaitingRoom):
                base.tick()
            self._open_battle()

    def watched(self) -> tuple[object, ...]:
        client = self._visit.client
        return *super().watched(), client and (client.connected, client.entering)

    def leave(self) -> None:
        self._visit.release(self)

    def on_back(self) -> None:
        self.game.show_title()

    def _open_panel(self) -> None:
        client = self._visit.client
        if client and (client.connected or client.room):
            kind = WaitingRoom if client.room else Lobby
            if len(self.panels) == 1 or not isinstance(self.panels[1], kind):
                del self.panels[1:]
                self.push(kind(self, self._visit, client))

    def _open_battle(self) -> None:
        """A match that is over is shown only to one who was in it."""
        visit, client = self._visit, self._visit.client
        if client and client.room and client.view and visit.watched != (client.room.code, client.match):
            visit.watched = client.room.code, client.match
            if client.returned or not client.view.outcome:
                self.game.show(OnlineBattle(self.game, visit, client))
