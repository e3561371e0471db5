"""The rooms that sleep on disk: what is known of each, and which are due to be deleted."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from trench_ecs.net.lobby.summaries import Summary
from trench_ecs.net.replies import Walked


class Sleeper(NamedTuple):
    summary: Summary
    expires: float
    heavy: bool = False
    """Whether it had been moved to the workers. Sleeping must not be a way out of them."""
    figures: tuple[Walked, ...] = ()


class Sleepers:
    def __init__(self) -> None:
        # Each is in the order of falling asleep, so a list needs no sorting.
        self._open: dict[str, Sleeper] = {}
        self._others: dict[str, Sleeper] = {}
        self._first_expiry = inf

    def __len__(self) -> int:
        return len(self._open) + len(self._others)

    def get(self, code: str) -> Sleeper | None:
        return self._open.get(code) or self._others.get(code)

    def add(self, sleeper: Sleeper) -> None:
        listing = sleeper.summary.listing
        (self._open if listing.free and not listing.playing else self._others)[listing.code] = sleeper
        self._first_expiry = min(self._first_expiry, sleeper.expires)

    def remove(self, code: str) -> None:
        self._open.pop(code, None)
        self._others.pop(code, None)

    def codes(self) -> Iterator[str]:
        """The rooms with a free seat first, and of each kind the latest to fall asleep."""
        yield from reversed(self._open)
        yield from reversed(self._others)

    def expired(self, now: float) -> list[str]:
        """It looks at no room until one is due. Remove those that it names, or it names them again."""
        if now <= self._first_expiry:
            return []
        groups = self._open, self._others
        self._first_expiry = min((one.expires for group in groups for one in group.values()), default=inf)
        return [code for group in groups for code, one in group.items() if one.expires < now]

    def put_off(self, seconds: float) -> None:
        """For time in which the server stood still."""
        for group in (self._open, self._others):
            for code, one in group.items():
                ends = one.summary.turn_ends
                summary = one.summary._replace(turn_ends=ends and ends + seconds)
                group[code] = one._replace(summary=summary, expires=one.expires + seconds)
