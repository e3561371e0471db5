"""Worker processes for jobs that may be slow. One that runs out of time is killed, and no other."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from time import monotonic, process_time
from typing import TypeVar

from trench_ecs.ai.workers import Workers
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.gate.job_queue import JobQueue, Place
from trench_ecs.net.limits import WORKER_MEMORY, Limits
from trench_ecs.net.protocol import refused

T = TypeVar("T")
ASKER: ContextVar[str] = ContextVar("asker", default="")
"""The address of the client whose request is being answered. It owns the jobs that name no owner."""
SLOWDOWN = 10
"""A job is limited by processor time. On a busy machine it may take so many times as long."""
LONGEST_START = 300
LOOKS = 5
"""How often a job is looked at, in the time after which it counts as slow."""


class Pool:
    def __init__(self, limits: Limits) -> None:
        self._patience, self._rest = limits.patience, limits.rest
        self._queue = JobQueue(limits.workers, slow=limits.patience / 6)
        self._idle: dict[Workers, asyncio.TimerHandle] = {}
        self._all: set[Workers] = set()

    async def run(self, job: Callable[[], T], owner: str = "", custom: bool = False) -> T:
        """`custom` marks a job on a client's own content, in a pool that has others' too.

        A job that has to give way begins again, among the slow ones.
        """
        while True:
            async with self._queue.turn(owner or ASKER.get(), custom) as place:
                if done := await self._attempt(job, place):
                    return done.result()

    async def _attempt(self, job: Callable[[], T], place: Place) -> asyncio.Future[T] | None:
        worker, work = await self._hand_out(partial(_confined, job, self._patience))
        place.began, outcome = monotonic(), asyncio.wrap_future(work)
        try:
            async with asyncio.timeout(self._patience * SLOWDOWN):
                while not (await asyncio.wait([outcome], timeout=self._queue.slow / LOOKS))[0]:
                    if self._queue.must_give_way(place):
                        return None
            outcome.result()
            return outcome
        except (TimeoutError, MemoryError, BrokenExecutor):
            self._dismiss(worker)
            raise refused("too_heavy") from None
        finally:
            if outcome.cancel():
                self._dismiss(worker)
            if worker in self._all:
                self._idle[worker] = asyncio.get_running_loop().call_later(self._rest, self._dismiss, worker)

    def close(self) -> None:
        while self._take_idle():
            pass
        while self._all:
            self._all.pop().stop(wait=True)

    async def _hand_out(self, job: Callable[[], T]) -> tuple[Workers, Future[T]]:
        """Neither a worker's start nor the death of an idle one is held against the job."""
        while worker := self._take_idle():
            try:
                return worker, worker.submit(job)
            except BrokenExecutor:
                self._dismiss(worker)
        self._all.add(worker := Workers(1))
        try:
            async with asyncio.timeout(LONGEST_START):
                await asyncio.wrap_future(worker.submit(_warm_up))
            return worker, worker.submit(job)
        except BaseException:
            self._dismiss(worker)
            raise

    def _take_idle(self) -> Workers | None:
        """The one that worked last, so that those who are not needed come to the end of their rest."""
        if not self._idle:
            return None
        worker, dismissal = self._idle.popitem()
        dismissal.cancel()
        return worker

    def _dismiss(self, worker: Workers) -> None:
        if worker in self._all:
            self._all.remove(worker)
            self._idle.pop(worker, None)
            worker.stop(wait=False)


def _warm_up() -> None:
    import trench_ecs.net.jobs  # noqa: F401

    load_catalog()


def _confined(job: Callable[[], T], patience: float) -> T:
    """No job takes all the memory, or for ever."""
    if sys.platform == "win32":
        with _watched(patience):
            return job()
    import resource

    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEMORY, WORKER_MEMORY))
    # Out of memory, Python can spin without letting any other thread run. The timer needs no thread.
    signal.setitimer(signal.ITIMER_PROF, patience)
    try:
        return job()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _watched(patience: float) -> Iterator[None]:
    """End this process if the block takes more processor time than that."""
    done, latest = threading.Event(), process_time() + patience

    def watch() -> None:
        while not done.wait(latest - process_time()):
            if process_time() >= latest:
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
