"""Keeps a client's tickets true: where their server is, and how the match stands."""

from dataclasses import replace
from time import time
from typing import Any

from components import View
from trench_ecs.locks import Lock
from trench_ecs.net.client_parts.tickets import (
    WALLET,
    Ticket,
    change_ticket,
    drop_ticket,
    keep_ticket,
    read_wallet,
)
from trench_ecs.net.limits import LONGEST_NICKNAME
from trench_ecs.net.protocol import as_text
from trench_ecs.net.replies import RoomState
from trench_ecs.unwritten import Unwritten

MOST_OTHER_URLS = 3
LONGEST_TITLE = 100


def free_seats(unwritten: Unwritten | None, code: str | None = None) -> tuple[Ticket, ...]:
    """The tickets of seats, in one room or in all, that no other window is sitting in. The oldest first."""
    tickets = reversed(read_wallet(unwritten).tickets)
    return tuple(one for one in tickets if code in (None, one.code) and not one.watching and is_free(one))


def is_free(ticket: Ticket) -> bool:
    with _lock_of(ticket) as was_taken:
        return was_taken


def _lock_of(ticket: Ticket) -> Lock:
    return Lock(WALLET.path.with_name(f"seat-{ticket.handle}"))


class TicketKeeper:
    def __init__(self, unwritten: Unwritten | None) -> None:
        self._unwritten = unwritten
        self.ticket: Ticket | None = None
        self.hosted = 0
        """The port, if the server is the game's own."""
        self.other_urls: tuple[str, ...] = ()
        """Where else an invitation has said that the server is."""
        self._lock: Lock | None = None
        """It is held for as long as the client is at the seat."""

    def wallet(self) -> tuple[Ticket, ...]:
        return read_wallet(self._unwritten).tickets

    def found(self, ticket: Ticket, url: str, server: str) -> None:
        """The server at this address has proved that it has the seat."""
        self._change(ticket, **self._place(ticket, url, server))

    def missed(self, ticket: Ticket) -> None:
        """Any server can say that it lacks a seat, so the ticket stays."""
        self._change(ticket, gone=True)

    def admitted(self, ticket: Ticket, url: str, server: str) -> None:
        self.release()
        stored = next(filter(ticket.is_same, self.wallet()), ticket)
        self.ticket = replace(stored, **self._place(stored, url, server))
        keep_ticket(self.ticket, self._unwritten)
        self._lock = _lock_of(ticket)

    def follow(self, room: RoomState, view: View | None) -> None:
        """It writes only what differs, and so about once a turn."""
        if self.ticket is None or self._lock is None:
            return
        me = room.people[room.you]
        rivals = (one.nickname for one in room.people if one is not me and one.seat is not None)
        changes: dict[str, Any] = {
            "title": as_text(room.setup.map.name, LONGEST_TITLE),
            "rivals": tuple(as_text(name, LONGEST_NICKNAME) for name in rivals),
            "watching": me.seat is None,
        }
        if view:
            state = "over" if view.outcome else "yours" if view.turn.player == me.seat else "theirs"
            changes |= {"round": view.turn.round, "state": state, "seen": state == "over" and not me.unseen}
        after = replace(self.ticket, **changes)
        if (after.round, after.state) != (self.ticket.round, self.ticket.state) or not after.changed:
            changes["changed"] = time()
        self._change(self.ticket, **changes)

    def give_up(self) -> None:
        if self.ticket:
            drop_ticket(self.ticket, self._unwritten)
        self.release()

    def step_out(self) -> None:
        """A seat is kept. A spectator has nothing to come back to."""
        self.give_up() if self._lock and self.ticket and self.ticket.watching else self.release()

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    def _place(self, ticket: Ticket, url: str, server: str) -> dict[str, Any]:
        others = dict.fromkeys(one for one in (*self.other_urls, *ticket.urls) if one != url)
        return {
            "url": url,
            "other_urls": tuple(others)[:MOST_OTHER_URLS],
            "server": server or ticket.server,
            "hosted": self.hosted or (ticket.hosted if server == ticket.server else 0),
            "gone": False,
        }

    def _change(self, ticket: Ticket, **changes: Any) -> None:
        if (after := replace(ticket, **changes)) != ticket:
            change_ticket(ticket, self._unwritten, **changes)
            if self.ticket and self.ticket.is_same(ticket):
                self.ticket = after
