"""A client: what it knows of a server and of its room, and coming back after a drop. Nothing here waits."""

from collections import deque
from dataclasses import replace
from time import monotonic
from typing import NamedTuple
from urllib.parse import quote

from components import Command, Commander, Event, Phrase, Rules, View
from systems.feature import REGISTRY
from systems.queries.words import phrase
from trench_ecs.net import replies
from trench_ecs.net.credentials import as_code
from trench_ecs.net.limits import CHAT_KEPT, LARGEST_CONTENT, LARGEST_REQUEST
from trench_ecs.net.link import TIMEOUT, Broken, Link
from trench_ecs.net.patches import events_in, first_view, patched
from trench_ecs.net.protocol import OLDEST_VERSION, VERSION, read_reply, refused, written
from trench_ecs.net.replies import Error, Listing, Reply, RoomState, Said, Walked
from trench_ecs.net.requests import Create, Hello, Join, Leave, Play, Rejoin, Request, Upload
from trench_ecs.net.tickets import Ticket, drop_ticket, keep_ticket
from trench_ecs.saves.decoding import decode
from trench_ecs.unwritten import Unwritten

FIRST_WAIT, LONGEST_WAIT = 0.25, 5.0
PIECE = LARGEST_REQUEST // 4 - 100
"""Characters of content in one message: none takes more than four bytes."""
PASSING = {"net.server_full", "net.too_fast", "net.timeout", "net.disk"}
"""Refusals after which it is worth coming back."""
VOID = {"net.no_such_room", "net.seat_gone", "net.expired"}
"""Refusals that say that a ticket is no longer good."""


class Change(NamedTuple):
    """A new view, and what led to it. After a gap in the story there are no events, but `None`."""

    view: View
    events: list[Event] | None
    undone: bool = False


class Offered(NamedTuple):
    """A room's commanders, and rules that have them all."""

    commanders: list[Commander]
    rules: Rules


News = Reply | Change


class Client:
    ticket: Ticket | None
    room: RoomState | None
    offered: Offered | None
    view: View | None
    protocol: int
    match: int
    undo: bool
    redo: bool
    entering: bool
    """Whether it is on its way into a room, or back into one."""

    def __init__(
        self, url: str, nickname: str, commander: str = "", unwritten: Unwritten | None = None
    ) -> None:
        self._unwritten = unwritten
        self.url, self._hello = url, Hello(VERSION, nickname, commander)
        self.connected = False
        self.failure: Phrase | None = None
        """Why it has given up."""
        self.computers: tuple[str, ...] = ()
        self.rooms: tuple[Listing, ...] | None = None
        self.chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self.figures: dict[int, Walked] = {}
        self.returned = False
        """Whether it came into its room by a ticket."""
        self.pending: dict[int, Play] = {}
        """The commands that have had no answer. They are sent again after a drop."""
        self._seq, self._wait, self._told_at = 0, FIRST_WAIT, 0.0
        self._link: Link | None = None
        self._early: list[Request] = []
        """What was sent before the server's welcome."""
        self._leave_room()
        self._dial()

    @property
    def seat(self) -> int | None:
        return self.room.people[self.room.you].seat if self.room else None

    def remaining(self, seconds: float) -> float:
        """What is left now of a time in `room`."""
        return max(0, seconds - (monotonic() - self._told_at))

    def send(self, request: Request) -> None:
        if self._link:
            self._link.send(written(request))
            if not self.connected:
                self._early.append(request)

    def create(self, wish: Create, content: str = "") -> None:
        if len(content.encode()) > LARGEST_CONTENT:
            raise refused("content_too_large", limit=LARGEST_CONTENT // 2**10)
        for start in range(0, len(content), PIECE):
            self.send(Upload(content[start : start + PIECE], first=not start))
        self.send(wish)
        self.entering = True

    def join(self, code: str, password: str = "", watch: bool = False) -> None:
        self._dial(Join(as_code(code), password, watch))

    def rejoin(self, ticket: Ticket) -> None:
        self.ticket, self.returned = ticket, True
        self._dial(Rejoin(ticket.code, ticket.token))

    def play(self, command: Command) -> None:
        assert self.view
        self._seq += 1
        self.pending[self._seq] = play = Play(self._seq, self.view.turn.round, command)
        if not self.entering:
            self.send(play)

    def leave(self) -> None:
        self.send(Leave())
        self._void_ticket()

    def close(self) -> None:
        """The seat is kept, for the ticket to take again."""
        if self._link:
            self._link.close()
        self._link, self.connected, self._due = None, False, float("inf")

    def poll(self) -> News | None:
        """Take in the next thing that has arrived, if anything has. Call it often."""
        if self._link and self._link.inbox:
            arrived = self._link.inbox.popleft()
            if isinstance(arrived, Broken):
                self._lose(arrived.reason)
                return None
            try:
                return self._take(read_reply(arrived))
            except (ValueError, LookupError):
                self._fail(phrase("net.not_a_server"))
        elif monotonic() >= self._due:
            if self._link:
                self._lose(phrase("net.timeout"))
            elif self.ticket:
                self.rejoin(self.ticket)
        return None

    def _take(self, reply: Reply) -> News | None:
        match reply:
            case replies.Welcome(computers):
                self.connected, self.computers, self._due = True, computers, float("inf")
            case replies.Rooms(rooms):
                self.rooms = rooms
            case replies.Joined(code, token, played):
                self.ticket, self._seq = Ticket(self.url, code, token), max(self._seq, played)
                self.chat.clear()
                keep_ticket(self.ticket, self._unwritten)
            case RoomState():
                for play in self.pending.values() if self.entering else ():
                    self.send(play)
                self.room, self._told_at = reply, monotonic()
                self.entering, self._wait = False, FIRST_WAIT
            case replies.WholeView() | replies.Update() | replies.Commanders() if missing := _lacking(
                reply.plugins
            ):
                self._fail(phrase("net.needs_plugin", names=missing))
            case replies.Commanders(commanders, rules):
                self.offered = Offered(decode(list[Commander], commanders), decode(Rules, rules))
            case replies.WholeView():
                self.view, self.match = first_view(reply), reply.match
                self.undo, self.redo = reply.undo, reply.redo
                self.figures.clear()
                return Change(self.view, None)
            case replies.Update(events, patch, undone) if self.view:
                before, self.view = self.view, patched(self.view.entities, patch, self.view.rules)
                if before.turn.player != self.view.turn.player:
                    self.undo = self.redo = False
                return Change(self.view, events_in(events), undone)
            case replies.Done():
                self.pending.pop(reply.seq, None)
                self.undo, self.redo = reply.undo, reply.redo
            case Said():
                self.chat.append(reply)
            case Walked(seat):
                self.figures[seat] = reply
            case replies.Left():
                self._leave_room()
            case Error(reason) if older := self._older_protocol(reason):
                self._connect(older, self._early[1:])
                return None
            case Error(reason):
                self._heed(reply)
                if self.protocol < VERSION and reason.key == "net.bad_content":
                    return replace(reply, reason=replace(reason, key="net.update_server"))
        return reply

    def _older_protocol(self, reason: Phrase) -> int | None:
        """The protocol to greet in again, if this is an older server's refusal."""
        older = range(OLDEST_VERSION, self.protocol)
        return next(
            (one for one in older if reason == phrase("net.version", server=one, client=VERSION)), None
        )

    def _heed(self, error: Error) -> None:
        self.pending.pop(error.seq, None)
        if error.reason.key in VOID:
            self._void_ticket()
        if error.final or (self.entering and self.room):
            (self._lose if error.reason.key in PASSING else self._fail)(error.reason)
        elif self.entering:
            self._leave_room()

    def _dial(self, request: Join | Rejoin | None = None) -> None:
        """The room's code is in the URL, so that a proxy can pick the machine that has the room."""
        self._address = f"{self.url}/?room={quote(request.code)}" if request else self.url
        self.entering = request is not None
        self._connect(VERSION, [request] if request else [])

    def _connect(self, protocol: int, requests: list[Request]) -> None:
        self.close()
        self.protocol, self._link, self._early = protocol, Link(self._address), []
        self._due = monotonic() + 2 * TIMEOUT
        for request in (replace(self._hello, protocol=protocol), *requests):
            self.send(request)

    def _lose(self, reason: Phrase) -> None:
        """Only a room that it has been in is worth trying again for."""
        if not (self.room and self.ticket):
            self._fail(reason)
            return
        self.close()
        self.entering, self._due = True, monotonic() + self._wait
        self._wait = min(LONGEST_WAIT, 2 * self._wait)

    def _fail(self, reason: Phrase) -> None:
        self.close()
        self.failure = reason

    def _void_ticket(self) -> None:
        if self.ticket:
            drop_ticket(self.ticket, self._unwritten)

    def _leave_room(self) -> None:
        self.ticket = self.room = self.offered = self.view = None
        self.match = 0
        self.entering = self.returned = self.undo = self.redo = False
        self.pending.clear()
        self.chat.clear()


def _lacking(plugins: tuple[str, ...]) -> str:
    """The names of those that are not installed here."""
    return ", ".join(sorted({*plugins} - {*REGISTRY.plugins}))
