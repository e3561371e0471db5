"""One client, as the server sees it: who it is, and what waits to be sent to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from trench_ecs.net.gate.origins import Origin
from trench_ecs.net.limits import Limits
from trench_ecs.net.older_clients import for_older_client
from trench_ecs.net.protocol import VERSION, Refused, written
from trench_ecs.net.replies import Error, Reply

POLICY_VIOLATION = 1008


class Peer:
    def __init__(
        self, socket: ServerConnection, limits: Limits, origin: Origin, on_dismissal: Callable[[], None]
    ) -> None:
        self.address = origin.address
        """Where it really is, as a key for limits."""
        self.is_exempt = origin.is_exempt
        """Whether limits by address leave it alone."""
        self.nickname = self.commander = self.key = self.upload = ""
        self.looks = self.has = ""
        self.revision = 0
        """That of the room's set-up which a `Ready` that names none is taken to mean."""
        self.protocol, self.dismissed = VERSION, False
        self._socket, self._limits = socket, limits
        self._on_dismissal = on_dismissal
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._backlog = 0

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
            if self._backlog or self._socket.transport.get_write_buffer_size():
                self._backlog += len(data)
                self._outbox.put_nowait(data)
            else:
                # With nothing before it, it goes out at once, which spares a turn of the event loop.
                broadcast([self._socket], data.decode())

    def refuse(self, refusal: Refused, seq: int = 0) -> None:
        self.send(Error(refusal.reason, seq, refusal.final))
        if refusal.final and not self.dismissed:
            self.dismissed = True
            self._outbox.put_nowait(None)
            self._on_dismissal()

    async def deliver(self) -> None:
        with suppress(ConnectionClosed):
            while data := await self._outbox.get():
                await self._socket.send(data, text=True)
                self._backlog -= len(data)
            await self._socket.close(POLICY_VIOLATION)
