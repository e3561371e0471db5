"""Keeps the list of the user's matches current, and says when a turn has become theirs."""

from collections import defaultdict
from time import time

from systems.queries.words import phrase, verbatim
from trench_ecs.net.client_parts.asking import Answer, Asking
from trench_ecs.net.client_parts.ticket_keeper import LONGEST_TITLE, is_free
from trench_ecs.net.client_parts.tickets import WALLET, Ticket, change_ticket
from trench_ecs.net.limits import LONGEST_NICKNAME
from trench_ecs.net.protocol import as_text
from trench_ecs.net.status_messages import MOST_SEATS, SeatStatus
from trench_ecs.post import games_under_way
from trench_ecs.screens.background import MatchCount
from trench_ecs.screens.my_games.entries import Entry, Heard, in_order, of_post, of_seat
from trench_ecs.screens.online.own_server import own_server
from trench_ecs.screens.screen import Game

ASK_SECONDS = 60
FIRST_WAIT = 3.0
"""By then a game that was started by an invitation is at its seat, and needs no news of it."""
MOST_RIVALS = 3


class Matches:
    def __init__(self, game: Game) -> None:
        self._game, self._until_asking = game, FIRST_WAIT
        self.entries: list[Entry] = []
        self.asking: list[Asking] = []
        self._tickets: list[Ticket] = []
        self._heard: dict[str, Heard] = {}

    def read(self) -> None:
        """From the user's files."""
        self._tickets, now = self._stored_tickets(), time()
        is_hosting = bool(own_server(self._game))
        entries = [of_seat(one, self._heard.get(one.handle, Heard()), is_hosting) for one in self._tickets]
        entries += [of_post(one, now) for one in games_under_way(self._game.unwritten)]
        self.entries = in_order(entries)
        yours = sum(one.state in ("yours", "awaited") and not one.trouble for one in entries)
        self._game.match_count = MatchCount(len(entries), yours)
        self._game.screen.refresh()

    def ask(self, of_all: bool = False) -> None:
        """Each server once. By itself it leaves out the seats that are gone."""
        if self.asking:
            return
        self._until_asking, servers = ASK_SECONDS, defaultdict(list)
        for ticket in self._tickets:
            if of_all or not ticket.gone:
                servers[ticket.url, ticket.server].append(ticket)
        self.asking = [
            Asking(tickets[start : start + MOST_SEATS])
            for tickets in servers.values()
            for start in range(0, len(tickets), MOST_SEATS)
        ]

    def tick(self, dt: float) -> None:
        self._until_asking -= dt
        if self._until_asking <= 0:
            self.read()
            self.ask()
            self._until_asking = ASK_SECONDS
        for asking in list(self.asking):
            if answer := asking.poll():
                self.asking.remove(asking)
                self._take(asking, answer)

    def fall_silent(self) -> None:
        """One who is opening a match need not be told to open it."""
        self.close()
        game = self._game
        game.notices = [one for one in game.notices if not one.message.key.startswith("my_games.now_")]

    def close(self) -> None:
        while self.asking:
            self.asking.pop().close()

    def _stored_tickets(self) -> list[Ticket]:
        return [one for one in self._game.unwritten.peek(WALLET).tickets if not one.watching]

    def _take(self, asking: Asking, answer: Answer) -> None:
        current = self._stored_tickets()
        # A window that is at a seat, or has been meanwhile, knows better.
        for ticket in (one for one in asking.tickets if one in current and is_free(one)):
            if status := answer.seats.get(ticket.handle):
                self._learn(ticket, status)
            else:
                self._heard[ticket.handle] = Heard(answer.trouble or "unreachable")
        self.read()

    def _learn(self, ticket: Ticket, status: SeatStatus) -> None:
        due = None if status.clock is None else time() + status.clock
        mover, before = as_text(status.mover, LONGEST_NICKNAME), self._heard.get(ticket.handle, Heard())
        at = status.state, status.round
        self._heard[ticket.handle] = Heard("", status.map_id, mover, due, status.awaited, at)
        known: dict[str, object] = {"gone": status.state == "gone"}
        if status.state != "gone":
            rivals = tuple(as_text(name, LONGEST_NICKNAME) for name in status.rivals[:MOST_RIVALS])
            title = as_text(status.map, LONGEST_TITLE)
            known |= {"title": title, "rivals": rivals, "round": status.round, "state": status.state}
            if (status.round, status.state) != (ticket.round, ticket.state) or not ticket.changed:
                known |= {"changed": time(), "seen": False}
                self._announce(status.state, title)
            if status.awaited and not before.awaited and (ticket.seen or status.state == "waiting"):
                self._announce("awaited", title)
        if changes := {key: value for key, value in known.items() if getattr(ticket, key) != value}:
            change_ticket(ticket, self._game.unwritten, **changes)

    def _announce(self, state: str, title: str) -> None:
        if state in ("yours", "over", "awaited"):
            self._game.notify(phrase(f"my_games.now_{state}", title=verbatim(title)), "human")
            self._game.screen.cues.sounds.append("your_turn")
