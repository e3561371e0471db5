"""One connection to a server. It is handed from screen to screen, and ends with the last that had it."""

from collections.abc import Callable, Iterator

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.net.addresses import url_of
from trench_ecs.net.client import Client, News
from trench_ecs.net.hosting import Hosted
from trench_ecs.net.limits import PORT
from trench_ecs.net.protocol import Refused
from trench_ecs.screens.screen import Game, Panel, Question, Screen
from trench_ecs.screens.seats import HUMAN, commander_of

Form = Callable[[Screen, Phrase], Panel]


def nickname(game: Game) -> str:
    return game.resources.settings.nickname.strip() or game.resources.say(phrase("online.guest"))


class Connection:
    def __init__(self, game: Game, server: str | Hosted, form: Form) -> None:
        """`server` is a URL, or the game's own. `form` is where a failure leads back to."""
        self._game, self._form = game, form
        self.hosted = None if isinstance(server, str) else server
        self.client = self._connect(server) if isinstance(server, str) else None
        self.addresses: list[str] = []
        """What to tell friends, if the server is the game's own."""
        self.holder: Screen | None = None
        self.watched = ("", 0)
        """The room's code and the number of the match that was last on the screen."""

    def news(self, screen: Screen) -> Iterator[News]:
        """All that has arrived, for as long as this screen has the visit. A failure ends the visit."""
        while self.holder is screen:
            try:
                client = self.client or self._join_own_server()
            except Refused as refusal:
                self._fail(refusal.reason)
                return
            news = client.poll() if client else None
            if client and client.failure:
                self._fail(client.failure)
            if news is None:
                return
            yield news

    def release(self, screen: Screen) -> None:
        if self.holder is screen:
            self.holder = None
            if self.client:
                self.client.close()
            if self.hosted:
                self.hosted.close()

    def end(self, screen: Screen, then: Callable[[], object]) -> None:
        """A host is asked first, as the server goes too."""
        if self.hosted and self.client:
            screen.push(Question(screen, phrase("ask.stop_hosting"), phrase("ask.stop_hosting_detail"), then))
        else:
            then()

    def _connect(self, url: str) -> Client:
        return Client(
            url, nickname(self._game), commander_of([HUMAN], 0, self._game.resources).id, self._game.unwritten
        )

    def _join_own_server(self) -> Client | None:
        if self.hosted and (port := self.hosted.port()):
            self.addresses = [one if port == PORT else f"{one}:{port}" for one in self.hosted.addresses]
            self.client = self._connect(url_of("127.0.0.1", port))
        return self.client

    def _fail(self, reason: Phrase) -> None:
        self._game.open.title()
        self._game.screen.push(self._form(self._game.screen, reason))
