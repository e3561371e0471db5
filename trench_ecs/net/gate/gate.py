"""Holds each connection to the limits, from the moment that its socket is accepted."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from websockets.asyncio.server import ServerConnection
from websockets.protocol import Event

from components import Phrase
from trench_ecs.net.gate.allowances import Account, Accounts, Allowance
from trench_ecs.net.gate.collecting import COLLECTOR
from trench_ecs.net.gate.listening import allow_open_files
from trench_ecs.net.gate.origins import Origin, Origins
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.places import Places, Role, Visitor
from trench_ecs.net.gate.pool import ASKER
from trench_ecs.net.limits import LARGEST_HANDSHAKE, Limits
from trench_ecs.net.protocol import Refused
from trench_ecs.net.requests import (
    Configure,
    Create,
    Join,
    ListRooms,
    MoveCommander,
    Rejoin,
    Say,
    Upload,
)
from trench_ecs.net.seat_messages import Claim
from trench_ecs.net.status_messages import Status
from trench_ecs.net.story_messages import AskReplay, Recall

log = logging.getLogger(__name__)
COSTS: dict[type, int] = {
    Create: 30,
    Configure: 30,
    Join: 20,
    Claim: 5,
    Rejoin: 20,
    ListRooms: 10,
    Status: 10,
    Say: 10,
    Recall: 10,
    AskReplay: 10,
}
"""Any other message costs 1."""
ADDRESS_COSTS: dict[type, float] = {MoveCommander: 0.2}
"""An address pays less than a client for what a whole club does all the time."""
CONNECTING_COST, HASHING_COST = 5, 60
"""Only an address pays these."""
FRAMES_A_POINT = 10
"""Pings and pieces of messages cost nothing, but one who sends so many times the allowance is cut off."""
MOST_UNREAD = 2000
"""Frames in a row from a client that does not read."""
SLICE = 4096
NEED_A_PLACE = Create, Join, Upload
CLOSING_TIME = 2
STAY = 3
"""A client with no place has so many times as long to take its seat as it had to say hello."""
OWN_FILES, FILES_A_WORKER = 250, 12
"""Kept free: for the rooms' files and the sockets that asyncio accepts in one go, and for pipes."""
MOST_SEATS = 4


class Gate:
    def __init__(self, limits: Limits, is_one_of_several: bool = False) -> None:
        self.limits = limits
        self.origins = Origins(limits.proxies, is_one_of_several)
        self.accounts = Accounts(limits.rate)
        own = OWN_FILES + 2 * limits.workers * FILES_A_WORKER
        files = allow_open_files(own + limits.waiting + limits.connections + MOST_SEATS * limits.rooms)
        self.places = Places(limits, sockets=max(files - own, files // 4))

    def account_of(self, origin: Origin) -> Account | None:
        return None if origin.is_exempt else self.accounts.of(origin.address)


class Connection(ServerConnection):
    """A connection that counts before its handshake too."""

    gate: Gate
    _handshake_bytes = _unread = 0
    _is_flooding = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio does this only for its own sockets. Without it, a `done` waits 40 ms behind its `update`.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._frames = Allowance(FRAMES_A_POINT * self.gate.limits.rate, monotonic())
        self.visitor = Visitor(self.find_origin(), self.transport.abort)
        if self._pay_for_connecting(self.visitor.origin):
            self.gate.places.arrive(self.visitor)

    def data_received(self, data: bytes) -> None:
        # In slices, since one read can hold tens of thousands of frames.
        for start in range(0, len(data), SLICE):
            if not self._is_flooding:
                super().data_received(data[start : start + SLICE])
        if self.request is None:
            self._handshake_bytes += len(data)
            if self._handshake_bytes > LARGEST_HANDSHAKE:
                self.transport.abort()

    def process_event(self, event: Event) -> None:
        if self._is_flooding:
            return
        # The library answers each ping, however much is still waiting to be sent.
        self._unread = self._unread + 1 if self.transport.get_write_buffer_size() else 0
        if self._frames.take_if_there(1, monotonic()) and self._unread <= MOST_UNREAD:
            super().process_event(event)
            return
        self._is_flooding = True
        self.transport.abort()
        if account := self.gate.account_of(self.find_origin()):
            account.messages.forfeit(monotonic())

    def connection_lost(self, exc: Exception | None) -> None:
        self.gate.places.leave(self.visitor)
        super().connection_lost(exc)
        COLLECTOR.note_closed_connection()

    def identify(self) -> Origin:
        """After the handshake, in which a proxy says whom it speaks for."""
        origin = self.find_origin()
        if origin == self.visitor.origin or self._pay_for_connecting(origin):
            self.gate.places.identify(self.visitor, origin)
        return origin

    def _pay_for_connecting(self, origin: Origin) -> bool:
        """An address that is too deep in debt is not even told so."""
        try:
            if account := self.gate.account_of(origin):
                account.messages.borrow(CONNECTING_COST, monotonic())
        except Refused:
            log.warning("%s asks too much; a connection is cut off", origin.address)
            self.transport.abort()
            return False
        return True

    def find_origin(self) -> Origin:
        # A socket that was reset at once has no addresses.
        remote, local = ((end or ("",))[0] for end in (self.remote_address, self.local_address))
        return self.gate.origins.find(remote, local, self.request.headers if self.request else None)


def connection_class(gate: Gate) -> type[Connection]:
    return type(Connection.__name__, (Connection,), {"gate": gate})


class Visit:
    """One client's dealings with the gate, after its handshake."""

    def __init__(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        self._gate, self._visitor = connection.gate, connection.visitor
        self._places, limits = self._gate.places, self._gate.limits
        origin = connection.identify()
        self.peer = Peer(connection, limits, origin, self._see_out)
        self._visitor.send_away = self._send_away
        self._account = self._gate.account_of(origin)
        self._allowance = self._account.open() if self._account else Allowance(limits.rate, monotonic())
        self._timers: list[asyncio.TimerHandle] = []
        ASKER.set("" if origin.is_exempt else origin.address)

    def end(self) -> None:
        for timer in self._timers:
            timer.cancel()
        if self._account:
            self._account.close(self._allowance)

    def greeted(self) -> None:
        self._visitor.heard = monotonic()
        if self._claim():
            wait = STAY * self._gate.limits.greeting
            self._timers.append(asyncio.get_running_loop().call_later(wait, self._claim_or_go))

    async def pay_for(self, request: object) -> None:
        """Also for a message that could not be read."""
        self._visitor.heard, cost = monotonic(), COSTS.get(type(request), 1)
        self._allowance.spend(cost, monotonic())
        if self._account:
            await self._account.pay(ADDRESS_COSTS.get(type(request), cost))

    @asynccontextmanager
    async def permit(self, request: object) -> AsyncIterator[None]:
        """Answer the request in this block. Raises `Refused` if it is not to be answered."""
        if isinstance(request, NEED_A_PLACE) and (reason := self._claim()):
            raise Refused(reason, final=True)
        has_password = bool(getattr(request, "password", ""))
        if self._account and has_password:
            await self._account.pay(HASHING_COST)
            async with self._account.trying_password():
                yield
        else:
            yield

    def take_role(self, role: Role) -> None:
        if role is not self._visitor.role:
            self._visitor.role = role
            self._claim()

    def _claim(self) -> Phrase | None:
        return None if self.peer.dismissed else self._places.claim(self._visitor, monotonic())

    def _claim_or_go(self) -> None:
        if reason := self._claim():
            self._send_away(reason)

    def _send_away(self, reason: Phrase) -> None:
        self.peer.refuse(Refused(reason, final=True))

    def _see_out(self) -> None:
        """A client that is dismissed keeps no place, nor its socket by not reading the last words."""
        self._places.release(self._visitor)
        asyncio.get_running_loop().call_later(2 * CLOSING_TIME, self._visitor.cut_off)
