"""Holds each connection to the limits, from the moment that its socket is accepted."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from websockets.asyncio.server import ServerConnection

from components import Phrase
from trench_ecs.net.allowances import Account, Accounts, Allowance
from trench_ecs.net.limits import LARGEST_HANDSHAKE, Limits
from trench_ecs.net.listening import allow_open_files
from trench_ecs.net.origins import Origin, Origins
from trench_ecs.net.peer import Peer
from trench_ecs.net.places import Places, Role, Visitor
from trench_ecs.net.pool import ASKER
from trench_ecs.net.protocol import Refused
from trench_ecs.net.requests import (
    Configure,
    Create,
    Hello,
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
ADDRESS_COSTS: dict[type, float] = {Hello: 5, MoveCommander: 0.2}
"""Where an address pays otherwise: for the handshake too, and little for what a club does all the time."""
HASHING_COST = 60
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


class Connection(ServerConnection):
    """A connection that counts before its handshake too."""

    gate: Gate
    _handshake_bytes = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.visitor = Visitor(self.find_origin(), self.transport.abort)
        self.gate.places.arrive(self.visitor)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.request is None:
            self._handshake_bytes += len(data)
            if self._handshake_bytes > LARGEST_HANDSHAKE:
                self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.gate.places.leave(self.visitor)
        super().connection_lost(exc)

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
        origin = connection.find_origin()
        self.peer = Peer(connection, limits, origin, self._see_out)
        self._visitor.send_away = self._send_away
        self._places.identify(self._visitor, origin)
        self._account: Account | None = None if origin.is_exempt else self._gate.accounts.of(origin.address)
        self._allowance = self._account.open() if self._account else Allowance(limits.rate, monotonic())
        self._timers: list[asyncio.TimerHandle] = []
        ASKER.set("" if origin.is_exempt else origin.address)

    def end(self) -> None:
        for timer in self._timers:
            timer.cancel()
        if self._account:
            self._account.close(self._allowance)

    async def greeted(self) -> None:
        self._visitor.heard = monotonic()
        if self._account:
            await self._account.pay(ADDRESS_COSTS[Hello])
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
