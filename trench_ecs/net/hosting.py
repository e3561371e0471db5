"""A server for the game to host. It is another process, since esper has one current world in each."""

import asyncio
import threading
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from pathlib import Path

from trench_ecs.ai.workers import Workers
from trench_ecs.content.problems import BadInput
from trench_ecs.folders import home
from trench_ecs.net.addresses import own_addresses
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import refused

EVERYWHERE = "0.0.0.0"
LIMITS = Limits(rooms=20, connections=100, workers=2, keeps_matches=True)

_stop = threading.Event()
_stopped = threading.Event()


class Hosted:
    """Like any worker, its process ends when the game's does."""

    def __init__(self, port: int, host: str = EVERYWHERE) -> None:
        self.addresses = (own_addresses() or ["127.0.0.1"]) if host == EVERYWHERE else [host]
        """Where others reach it."""
        self._wanted, self._process = port, Workers(1)
        self._started = self._process.submit(_start, host, port, home() / "online" / "rooms")

    def port(self) -> int | None:
        """Its port, once it listens. Raises `Refused` if it never will."""
        try:
            return self._started.result() if self._started.done() else None
        except (BadInput, BrokenExecutor) as error:
            raise refused("cannot_host", port=self._wanted, cause=str(error)) from None

    def close(self) -> None:
        """It does not wait. The rooms stay on disk for the next time."""
        with suppress(RuntimeError):
            self._process.submit(_finish).add_done_callback(lambda _: self._process.stop(wait=False))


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
