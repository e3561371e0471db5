"""One client, as the server sees it: how much it may send, and what waits to be sent to it."""

import asyncio
from contextlib import suppress
from time import monotonic

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from trench_ecs.net.limits import Limits
from trench_ecs.net.older_clients import for_older_client
from trench_ecs.net.origins import Origin
from trench_ecs.net.protocol import VERSION, Refused, refused, written
from trench_ecs.net.replies import Error, Reply
from trench_ecs.net.requests import Create, Join, ListRooms, Rejoin, Say

COSTS: dict[type, int] = {Create: 30, Join: 20, Rejoin: 20, ListRooms: 10, Say: 10}
"""Any other message costs 1."""
SAVINGS = 5
"""For how many seconds a client may save up, or run into debt before it is sent away."""
POLICY_VIOLATION = 1008


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, now: float) -> None:
        self._rate, self._level, self._filled = rate, rate * SAVINGS, now

    def spend(self, cost: int, now: float) -> None:
        most = self._rate * SAVINGS
        self._level = min(most, self._level + (now - self._filled) * self._rate) - cost
        self._filled = now
        if self._level < 0:
            raise refused("too_fast", final=self._level < -most)


class Peer:
    def __init__(self, socket: ServerConnection, limits: Limits, origin: Origin) -> None:
        self.address = origin.address
        """Where it really is, as a key for limits."""
        self.is_exempt = origin.is_exempt
        """Whether limits by address leave it alone."""
        self.nickname = self.commander = self.key = self.upload = ""
        self.protocol, self.dismissed = VERSION, False
        self._socket, self._limits = socket, limits
        self._allowance = Allowance(limits.rate, monotonic())
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._backlog = 0

    def pay_for(self, request: object) -> None:
        self._allowance.spend(COSTS.get(type(request), 1), monotonic())

    def send(self, message: Reply | bytes) -> None:
        """It never waits. A client that is too far behind is cut off, and may rejoin."""
        if self._backlog > self._limits.backlog:
            self.dismissed = True
            self._socket.transport.abort()
        elif not self.dismissed:
            if self.protocol < VERSION and not isinstance(message, bytes):
                if (readable := for_older_client(self.protocol, message)) is None:
                    return
                message = readable
            data = message if isinstance(message, bytes) else written(message)
            self._backlog += len(data)
            self._outbox.put_nowait(data)

    def refuse(self, refusal: Refused, seq: int = 0) -> None:
        self.send(Error(refusal.reason, seq, refusal.final))
        if refusal.final:
            self.dismissed = True
            self._outbox.put_nowait(None)

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while data := await self._outbox.get():
                await self._socket.send(data, text=True)
                self._backlog -= len(data)
            await self._socket.close(POLICY_VIOLATION)
