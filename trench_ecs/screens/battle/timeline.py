"""The one save of a battle that has one timeline: an iron battle, or one of a run.

It is written whenever undo can no longer go back, and only one copy of the game has it open.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import TooNew, Unavailable
from trench_ecs.files import set_aside
from trench_ecs.locks import Lock
from trench_ecs.match import Match, read_save
from trench_ecs.saves.file import Details, read_summary, write_save
from trench_ecs.screens.screen import Game


@dataclass(frozen=True)
class Timeline:
    game: Game
    path: Path
    subject: str
    """Its texts are `stored.SUBJECT`, `SUBJECT.elsewhere` and `SUBJECT.unwritten`."""
    counts: Callable[[Details], bool]
    """Whether this is the battle under way, by the progress as it is now. It may raise `Unavailable`."""

    def lock(self) -> Lock:
        return Lock(self.path, for_process=True)

    def begin(self, match: Match, details: Details) -> None:
        """Write a new battle's opening. Raises `BadInput` or `OSError`, and then nothing has begun."""
        with suppress(BadInput):
            try:
                read_summary(self.path)
            except TooNew:
                set_aside(self.path, "newer")
        write_save(self.path, match, details)
        self.game.unwritten.forget(self.path)

    def is_barred(self, held: bool) -> bool:
        """Whether another copy has the lock, or the file is behind the battle. The player is told."""
        if barred := not held or self.path in self.game.unwritten:
            self.game.notify(phrase(f"{self.subject}.{'unwritten' if held else 'elsewhere'}"), "warning")
        return barred

    def saved(self) -> tuple[Match, Details] | None:
        """The battle under way, unless its file is gone, damaged or another's. Raises `Unavailable`."""
        try:
            match, details = read_save(self.path)
            # A load leaves these for later.
            _parts = match.snapshot, match.history
        except Unavailable:
            raise
        except BadInput:
            return None
        return (match, details) if self.counts(details) else None


class TimelineSaver:
    """Keeps the file in step with a battle that is open, and holds the lock until it is closed."""

    def __init__(self, timeline: Timeline, match: Match, details: Details) -> None:
        self._timeline, self._match, self._details = timeline, match, details
        self._anchor, self._written = match.history.anchor, match.snapshot
        self._lock, self._stopped = timeline.lock(), False

    def played(self) -> None:
        if self._match.history.anchor is not self._anchor:
            self.save()

    def save(self) -> None:
        if not self._stopped and self._match.snapshot is not self._written:
            timeline = self._timeline
            self._anchor, self._written = self._match.history.anchor, self._match.snapshot
            timeline.game.unwritten.write(timeline.path, phrase(f"stored.{timeline.subject}"), self._write)

    def stop(self) -> None:
        """The result has been written down, so the battle itself no longer matters."""
        self._stopped = True
        self._timeline.game.unwritten.forget(self._timeline.path)

    def close(self) -> None:
        self._lock.release()

    def _write(self) -> None:
        # The run may have been started over meanwhile, and the file be a later battle's.
        if self._timeline.counts(self._details):
            write_save(self._timeline.path, self._match, self._details)
