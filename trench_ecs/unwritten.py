"""Work that the disk has refused. It is kept in memory, told of, and written as soon as it can be."""

import logging
from collections.abc import Callable, Hashable
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from components import Phrase
from systems.queries.words import joined, phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import StoredFile, Unavailable, cause_of

log = logging.getLogger(__name__)

T = TypeVar("T")
RETRY_SECONDS = 5


class Failure(NamedTuple):
    what: Phrase
    write: Callable[[], object]
    cause: str


class Unwritten:
    def __init__(self, tell: Callable[[Phrase, str], None] = lambda message, icon: None) -> None:
        self._tell = tell
        self._failures: dict[Hashable, Failure] = {}
        self._changes: dict[StoredFile[Any], list[Callable[[Any], Any]]] = {}
        self._waited = 0.0

    def __bool__(self) -> bool:
        return bool(self._failures)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._failures

    def write(self, key: Hashable, what: Phrase, write: Callable[[], object]) -> bool:
        """Call `write` now, or else until it works. It replaces the one of this key. Whether it worked."""
        waited = self._failures.pop(key, None)
        if failure := self._attempt(key, what, write):
            log.warning("not written yet: %s: %s", what.key, failure.cause)
            self._tell(phrase("notice.unwritten", what=what, cause=failure.cause), "warning")
        elif waited:
            self._tell_written(what)
        return failure is None

    def change(self, file: StoredFile[T], change: Callable[[T], T]) -> bool:
        """Change a stored file, after the earlier changes that are still waiting. Whether it is written."""
        self._changes.setdefault(file, []).append(change)

        def write() -> None:
            file.change(lambda value: self.applied(file, value))
            del self._changes[file]

        return self.write(file, file.title, write)

    def applied(self, file: StoredFile[T], value: T) -> T:
        """What was read from a stored file, with the changes that are waiting."""
        return reduce(lambda value, change: change(value), self._changes.get(file, ()), value)

    def load(self, file: StoredFile[T]) -> T:
        """A stored file with the changes that are waiting. If it cannot be used, the player is told."""
        value, note = file.load()
        if note:
            self._tell(note, "warning")
        return self.applied(file, value)

    def peek(self, file: StoredFile[T]) -> T:
        """As `load`, but it tells of no fault and moves no file. That is for the screen that needs it."""
        try:
            return self.applied(file, file.read())
        except BadInput:
            return self.applied(file, file.shape())

    def certain(self, file: StoredFile[T]) -> T:
        """As `load`, for a decision that can cost the player something. Raises `Unavailable`."""
        try:
            return self.applied(file, file.read())
        except Unavailable:
            raise
        except BadInput:
            return self.load(file)

    def forget(self, key: Hashable) -> None:
        """Drop a write that is no longer wanted."""
        self._failures.pop(key, None)

    def give_up(self) -> None:
        self._failures.clear()
        self._changes.clear()

    def retry(self) -> None:
        """Try everything again, the oldest first."""
        self._waited = 0
        for key, (what, write, _) in list(self._failures.items()):
            del self._failures[key]
            if not self._attempt(key, what, write):
                self._tell_written(what)

    def tick(self, dt: float) -> None:
        self._waited = self._waited + dt if self._failures else 0
        if self._waited >= RETRY_SECONDS:
            self.retry()

    def summary(self) -> Phrase:
        """What is waiting and why, a line each. There must be something."""
        lines = (phrase("unwritten.line", what=one.what, cause=one.cause) for one in self._failures.values())
        return joined("unwritten.lines", list(dict.fromkeys(lines)))

    def _tell_written(self, what: Phrase) -> None:
        log.info("written at last: %s", what.key)
        self._tell(phrase("notice.written", what=what), "ok")

    def _attempt(self, key: Hashable, what: Phrase, write: Callable[[], object]) -> Failure | None:
        try:
            write()
        except (BadInput, OSError) as error:
            self._failures[key] = Failure(what, write, cause_of(error))
        return self._failures.get(key)
