"""One connection to a server, in a thread of its own, so that nobody ever waits for the network."""

import asyncio
import logging
import socket
import ssl
import threading
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.net.limits import LARGEST_REPLY

TIMEOUT = 10.0
"""For the connection to open, and for the answer to a ping."""
SILENT = logging.Logger("silent", logging.CRITICAL)
"""The library would log a traceback for each port scanner and, when debugging, each password."""
CAUSES: dict[type[Exception], str] = {
    TimeoutError: "timeout",
    ConnectionRefusedError: "refused",
    socket.gaierror: "unknown_host",
    ssl.SSLError: "tls",
    InvalidURI: "bad_address",
    InvalidHandshake: "not_a_server",
    ConnectionClosed: "lost",
    Exception: "unreachable",
}


class Broken(NamedTuple):
    reason: Phrase


class Link:
    def __init__(self, url: str) -> None:
        self.inbox: deque[str | bytes | Broken] = deque()
        """What has arrived. `Broken` comes last."""
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._run, args=(url,), daemon=True, name="link").start()

    def send(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # It has broken already, and the inbox says so.
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, data)

    def close(self) -> None:
        """What was sent before still goes out."""
        self.send(None)

    def _run(self, url: str) -> None:
        try:
            self._loop.run_until_complete(self._talk(url))
        except Exception as error:
            cause = next(word for kind, word in CAUSES.items() if isinstance(error, kind))
            self.inbox.append(Broken(phrase(f"net.{cause}")))
        finally:
            self._loop.close()

    async def _talk(self, url: str) -> None:
        async with connect(
            url,
            # A web proxy from the environment cannot reach a friend on the same network.
            proxy=None,
            compression=None,
            open_timeout=TIMEOUT,
            ping_interval=TIMEOUT / 2,
            ping_timeout=TIMEOUT,
            close_timeout=1,
            max_size=LARGEST_REPLY,
            logger=SILENT,
        ) as connection:
            writing = asyncio.create_task(self._write(connection))
            try:
                while True:
                    self.inbox.append(await connection.recv())
            finally:
                writing.cancel()
                await asyncio.wait([writing])

    async def _write(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while data := await self._outbox.get():
                await connection.send(data, text=True)
            await connection.close()
