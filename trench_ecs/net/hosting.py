"""A server for the game to host. It is another process, since esper has one current world in each."""

import asyncio
import threading
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from trench_ecs.ai.workers import Workers
from trench_ecs.content.problems import BadInput
from trench_ecs.folders import home
from trench_ecs.net.addresses import own_addresses, reach_of
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import refused

EVERYWHERE = "0.0.0.0"
LIMITS = Limits(rooms=20, connections=100, workers=2, keeps_matches=True)

_stop = threading.Event()
_stopped = threading.Event()
_closing: set[Future[None]] = set()
"""Servers that still have the rooms' folder. One that started meanwhile would not find the rooms."""


def hosted_port(ticket: Ticket) -> int:
    """The port on which the game's own server last had this seat's room, or 0 if it is another's."""
    if ticket.server or reach_of(ticket.url) != "computer":
        return ticket.hosted
    # A ticket of version 1 does not say.
    with suppress(OSError, ValueError):
        return (urlsplit(ticket.url).port or 0) if (_folder() / f"{ticket.code}.room").exists() else 0
    return 0


class Hosted:
    """Like any worker, its process ends when the game's does."""

    def __init__(self, port: int, host: str = EVERYWHERE) -> None:
        self.addresses = (own_addresses() or ["127.0.0.1"]) if host == EVERYWHERE else [host]
        """Where others reach it."""
        self.wanted_port, self._host, self._process = port, host, Workers(1)
        self._started: Future[int] | None = None
        self._start_when_free()

    def port(self) -> int | None:
        """Its port, once it listens. Raises `Refused` if it never will."""
        try:
            started = self._start_when_free()
            return started.result() if started and started.done() else None
        except (BadInput, BrokenExecutor) as error:
            raise refused("cannot_host", port=self.wanted_port, cause=str(error)) from None

    def close(self) -> None:
        """It does not wait. The rooms stay on disk for the next time."""
        if self._started is None:
            self._process.stop(wait=False)
            return
        with suppress(RuntimeError):
            _closing.add(finished := self._process.submit(_finish))
            finished.add_done_callback(self._end)

    def _start_when_free(self) -> Future[int] | None:
        if self._started is None and not _closing:
            self._started = self._process.submit(_start, self._host, self.wanted_port, _folder())
        return self._started

    def _end(self, finished: Future[None]) -> None:
        self._process.stop(wait=False)
        _closing.discard(finished)


def _folder() -> Path:
    return home() / "online" / "rooms"


def _start(host: str, port: int, folder: Path) -> int:
    """The server runs in a thread, so that the process is free to be told to stop."""
    from trench_ecs.net.server import running, tune_interpreter

    started: Future[int] = Future()

    async def serve() -> None:
        async with running(host, port, folder, LIMITS) as server:
            tune_interpreter()
            started.set_result(server.port)
            while not _stop.is_set():
                await asyncio.sleep(0.1)

    def run() -> None:
        try:
            asyncio.run(serve())
        except Exception as error:
            if not started.done():
                started.set_exception(error)
        finally:
            _stopped.set()

    threading.Thread(target=run, daemon=True).start()
    return started.result()


def _finish() -> None:
    _stop.set()
    _stopped.wait(timeout=5)
