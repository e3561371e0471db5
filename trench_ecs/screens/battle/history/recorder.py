"""Keeps each viewer's record of a match in this process, and rebuilds them for one that was loaded."""

import logging
import math
from collections.abc import Iterable
from time import perf_counter

from components import Event, Undo, View
from systems.queries.fog import is_foggy
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.history import History
from trench_ecs.match import Match
from trench_ecs.screens.battle.history.record import Record

SLICE = 0.012
"""The seconds of one frame that go to rebuilding."""
log = logging.getLogger(__name__)


class Recorder:
    """A save has commands and no events, so a second match plays them again, a few in each frame."""

    def __init__(self, match: Match, viewers: Iterable[int]) -> None:
        """Under fog, these viewers get a record each. `None` stands for the one with no secrets."""
        self._match = match
        self._viewers: list[int | None] = [None, *(viewers if is_foggy(match.snapshot) else ())]
        self._length = 0
        """How many commands the match had when it was last looked at."""
        self._start()

    def record(self, viewer: int) -> Record:
        """When the fog has lifted, everybody gets the whole story."""
        if not is_foggy(self._match.snapshot):
            return self._records[None]
        if viewer not in self._records:
            self._viewers = [None, *range(len(self._match.snapshot.players))]
            self._start()
        return self._records[viewer]

    def follow(self, events: Iterable[Event]) -> None:
        """Call this whenever the match has changed, with all that happened."""
        match = self._match
        if self._history is None:
            self._start()
            return
        step, self._length = len(match.history.commands) - self._length, len(match.history.commands)
        if match.history is not self._history or abs(step) != 1:
            self._start()
        elif self._again is None:
            self._note(match, list(events) if step > 0 else None)
        elif len(self._again.history.commands) > self._length:
            self._again.play(Undo())
            self._note(self._again, None)

    def catch_up(self, seconds: float = math.inf) -> None:
        """Go on rebuilding for about this long."""
        deadline = perf_counter() + seconds
        try:
            if self._history is None and not self._records[None].complete:
                self._begin()
            while self._again and self._history:
                if (done := len(self._again.history.commands)) >= len(self._history.commands):
                    self._finish()
                elif perf_counter() > deadline:
                    return
                else:
                    self._note(self._again, self._again.referee(self._history.commands[done]))
        except BadInput as error:
            # The position is sound, so the battle can go on without its past.
            log.warning("the log of this match cannot be rebuilt: %s", error)
            for viewer, record in self._records.items():
                record.add_gap(_view(self._match, viewer))
            self._finish()

    def _start(self) -> None:
        self._history: History | None = None
        self._again: Match | None = None
        self._fill(self._match)

    def _begin(self) -> None:
        self._history = history = self._match.history
        self._length, self._again = len(history.commands), Match(history.opening)
        self._fill(self._again)

    def _fill(self, match: Match) -> None:
        self._records = {viewer: Record(_view(match, viewer)) for viewer in self._viewers}
        for record in self._records.values():
            record.complete = False

    def _finish(self) -> None:
        self._again = None
        for record in self._records.values():
            record.complete = True

    def _note(self, match: Match, events: list[Event] | None) -> None:
        """With no events, a command was taken back."""
        for viewer, record in self._records.items():
            if events is None:
                record.take_back(_view(match, viewer))
            else:
                record.add(events if viewer is None else match.events_for(viewer), _view(match, viewer))


def _view(match: Match, viewer: int | None) -> View:
    return match.snapshot if viewer is None else match.view(viewer)
