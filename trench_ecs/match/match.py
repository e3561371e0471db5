"""One match: commands in, events and a view out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from components import MATCH_UID, Catalog, Command, Dice, Event, Phrase, Redo, Undo, View
from systems.queries.fog import is_foggy, view_for
from systems.queries.options import legal_commands
from systems.queries.refusals import why_not
from systems.queries.words import phrase
from systems.rules.agenda import settle
from systems.rules.truth import look, restore
from systems.world import World
from trench_ecs.content.loading import load_catalog
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.match.commands import as_command
from trench_ecs.match.errors import IllegalCommand, refusal
from trench_ecs.match.history import History
from trench_ecs.match.knowing import has_revealed, supposed, witnessed
from trench_ecs.match.opening import match_world, opening
from trench_ecs.match.scenario_check import checked_scenario
from trench_ecs.match.snapshot import state_hash
from trench_ecs.match.state import state_of

Mods = Iterable[str | PathLike[str]]
DEFAULT_RULESET = "frontline"
SEEDS = 1_000_000
"""A seed that the game picks is below this, so that a player can note it down."""


class Match:
    """A match with no window. Make one with `new`, `from_scenario` or `load`."""

    _last: tuple[list[Event], list[View] | None] = [], None
    """The last command's events and, under fog, the truth at each."""

    def __init__(self, snapshot: View, history: History | None = None) -> None:
        self.snapshot = snapshot
        self.history = history or History.starting_at(snapshot)

    def __reduce__(self) -> tuple[type["Match"], tuple[View, History]]:
        """A copy or a pickle gets a world of its own."""
        return Match, (self.snapshot, self.history.copy())

    @classmethod
    def new(
        cls,
        ruleset: str = DEFAULT_RULESET,
        seed: int = 0,
        mods: Mods = (),
        map: str | None = None,
        fog: bool = False,
    ) -> Self:
        """A match at its start."""
        return cls.from_scenario({"ruleset": ruleset, "seed": seed, "map": map, "fog": fog}, mods)

    @classmethod
    def from_scenario(cls, scenario: Mapping[str, Any], mods: Mods = ()) -> Self:
        """The scenario's position, with its commands played."""
        return cls.from_catalog(load_catalog(mods), scenario)

    @classmethod
    def from_catalog(cls, catalog: Catalog, scenario: object, file: str = "") -> Self:
        """Like `from_scenario`, with content that is already loaded, and a file to name in errors."""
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

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Match":
        """The match in a save. It needs no mods: the save holds the rules that it began with."""
        from trench_ecs.saves.file import read_save

        return read_save(Path(path))[0]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to a file. If that fails, an earlier file there is intact."""
        from trench_ecs.saves.file import Details, write_save

        write_save(Path(path), self, Details())

    def apply(self, command: Command | Mapping[str, Any]) -> list[Event]:
        """Play a command for the player whose turn it is, and return all that happened, fog or no fog."""
        command = as_command(command)
        if reason := self.why_not(command):
            raise refusal(reason)
        if isinstance(command, Undo):
            self._undo()
            return []
        if isinstance(command, Redo):
            return self._play(self.history.undone.pop())
        self.history.undone.clear()
        return self._play(command)

    def why_not(self, command: Command) -> Phrase | None:
        """The reason why `apply` would refuse this command, or `None`."""
        if reason := why_not(self.view(self.snapshot.turn.player), command):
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

    def restore(self, snapshot: View, history: History | None = None) -> None:
        """Go on from this snapshot. Without the history that led to it, it is a new opening."""
        self.history = history or History.starting_at(snapshot)
        self._go_to(snapshot)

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

    def _go_to(self, snapshot: View) -> None:
        with self._world:
            restore(snapshot)
        self.snapshot = snapshot
        self._last = [], None

    def _play(self, command: Command) -> list[Event]:
        before, history = self.snapshot, self.history
        moments: list[View] | None = [] if is_foggy(before) else None
        try:
            with self._world:
                events = settle(command, moments)
                self.snapshot, self._last = look(), (events, moments)
            final = _is_final(before, self.snapshot) or has_revealed(before, command, events, self.snapshot)
        except BaseException:
            # A fault in a system must not leave half a command in a match that is about to be rescued.
            self._go_to(before)
            raise
        history.commands.append(command)
        if final:
            history.anchor, history.anchored_at = self.snapshot, len(history.commands)
        return events

    def _undo(self) -> None:
        history = self.history
        history.undone.append(history.commands.pop())
        with self._world:
            restore(history.anchor)
            for command in history.commands[history.anchored_at :]:
                settle(command)
            self.snapshot, self._last = look(), ([], None)


def _is_final(before: View, after: View) -> bool:
    """Whether a command ended the turn or drew a random number, so that undo stops at it."""
    draws = before.entities[MATCH_UID][Dice].draws, after.entities[MATCH_UID][Dice].draws
    return draws[0] != draws[1] or before.turn.player != after.turn.player or bool(after.outcome)
