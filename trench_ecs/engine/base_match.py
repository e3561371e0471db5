"""One match: commands in, events and a view out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from components import MATCH_UID, Agenda, Catalog, Command, Dice, Event, Phrase, Redo, Undo, View
from components.phase import Forfeit
from systems.queries.fog import is_foggy, known_to, view_for
from systems.queries.options import legal_commands
from systems.queries.refusals import why_not, why_not_forfeit
from systems.queries.words import phrase
from systems.rules.agenda import match_world, run_owner, settle
from systems.rules.preview import supposed
from systems.rules.snapshots import restore, snapshot
from systems.world import World
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.engine.commands import as_command
from trench_ecs.engine.encoding import state_hash
from trench_ecs.engine.errors import IllegalCommand, refusal
from trench_ecs.engine.fog_knowledge import has_revealed, witnessed
from trench_ecs.engine.history import History
from trench_ecs.engine.opening import opening
from trench_ecs.engine.scenario_check import checked_scenario
from trench_ecs.engine.state import state_of


class BaseMatch:
    """Plays commands and keeps their history. `trench_ecs.Match` adds what needs mods or saves."""

    _last: tuple[list[Event], list[View] | None] = [], None
    """The last command's events and, under fog, the truth at each."""

    def __init__(self, truth: View, history: History | None = None) -> None:
        self.snapshot = truth
        self.history = history or History.starting_at(truth)

    def __reduce__(self) -> tuple[type["BaseMatch"], tuple[View, History]]:
        """A copy or a pickle gets a world of its own."""
        return type(self), (self.snapshot, self.history.copy())

    @classmethod
    def from_catalog(cls, catalog: Catalog, scenario: object, file: str = "") -> Self:
        """The scenario's position, with its commands played. `file` is named in errors."""
        checked = checked_scenario(scenario, file)
        match = cls(opening(checked, catalog, file))
        for index, data in enumerate(checked.commands):
            place = f"commands[{index}]"
            command = as_command(data, file, place)
            try:
                match.apply(command)
            except IllegalCommand as error:
                raise IllegalCommand(replace(error.problems[0], file=file, place=place)) from None
        return match

    @classmethod
    def from_view(cls, view: View, seed: int = 0) -> Self:
        """A match to try things in, from what one player knows. Its dice are not the real ones."""
        return cls(supposed(view, Dice(seed)))

    def apply(self, command: Command | Mapping[str, Any]) -> list[Event]:
        """Play a command for the player whose turn it is, and return all that happened, fog or no fog."""
        return self.play(as_command(command))

    def play(self, command: Command, run_rules: Callable[[Agenda], None] = run_owner) -> list[Event]:
        """Like `apply` for a well-formed command. `run_rules` gives the rule systems their turn."""
        if reason := self.why_not(command):
            raise refusal(reason)
        if isinstance(command, Undo):
            self._undo()
            return []
        if isinstance(command, Redo):
            return self._play(self.history.undone.pop(), run_rules)
        self.history.undone.clear()
        return self._play(command, run_rules)

    def referee(self, command: Command) -> list[Event]:
        """Like `play`, but it also takes a `forfeit`. It is for a server, and to play a history again."""
        if not isinstance(command, Forfeit):
            return self.play(command)
        if reason := self.why_not(command, referee=True):
            raise refusal(reason)
        self.history.undone.clear()
        return self._play(command, run_owner)

    def why_not(self, command: Command, referee: bool = False) -> Phrase | None:
        """The reason why `apply` would refuse this command, or `None`."""
        if referee and isinstance(command, Forfeit):
            return why_not_forfeit(self.snapshot, command)
        if reason := why_not(known_to(self.snapshot, self.snapshot.turn.player), command):
            return reason
        if isinstance(command, Undo) and len(self.history.commands) == self.history.anchored_at:
            return phrase("refusal.nothing_to_undo")
        if isinstance(command, Redo) and not self.history.undone:
            return phrase("refusal.nothing_to_redo")
        return None

    def legal_commands(self) -> list[Command]:
        """Every command that plays on, in a fixed order. `resign`, `undo` and `redo` are not listed."""
        return legal_commands(self.view(self.snapshot.turn.player))

    def view(self, viewer: int) -> View:
        """What this player may know."""
        return view_for(self.snapshot, self._seat(viewer))

    def events_for(self, viewer: int) -> list[Event]:
        """The last command's events, as far as this player may know them."""
        (events, moments), viewer = self._last, self._seat(viewer)
        return list(events) if moments is None else witnessed(events, moments, viewer)

    def state(self, viewer: int | None = None) -> dict[str, Any]:
        """The position as JSON data. With a viewer, even its hash covers only what that player may know."""
        return state_of(self.snapshot if viewer is None else self.view(viewer))

    def hash(self) -> str:
        return state_hash(self.snapshot)

    def restore(self, truth: View, history: History | None = None) -> None:
        """Go on from this snapshot. Without the history that led to it, it is a new opening."""
        self.history = history or History.starting_at(truth)
        self._go_to(truth)

    @cached_property
    def _world(self) -> World:
        """Built for the first command: a match that is only looked at needs none."""
        with match_world() as world:
            restore(self.snapshot)
        return world

    def _seat(self, viewer: int) -> int:
        if not 0 <= viewer < len(self.snapshot.players):
            raise BadInput(Problem("", "", f"there is no player {viewer} in this match"))
        return viewer

    def _go_to(self, truth: View) -> None:
        with self._world:
            restore(truth)
        self.snapshot = truth
        self._last = [], None

    def _play(self, command: Command, run_rules: Callable[[Agenda], None]) -> list[Event]:
        before, history = self.snapshot, self.history
        moments: list[View] | None = [] if is_foggy(before) else None
        try:
            with self._world:
                events = settle(command, moments, run_rules)
                self.snapshot, self._last = snapshot(), (events, moments)
            final = isinstance(command, Forfeit) or _is_final(before, self.snapshot)
            final = final or has_revealed(before, command, events, self.snapshot)
        except BaseException:
            # A fault in a system must not leave half a command in a match that is about to be rescued.
            self._go_to(before)
            raise
        history.commands.append(command)
        if final:
            history.anchor, history.anchored_at, history.before = self.snapshot, len(history.commands), []
        else:
            # Not the view itself, which holds on to all the answers about it.
            history.before.append(before.entities)
        return events

    def _undo(self) -> None:
        history = self.history
        is_kept = len(history.before) == len(history.commands) - history.anchored_at
        history.undone.append(history.commands.pop())
        if is_kept:
            self._go_to(self.snapshot.becoming(history.before.pop()))
        else:
            self._play_from_anchor()

    def _play_from_anchor(self) -> None:
        """Work out the position from the commands, and keep those on the way for the next undo."""
        history = self.history
        history.before = []
        with self._world:
            restore(history.anchor)
            for command in history.commands[history.anchored_at :]:
                history.before.append(snapshot().entities)
                settle(command)
            self.snapshot, self._last = snapshot(), ([], None)


def _is_final(before: View, after: View) -> bool:
    """Whether a command ended the turn or drew a random number, so that undo stops at it."""
    draws = before.entities[MATCH_UID][Dice].draws, after.entities[MATCH_UID][Dice].draws
    return draws[0] != draws[1] or before.turn.player != after.turn.player or bool(after.outcome)
