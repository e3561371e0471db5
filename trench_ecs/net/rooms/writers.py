"""Waits for the disk without holding up the event loop.

Handing a line to a thread costs more than a quick disk takes to store it. So a line is written at once while
the disk is quick, and by a thread while it is slow. `asyncio.to_thread` would cost more again.
"""

import asyncio
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from time import perf_counter

MOST_WRITERS = 8
"""A file system commits the lines of several waiting threads in one go, so a slow disk keeps up."""
QUICK = 0.0015
"""The most seconds that a quick disk takes for a line, on average."""
SLOW_SPELL = 2
"""After so many seconds, a slow disk is tried again."""

_Write = tuple[Callable[[], None], asyncio.Future[None], threading.Lock]


class Writers:
    """A thread is started when all are busy. They end with this object."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._threads = self._waiting = 0
        self._average = self._slow_until = 0.0
        weakref.finalize(self, self._queue.put, None)

    async def run_short(self, write: Callable[[], None]) -> None:
        """Like `run`, for a write of one line."""
        if (start := perf_counter()) < self._slow_until:
            return await self.run(write)
        try:
            write()
        finally:
            self._average += ((now := perf_counter()) - start - self._average) / 16
            if self._average > QUICK:
                self._average, self._slow_until = QUICK, now + SLOW_SPELL

    async def run(self, write: Callable[[], None]) -> None:
        """Raises what `write` raises. Even if it is cancelled, the write is over when this ends."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        if self._threads <= self._waiting < MOST_WRITERS:
            threading.Thread(target=_work, args=(self._queue,), name="writer", daemon=True).start()
            self._threads += 1
        (unwritten := threading.Lock()).acquire()
        self._queue.put((write, done, unwritten))
        self._waiting += 1
        try:
            await done
        finally:
            self._waiting -= 1
            unwritten.acquire()


def _work(queue: SimpleQueue[_Write | None]) -> None:
    while job := queue.get():
        _carry_out(*job)
        del job
    queue.put(None)


def _carry_out(write: Callable[[], None], done: asyncio.Future[None], unwritten: threading.Lock) -> None:
    failure = None
    try:
        write()
    except Exception as error:
        failure = error
    finally:
        unwritten.release()
    with suppress(RuntimeError):  # The loop has closed.
        done.get_loop().call_soon_threadsafe(_report, done, failure)


def _report(done: asyncio.Future[None], failure: Exception | None) -> None:
    if not done.cancelled():
        done.set_exception(failure) if failure else done.set_result(None)
