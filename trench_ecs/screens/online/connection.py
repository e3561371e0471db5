"""One connection to a server. It is handed from screen to screen, and ends with the last that had it."""

import secrets
from collections.abc import Callable, Iterator

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.net.addresses import as_url, url_of
from trench_ecs.net.client import Client, News
from trench_ecs.net.client_parts.invitations import MOST_URLS, Invitation
from trench_ecs.net.client_parts.tickets import Ticket, change_wallet, read_wallet
from trench_ecs.net.hosting import Hosted
from trench_ecs.net.protocol import Refused
from trench_ecs.net.replies import Error
from trench_ecs.net.searching import Search
from trench_ecs.net.story_messages import FinishedMatch
from trench_ecs.screens.online.owed_replay import keep_owed_replay
from trench_ecs.screens.online.own_server import stop_hosting
from trench_ecs.screens.screen import Game, Panel, Screen
from trench_ecs.screens.seats import HUMAN, commander_of

Form = Callable[[Screen, Phrase], Panel]
GUEST_NUMBER = 10 + secrets.randbelow(90)
"""It tells those apart who have no nickname."""


def guest_name(game: Game) -> str:
    return f"{game.resources.say(phrase('online.guest'))} {GUEST_NUMBER}"


def nickname(game: Game) -> str:
    return game.resources.settings.nickname.strip() or guest_name(game)


class Connection:
    def __init__(
        self, game: Game, server: str | Hosted | Invitation, form: Form, ticket: Ticket | None = None
    ) -> None:
        """`server` is a URL, the game's own, or a room on one. `form` is where a failure leads back to.

        With a ticket it goes on to that seat.
        """
        self._game, self._form, self._ticket = game, form, ticket
        self.invited = server if isinstance(server, Invitation) else None
        self.hosted = None if isinstance(server, str | Invitation) else server
        self.client = self._connect(server) if isinstance(server, str) else None
        self._search = Search(self.invited, self._connect) if self.invited else None
        self.is_direct = bool(self.invited or ticket)
        """Whether it was made for one room, and not for the list of them."""
        self.is_on_its_way = self.is_direct
        """Whether it is going straight into a room, and has not been let in or refused yet."""
        self.public_address = read_wallet(game.unwritten).public_address if self.hosted else ""
        self._port = 0
        self.holder: Screen | None = None
        self.watched = ("", 0)
        """The room's code and the number of the match that was last on the screen."""

    @property
    def urls(self) -> tuple[str, ...]:
        """Where friends may find the server."""
        if self.hosted:
            own = (url_of(address, self._port) for address in self.hosted.addresses[: MOST_URLS - 1])
            return tuple(dict.fromkeys([*filter(None, [self.public_url]), *own]))
        ticket = self.client and self.client.ticket
        return ticket.urls if ticket else (self.client.url,) if self.client else ()

    @property
    def addresses(self) -> tuple[str, ...]:
        """The same, if the server is the game's own."""
        return self.urls if self.hosted else ()

    @property
    def public_url(self) -> str:
        """What the host has typed, if it is an address."""
        try:
            return as_url(self.public_address, self._port)
        except Refused:
            return ""

    def invitation(self) -> Invitation | None:
        """To the room that it is in."""
        client = self.client
        if not (client and client.ticket):
            return None
        return Invitation(self.urls, client.ticket.code, client.identity, client.key)

    def keep_public_address(self, typed: str) -> None:
        self.public_address = typed
        change_wallet(self._game.unwritten, public_address=typed)

    def news(self, screen: Screen) -> Iterator[News]:
        """All that has arrived, for as long as this screen has the visit. A failure ends the visit."""
        while self.holder is screen:
            try:
                news = self._poll()
            except Refused as refusal:
                self._fail(refusal.reason)
                return
            if news is None:
                return
            yield news

    def release(self, screen: Screen) -> None:
        """The game's own server goes on."""
        if self.holder is screen:
            self.holder = None
            if self.client:
                self.client.close()
            if self._search:
                self._search.close()

    def _poll(self) -> News | None:
        if not (client := self.client or self._find_server()):
            return None
        news = client.poll()
        if client.failure:
            raise Refused(client.failure)
        if self.is_on_its_way and isinstance(news, Error) and news.reason.key == "net.other_server":
            raise Refused(news.reason)
        if isinstance(news, FinishedMatch) and news.seat is not None:
            keep_owed_replay(self._game, news)
        self.is_on_its_way &= client.entering
        if not client.room:
            # Whoever comes into a room again is to see its match again.
            self.watched = ("", 0)
        return news

    def _connect(self, url: str) -> Client:
        return Client(
            url, nickname(self._game), commander_of([HUMAN], 0, self._game.resources).id, self._game.unwritten
        )

    def _find_server(self) -> Client | None:
        if self._search:
            self.client = self._search.found()
        elif self.hosted and (port := self.hosted.port()):
            self._port, self.client = port, self._connect(url_of("127.0.0.1", port))
            self.client.keeper.hosted = port
            change_wallet(self._game.unwritten, port=port)
        if self.client and self._ticket:
            self.client.rejoin(self._ticket)
        elif self.client and self.invited:
            self.client.accept(self.invited)
        return self.client

    def _fail(self, reason: Phrase) -> None:
        if self.hosted and reason.key in ("net.cannot_host", "net.refused"):
            stop_hosting(self._game)
        self._game.open.title()
        self._game.screen.push(self._form(self._game.screen, reason))
