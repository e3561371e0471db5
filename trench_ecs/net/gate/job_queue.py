"""Decides whose job gets a worker next, so that nobody's jobs can take them all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic

MEMORY = 10 * 60
"""For so many seconds after an owner's last job, the time that its jobs took counts against it."""
UNKNOWN = 1.0
"""The seconds that count against a new owner, so that no number of them holds up one with quick jobs."""
ORDINARY, CUSTOM, SLOW = range(3)
"""The kinds of job. Each leaves a worker free for the kinds before it."""


@dataclass(eq=False)
class Place:
    owner: str
    kind: int
    began: float | None = None
    """When the job itself began. Whoever runs it sets this."""
    granted: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class _Usage:
    seconds: float = 0
    last: float = 0
    slow_until: float = 0


class JobQueue:
    """An owner counts as slow for a while after a job of `slow` seconds. A job may have no owner."""

    def __init__(self, workers: int, slow: float) -> None:
        self._workers, self.slow = workers, slow
        self._waiting: list[Place] = []
        self._running: list[Place] = []
        self._usage: dict[str, _Usage] = {}
        """The owner whose last job ended longest ago comes first."""

    @asynccontextmanager
    async def turn(self, owner: str, custom: bool = False) -> AsyncIterator[Place]:
        """Wait for a worker's place, and hold it for the block."""
        # Apart, so that somebody's ordinary rooms do not wait for their custom ones.
        place = Place(owner and f"{owner} custom", CUSTOM) if custom else Place(owner, ORDINARY)
        self._waiting.append(place)
        try:
            self._grant()
            await place.granted.wait()
            yield place
        finally:
            (self._running if place.granted.is_set() else self._waiting).remove(place)
            self._charge(place)
            self._grant()

    def must_give_way(self, place: Place) -> bool:
        """Whether this job has turned out slow, and holds a worker that slow ones leave to those who wait."""
        if not place.owner or self._kind(place) == SLOW or not self._has_run_long(place):
            return False
        slow = sum(self._kind(one) == SLOW or self._has_run_long(one) for one in self._running)
        waiting = (one for one in self._waiting if one.owner != place.owner and self._kind(one) != SLOW)
        return slow > max(1, self._workers - SLOW) and any(waiting)

    def _has_run_long(self, place: Place) -> bool:
        return place.began is not None and monotonic() - place.began >= self.slow

    def _grant(self) -> None:
        while able := [place for place in self._waiting if self._may_start(place)]:
            place = min(able, key=self._rank)
            self._waiting.remove(place)
            self._running.append(place)
            place.granted.set()

    def _rank(self, place: Place) -> tuple[int, float]:
        """First whoever has the fewest workers now, and then whoever has had them least."""
        usage = self._usage.get(place.owner)
        return self._held_by(place.owner), usage.seconds if usage else UNKNOWN

    def _may_start(self, place: Place) -> bool:
        kind, kinds = self._kind(place), [self._kind(one) for one in self._running]
        if self._held_by(place.owner) >= max(1, self._workers - 1):
            return False
        # A pool of one has no worker to leave free, so there an ordinary job gets a second.
        if kind == ORDINARY and len(kinds) == 1 and kinds != [ORDINARY]:
            return True
        return all(
            sum(one >= least for one in kinds) < max(1, self._workers - least) for least in range(kind + 1)
        )

    def _kind(self, place: Place) -> int:
        usage = self._usage.get(place.owner)
        return SLOW if usage and monotonic() < usage.slow_until else place.kind

    def _held_by(self, owner: str) -> int:
        return sum(one.owner == owner for one in self._running) if owner else 0

    def _charge(self, place: Place) -> None:
        now = monotonic()
        while self._usage and self._usage[oldest := next(iter(self._usage))].last < now - MEMORY:
            del self._usage[oldest]
        if place.owner and place.began is not None:
            usage, took = self._usage.pop(place.owner, _Usage(last=now)), now - place.began
            # What was long ago fades, or a club that plays all day would always come last.
            seconds = usage.seconds * 0.5 ** ((now - usage.last) / 60) + took
            slow_until = now + MEMORY if took >= self.slow else usage.slow_until
            self._usage[place.owner] = _Usage(seconds, now, slow_until)
