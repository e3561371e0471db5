"""Worker processes for jobs that may be slow. One that runs out of time is killed, and no other."""

import asyncio
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import TypeVar

from trench_ecs.ai.workers import Workers
from trench_ecs.net.limits import WORKER_MEMORY, Limits
from trench_ecs.net.protocol import refused

T = TypeVar("T")


class Pool:
    def __init__(self, limits: Limits) -> None:
        self._patience = limits.patience
        self._places = asyncio.Semaphore(limits.workers)
        self._idle: list[Workers] = []
        self._all: set[Workers] = set()

    async def run(self, job: Callable[[], T], owner: str = "") -> T:
        async with self._places:
            worker = self._idle.pop() if self._idle else self._hire()
            try:
                async with asyncio.timeout(self._patience):
                    return await asyncio.wrap_future(worker.submit(_confined, job, self._patience))
            except (TimeoutError, MemoryError, BrokenExecutor):
                self._all.discard(worker)
                worker.stop(wait=False)
                raise refused("too_heavy") from None
            finally:
                if worker in self._all:
                    self._idle.append(worker)

    def close(self) -> None:
        while self._all:
            self._all.pop().stop(wait=True)

    def _hire(self) -> Workers:
        self._all.add(worker := Workers(1))
        return worker


def _confined(job: Callable[[], T], patience: float) -> T:
    """No job takes all the memory, or for ever."""
    if sys.platform == "win32":
        return job()
    import resource

    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEMORY, WORKER_MEMORY))
    # Out of memory, Python can spin without letting the lifeline's thread run. The alarm needs no thread.
    signal.setitimer(signal.ITIMER_REAL, patience)
    try:
        return job()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
