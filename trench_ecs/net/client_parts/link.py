"""One connection to a server, in a thread of its own, so that nobody ever waits for the network."""

import asyncio
import socket
import ssl
import threading
from collections import deque
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus, InvalidURI

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.net.addresses import reach_of
from trench_ecs.net.limits import LARGEST_REPLY, PORT
from trench_ecs.net.quiet_log import SILENT

TIMEOUT = 10.0
"""For the connection to open, and for the answer to a ping."""
SECOND_LOOK = 3.0
"""For finding out whether a server that could not be talked to wants TLS, or has none."""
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
PROXY_CAUSES = {429: "proxy_busy", 502: "server_down", 503: "proxy_busy", 504: "server_down"}
"""By HTTP status."""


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
            cause = self._loop.run_until_complete(_cause_of(error, url))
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


async def _cause_of(error: Exception, url: str) -> str:
    cause = next(word for kind, word in CAUSES.items() if isinstance(error, kind))
    if isinstance(error, InvalidStatus) and error.response.status_code in PROXY_CAUSES:
        return PROXY_CAUSES[error.response.status_code]
    if isinstance(error, InvalidURI) and url.startswith("ws:") and error.uri.startswith("https:"):
        return "needs_tls"  # The proxy has sent it on to its secure port.
    if cause in ("refused", "timeout") and _is_bare_name(url):
        return "maybe_tls"
    # Each side waits for, or stumbles over, the other kind of greeting.
    is_garbled = cause in ("not_a_server", "tls") or isinstance(error, ConnectionResetError)
    if url.startswith("ws:"):
        return "needs_tls" if is_garbled and await _has_tls(url) else cause
    is_doubtful = (is_garbled or cause == "timeout") and not isinstance(error, ssl.SSLCertVerificationError)
    return "has_no_tls" if is_doubtful and await _is_plain(url) else cause


def _is_bare_name(url: str) -> bool:
    """Whether it may be a web address that was typed without its scheme."""
    parts = urlsplit(url)
    is_name = (parts.hostname or "").rpartition(".")[2].isalpha()
    return is_name and (parts.scheme, parts.port) == ("ws", PORT) and reach_of(url) == "public"


async def _has_tls(url: str) -> bool:
    """It shakes hands at the same host and port, and sends nothing else."""
    parts = urlsplit(url)
    try:
        opening = asyncio.open_connection(parts.hostname, parts.port or 80, ssl=True)
        (await asyncio.wait_for(opening, SECOND_LOOK))[1].transport.abort()
    except OSError as error:
        return isinstance(error, ssl.SSLCertVerificationError)
    return True


async def _is_plain(url: str) -> bool:
    """Whether the same host and port have a WebSocket without TLS. It is told no more than that."""
    parts = urlsplit(url)
    plain = f"ws://{parts.netloc}{'' if parts.port else ':443'}"
    with suppress(Exception):
        async with connect(plain, proxy=None, open_timeout=SECOND_LOOK, close_timeout=0.1, logger=SILENT):
            return True
    return False
