"""A client: its talk with a server, the way into a room, and coming back after a drop. Nothing here waits."""

from collections import deque
from dataclasses import replace
from time import monotonic
from typing import TypeVar
from urllib.parse import quote

from components import Command, Phrase
from systems.feature import REGISTRY
from systems.queries.words import phrase
from trench_ecs.net import replies
from trench_ecs.net.absence_messages import ResignNow
from trench_ecs.net.client_parts.client_part import Part
from trench_ecs.net.client_parts.entering import Destination, Entrance
from trench_ecs.net.client_parts.invitations import Invitation
from trench_ecs.net.client_parts.link import TIMEOUT, Broken, Link
from trench_ecs.net.client_parts.room_mirror import Change as Change
from trench_ecs.net.client_parts.room_mirror import News as News
from trench_ecs.net.client_parts.room_mirror import RoomMirror
from trench_ecs.net.client_parts.ticket_keeper import TicketKeeper, free_seats
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.client_parts.uploading import pieces
from trench_ecs.net.credentials import as_code
from trench_ecs.net.identity import is_identity
from trench_ecs.net.limits import LARGEST_CONTENT
from trench_ecs.net.protocol import OLDEST_VERSION, VERSION, read_reply, refused, written
from trench_ecs.net.replies import Error, Listing, Reply, RoomState
from trench_ecs.net.requests import Create, Hello, Join, Leave, Play, Request, Say
from trench_ecs.net.seat_messages import Challenge, Rename
from trench_ecs.net.versions import cut_down, needed_for
from trench_ecs.unwritten import Unwritten

P = TypeVar("P", bound=Part)
FIRST_WAIT, LONGEST_WAIT = 0.25, 5.0
PASSING = {"net.server_full", "net.too_fast", "net.timeout", "net.disk"}
"""Refusals after which it is worth coming back."""
MISSING = {"net.no_such_room", "net.seat_gone", "net.expired"}
"""Refusals that say that the server does not have a seat."""


class Client(RoomMirror):
    protocol: int
    _destination: Destination | None
    """The room that it has asked for, until it is let in."""
    entering: bool
    """Whether it is on its way into a room, or back into one."""

    def __init__(
        self, url: str, nickname: str, commander: str = "", unwritten: Unwritten | None = None
    ) -> None:
        super().__init__()
        self._unwritten, self.keeper = unwritten, TicketKeeper(unwritten)
        self._parts: list[Part] = []
        self.url, self._hello = url, Hello(VERSION, nickname, commander)
        self.connected = False
        self.identity = ""
        """What the server says that it is."""
        self.key = ""
        """What an invitation to its room needs, if that is locked."""
        self.failure: Phrase | None = None
        """Why it has given up."""
        self.computers: tuple[str, ...] = ()
        self.rooms: tuple[Listing, ...] | None = None
        self.returned = False
        """Whether it came into its room by a ticket."""
        self.pending: dict[int, Play] = {}
        """The commands that have had no answer. They are sent again after a drop."""
        self._seq, self._wait = 0, FIRST_WAIT
        self._link: Link | None = None
        self._early: list[Request] = []
        """What was sent before the server's welcome, or its challenge."""
        self._refusals: deque[Error] = deque()
        """Those that it gives itself, in the server's place."""
        self._dial()
        self._leave_room()

    @property
    def ticket(self) -> Ticket | None:
        return self.keeper.ticket

    def can_send(self, request: Request) -> bool:
        """Whether the server's protocol has all that this says."""
        return self.protocol == VERSION or needed_for(request) <= self.protocol

    def send(self, request: Request) -> None:
        if not self.connected or (self.entering and self._entrance.awaits_challenge):
            self._early.append(request)
        elif self.can_send(request):
            self._write(request)
        else:
            reason = phrase("net.server_too_old", server=self.protocol, needed=needed_for(request))
            self._refusals.append(Error(reason, request.seq if isinstance(request, Play) else 0))

    def upload(self, content: str, looks: str = "") -> None:
        """For the `Create` or `Configure` that follows."""
        if len(content.encode()) > LARGEST_CONTENT:
            raise refused("content_too_large", limit=LARGEST_CONTENT // 2**10)
        for piece in pieces(content, looks):
            self.send(piece)

    def create(self, wish: Create, content: str = "", looks: str = "") -> None:
        self.upload(content, looks)
        self.send(wish)
        self.entering = True

    def join(self, code: str, password: str = "", watch: bool = False) -> None:
        self._dial(Destination(as_code(code), join=Join(as_code(code), password, watch)))

    def accept(self, invitation: Invitation, watch: bool = False) -> None:
        """To one's own seat in that room, or else to a new one."""
        code, self.keeper.other_urls = invitation.code, invitation.urls
        tickets = () if watch else free_seats(self._unwritten, code)
        self._dial(Destination(code, tickets, Join(code, watch=watch, key=invitation.key), invitation.server))

    def rejoin(self, ticket: Ticket, *others: Ticket) -> None:
        """By the first of these that the server has."""
        self._dial(Destination(ticket.code, (ticket, *others)))

    def play(self, command: Command) -> None:
        assert self.view
        self._seq += 1
        self.pending[self._seq] = play = Play(self._seq, self.view.turn.round, command)
        if not self.entering:
            self.send(play)

    def rename(self, nickname: str) -> None:
        self._hello = replace(self._hello, nickname=nickname)
        self.send(Rename(nickname))

    def leave(self) -> None:
        self.send(Leave())
        self.keeper.give_up()

    def step_out(self) -> None:
        """Back to the lobby. The seat is kept."""
        self.close()
        self._leave_room()
        self._dial()

    def close(self) -> None:
        """The seat is kept, for the ticket to take again."""
        self._hang_up()
        self.keeper.step_out()

    def poll(self) -> News | None:
        """Take in the next thing that has arrived, if anything has. Call it often."""
        if self._refusals:
            return self._heed(self._refusals.popleft())
        if self._link and self._link.inbox:
            arrived = self._link.inbox.popleft()
            if isinstance(arrived, Broken):
                self._lose(arrived.reason)
                return None
            try:
                return self._spread(read_reply(arrived))
            except (ValueError, LookupError):
                self._fail(phrase("net.not_a_server"))
        elif monotonic() >= self._due:
            if self._link:
                self._lose(phrase("net.timeout"))
            elif self.ticket:
                # Commands are in `pending`, and the rest is asked for anew.
                unsent = [one for one in self._early if isinstance(one, Say | ResignNow | Rename)]
                self.rejoin(self.ticket)
                self._early += unsent
        return None

    def _hold(self, part: P) -> P:
        self._parts.append(part)
        return part

    def _spread(self, reply: Reply) -> News | None:
        news = self._take(reply)
        for part in self._parts:
            part.take(reply)
        if self.room and isinstance(news, RoomState | Change):
            self.keeper.follow(self.room, self.view)
        return news

    def _take(self, reply: Reply) -> News | None:
        match reply:
            case replies.Welcome() if not self.connected:
                self.connected, self.computers = True, reply.computers
                self.identity = reply.identity if is_identity(reply.identity) else ""
                self._entrance = Entrance(self.url, self.protocol, self.identity, self._destination)
                if claim := self._entrance.claim(self.keeper.wallet() if self.identity else ()):
                    self._write(claim)
                if not (claim and self._destination):
                    self._enter()
            case Challenge():
                for ticket in self._entrance.check(reply):
                    self.keeper.found(ticket, self.url, self.identity)
                self._enter()
            case replies.Rooms(rooms):
                self.rooms = rooms
            case replies.Joined():
                ticket = self._entrance.admitted(reply, self.entering)
                self.keeper.admitted(ticket, self.url, self.identity)
                self._destination, self._seq = None, max(self._seq, reply.played)
                self.key = reply.key if is_identity(reply.key) else ""
                self.chat.clear()
            case RoomState() | replies.WholeView() | replies.Update() if self._destination:
                raise ValueError("news of a room from a server that has not let the client in")
            case RoomState():
                for play in self.pending.values() if self.entering else ():
                    self.send(play)
                self.entering, self._wait = False, FIRST_WAIT
            case replies.WholeView() | replies.Update() | replies.Commanders() if missing := _lacking(
                reply.plugins
            ):
                self._fail(phrase("net.needs_plugin", names=missing))
                return reply
            case replies.Done():
                self.pending.pop(reply.seq, None)
            case replies.Left():
                self._leave_room()
            case Error(reason) if older := self._older_protocol(reason):
                self._connect(older)
                return None
            case Error():
                return self._heed(reply)
        return self._mirror(reply)

    def _older_protocol(self, reason: Phrase) -> int | None:
        """The protocol to greet in again, if this is an older server's refusal."""
        older = range(OLDEST_VERSION, self.protocol)
        return next(
            (one for one in older if reason == phrase("net.version", server=one, client=VERSION)), None
        )

    def _enter(self) -> None:
        """Ask for the best way into the room that is left, and then send what has waited."""
        self._due = float("inf")
        if self._destination and (request := self._entrance.next_request()):
            self.returned |= self._entrance.presented is not None
            self._write(cut_down(self.protocol, request))
        elif self._destination:
            self._refusals.append(Error(phrase("net.other_server")))
        early, self._early = self._early, []
        for waiting in early:
            self.send(waiting)

    def _heed(self, error: Error) -> Error | None:
        self.pending.pop(error.seq, None)
        if error.reason.key in MISSING and self._destination and self._entrance.presented:
            self.keeper.missed(self._entrance.presented)
            if not error.final and self._entrance.has_other_ways:
                self.returned = False
                self._enter()
                return None
        elif error.reason.key in MISSING and self._destination:
            if self._destination.server not in ("", self.identity):
                error = replace(error, reason=phrase("net.other_server"))
        elif error.reason.key in MISSING and not self.entering:
            self.keeper.give_up()
        if error.final or (self.entering and self.room):
            (self._lose if error.reason.key in PASSING else self._fail)(error.reason)
        elif self.entering:
            self._leave_room()
        if self.protocol < VERSION and error.reason.key == "net.bad_content":
            return replace(error, reason=replace(error.reason, key="net.update_server"))
        return error

    def _dial(self, destination: Destination | None = None) -> None:
        """The room's code is in the URL, so that a proxy can pick the machine that has the room."""
        self._address = f"{self.url}/?room={quote(destination.code)}" if destination else self.url
        self._destination, self.entering, self._early = destination, destination is not None, []
        self._connect(VERSION)

    def _connect(self, protocol: int) -> None:
        self._hang_up()
        self.protocol, self._link = protocol, Link(self._address)
        self._entrance, self._due = Entrance(self.url, protocol, "", None), monotonic() + 2 * TIMEOUT
        has = self.content.key if self.content else ""
        self._write(cut_down(protocol, replace(self._hello, protocol=protocol, has=has)))

    def _write(self, request: Request) -> None:
        if self._link:
            self._link.send(written(request))

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link, self.connected, self._due = None, False, float("inf")

    def _lose(self, reason: Phrase) -> None:
        """Only a room that it has been in is worth trying again for."""
        if not (self.room and self.ticket):
            self._fail(reason)
            return
        self._hang_up()
        self.entering, self._due = True, monotonic() + self._wait
        self._wait = min(LONGEST_WAIT, 2 * self._wait)

    def _fail(self, reason: Phrase) -> None:
        self.close()
        self.failure = reason

    def _leave_room(self) -> None:
        self.keeper.release()
        self.keeper.ticket = self._destination = None
        self._entrance.reset()
        self._forget_room()
        self.entering = self.returned = False
        self.pending.clear()
        for part in self._parts:
            part.forget()


def _lacking(plugins: tuple[str, ...]) -> str:
    """The names of those that are not installed here."""
    return ", ".join(sorted({*plugins} - {*REGISTRY.plugins}))
