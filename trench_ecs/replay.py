"""A match, played again from its opening."""

from collections.abc import Mapping
from copy import copy

from components import Entity, Event, View
from trench_ecs.engine.history import History
from trench_ecs.engine.verifying import play_again
from trench_ecs.match import Match

STRIDE = 8
"""Seeking plays at most so many commands, however long a turn is."""


class Replay:
    """A place in a match's history: position 0 is the opening, and `length` the end.

    Making one plays the match through once. It raises `BadInput`, naming `file`, if a command is refused.
    """

    def __init__(self, match: Match, file: str = "") -> None:
        self._opening, self._commands = match.history.opening, list(match.history.commands)
        self._anchors: dict[int, View] = {0: self._opening}
        """Where undo stops, by position."""
        self._between: dict[int, Mapping[int, Entity]] = {}
        """The entities at every `STRIDE`th position after an anchor."""
        self.length = len(self._commands)
        self.rounds = {self._opening.turn.round: 0}
        """The position at which each round begins."""
        self.match = Match(self._opening)
        """The match at the current position. It is always this same object; give it no commands."""
        for index, command in enumerate(self._commands):
            play_again(self.match, command, index, file)
            history = self.match.history
            self._anchors[history.anchored_at] = history.anchor
            if (since := self.position - history.anchored_at) and since % STRIDE == 0:
                self._between[self.position] = self.match.snapshot.entities
            self.rounds.setdefault(self.match.snapshot.turn.round, self.position)
        self.seek(0)

    @property
    def position(self) -> int:
        return len(self.match.history.commands)

    def step(self) -> list[Event]:
        """Play the next command. At the end nothing happens."""
        return self.match.referee(self._commands[self.position]) if self.position < self.length else []

    def seek(self, position: int) -> None:
        """Go to a position, or to the nearer end if there is no such position."""
        position = max(0, min(position, self.length))
        anchored = max(kept for kept in self._anchors if kept <= position)
        # The last command is played rather than skipped, so that the match has its events.
        start = anchored + max(0, position - anchored - 1) // STRIDE * STRIDE
        if not start <= self.position <= position:
            anchor = self._anchors[anchored]
            snapshot = anchor if start == anchored else anchor.becoming(self._between[start])
            self.match.restore(snapshot, History(self._opening, self._commands[:start], anchor, anchored))
        while self.position < position:
            self.step()

    def play_on(self) -> Match:
        """A match of its own, with the history up to here."""
        return copy(self.match)
