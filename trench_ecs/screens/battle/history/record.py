"""All that one viewer has witnessed of a match, command by command."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from components import Event, TurnBegan, View
from systems.queries.words import phrase
from trench_ecs.screens.battle.history.entries import Entry, condensed, entries_of


@dataclass(eq=False)
class Played:
    """One command, as it was witnessed."""

    mover: int
    """The player who gave it."""
    events: Sequence[Event]
    entries: list[Entry]
    before: View | None
    """Only the last round's views are kept."""

    @cached_property
    def lines(self) -> list[Entry]:
        """Its entries for the log."""
        return list(condensed(self.entries))


class Record:
    """It holds only what its viewer was shown, so nothing that is made from it can see through the fog."""

    def __init__(self, opening: View) -> None:
        self.commands: list[Played] = []
        self.view = opening
        self.complete = True
        """Whether it has caught up with its match."""
        self._turn_ends: list[int] = []
        self._forgotten = 0
        self._final = 0
        """How many commands no undo can reach."""

    def events(self) -> Iterator[Event]:
        return (event for played in self.commands for event in played.events)

    def add(self, events: Sequence[Event], after: View) -> None:
        self._append(events, entries_of(events, self.view, after), after)
        if any(isinstance(event, TurnBegan) for event in events):
            self._turn_ends.append(len(self.commands) - 1)
            self._final = len(self.commands)
            self._forget_old_views()

    def add_gap(self, after: View) -> None:
        """Go on from a view that no known events led to."""
        if not self.ends_at(after):
            self.note_gap(after)

    def ends_at(self, view: View) -> bool:
        return _parts(view) == _parts(self.view)

    def note_gap(self, after: View) -> None:
        """Say in the log that something is missing before this view."""
        turn = after.turn
        missed = Entry(
            Event(), turn.round, turn.player, phrase("log.gap"), None, icon="warning", weight=10**6
        )
        if (turn.round, turn.player) != (self.view.turn.round, self.view.turn.player):
            # No turn from before it can be told whole.
            self._turn_ends, self._forgotten = [], len(self.commands)
        self._append((), [missed], after)
        self._final = len(self.commands)

    def take_back(self, view: View) -> None:
        """Undo the last command, which leads to this view."""
        if len(self.commands) > self._final:
            self.commands.pop()
        self.view = view

    def last_turn(self, viewer: int) -> range:
        """The commands from the one that ended the viewer's last turn to the one that began this one."""
        if not (self.complete and self._turn_ends and self.view.turn.player == viewer):
            return range(0)
        own = (end for end in reversed(self._turn_ends) if self.commands[end].mover == viewer)
        return range(max(self._forgotten, next(own, 0)), self._turn_ends[-1] + 1)

    @property
    def oldest_shown(self) -> int:
        """The first command that can still be acted out."""
        return self._forgotten

    def view_before(self, index: int) -> View:
        view = self.commands[index].before if index < len(self.commands) else self.view
        assert view
        return view

    def view_after(self, index: int) -> View:
        return self.view_before(index + 1)

    def _append(self, events: Sequence[Event], entries: list[Entry], after: View) -> None:
        # A copy leaves behind all that was worked out about the view.
        self.commands.append(Played(self.view.turn.player, events, entries, View(self.view.entities)))
        self.view = after

    def _forget_old_views(self) -> None:
        oldest = self._turn_ends[-len(self.view.players) - 1 :]
        if len(oldest) > len(self.view.players):
            for played in self.commands[self._forgotten : oldest[0]]:
                played.before = None
            self._forgotten = oldest[0]


def _parts(view: View) -> dict[int, object]:
    return {uid: entity.parts for uid, entity in view.entities.items()}
