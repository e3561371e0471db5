"""What a server remembers between runs: when it was off, and who has opened rooms lately."""

import logging
from bisect import bisect_right
from dataclasses import field
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Literal

from annotated_types import Interval, Len

from components import record
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import StoredFile

log = logging.getLogger(__name__)
Moment = Annotated[float, Interval(ge=0, le=2**40)]
Outage = tuple[Moment, Moment]
MOST_OUTAGES = 1000
"""Past so many, the shortest is forgotten."""


@record
class Usage:
    version: Literal[1] = 1
    salt: Annotated[str, Len(1, 64)] = field(default_factory=lambda: token_hex(16))
    """For the hashes that stand for addresses."""
    alive: Moment = 0
    """When the server was last known to run. With no file, all the past counts as an outage."""
    outages: tuple[Outage, ...] = ()
    opened: dict[str, Moment] = field(default_factory=dict)
    """By hashed address, when the rooms that it has opened lately cease to count against its rate."""


class UsageFile:
    """A file that cannot be read or written stops nothing: the server then only forgives more."""

    def __init__(self, folder: Path) -> None:
        self._file = StoredFile(str(folder.absolute() / "usage.json"), "usage", Usage)
        self._failed = False

    def read(self) -> Usage:
        return self._file.load()[0]

    def write(self, usage: Usage) -> None:
        try:
            self._file.change(lambda _: usage)
            self._failed = False
        except (BadInput, OSError) as error:
            if not self._failed:
                log.error("%s cannot be written: %s", self._file.path, error)
            self._failed = True


class Outages:
    """The times in which the server was off, in order. None overlaps another."""

    def __init__(self, known: tuple[Outage, ...]) -> None:
        self.all: tuple[Outage, ...] = ()
        for outage in sorted(known):
            self.add(*outage)

    def add(self, start: float, end: float) -> None:
        start = max(start, self.all[-1][1]) if self.all else start
        if start < end:
            self.all += ((start, end),)
        if len(self.all) > MOST_OUTAGES:
            shortest = min(self.all[:-1], key=lambda outage: outage[1] - outage[0])
            self.all = tuple(outage for outage in self.all if outage is not shortest)

    def seconds_since(self, moment: float) -> float:
        """For how long the server has been off since then."""
        first = bisect_right(self.all, moment, key=lambda outage: outage[1])
        return sum(end - max(start, moment) for start, end in self.all[first:])
