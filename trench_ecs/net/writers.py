"""Threads that wait for the disk, so that the event loop need not.

`asyncio.to_thread` does the same, but its futures and locks cost more than writing a line does.
"""

import asyncio
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

MOST_WRITERS = 8
"""A file system commits the lines of several waiting threads in one go, so a slow disk keeps up."""

_Write = tuple[Callable[[], None], asyncio.Future[None], threading.Lock]


class Writers:
    """A thread is started when all are busy. They end with this object."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._threads = self._waiting = 0
        weakref.finalize(self, self._queue.put, None)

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
