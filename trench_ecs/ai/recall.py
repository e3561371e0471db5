"""A player's memory, worked out from the history of a match, so that a loaded save has the same."""

from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from components import Command, View
from systems.queries.fog import view_for
from systems.rules.agenda import match_world, settle
from systems.rules.snapshots import restore, snapshot
from trench_ecs.ai.memory import SPAN, Sighting, Sightings, needs_memory, noticed, reminded
from trench_ecs.engine.fog_knowledge import witnessed
from trench_ecs.match import Match


@dataclass(frozen=True)
class Bookmark:
    """How far a history has been read for one player."""

    opening: View
    commands: list[Command]
    truth: View
    sightings: Sightings


_bookmarks: WeakKeyDictionary[Match, dict[int, list[Bookmark]]] = WeakKeyDictionary()


def view_with_memory(match: Match) -> View:
    """The view of the player whose turn it is, as a computer player gets it."""
    player = match.snapshot.turn.player
    view = match.view(player)
    return reminded(view, sightings_of(match, player)) if needs_memory(match.snapshot) else view


def sightings_of(match: Match, player: int) -> Sightings:
    """Only the commands since the last call are played again, or after an undo those of the turn."""
    history, marks = match.history, _bookmarks.setdefault(match, {})
    since, start = match.snapshot.turn.round - SPAN - 1, Bookmark(history.opening, [], history.opening, {})
    ends = (history.commands[: history.anchored_at], history.anchor), (history.commands[:], match.snapshot)
    known, marks[player] = marks.get(player, []), []
    # One bookmark is where undo stops, and one is at the present.
    for commands, truth in ends:
        usable = (
            mark
            for mark in (start, *known, *marks[player])
            if mark.opening is history.opening and commands[: len(mark.commands)] == mark.commands
        )
        mark, sightings = max(usable, key=lambda mark: len(mark.commands)), dict[int, Sighting]()
        # A save whose history no longer replays can still be played on, with nothing remembered.
        with suppress(Exception):
            sightings |= _watched(mark, commands[len(mark.commands) :], player, since)
        marks[player].append(Bookmark(history.opening, commands, truth, sightings))
    return marks[player][-1].sightings


def _watched(start: Bookmark, commands: list[Command], player: int, since: int) -> Sightings:
    """Play the commands in a world of their own. Before the round `since`, nobody need look."""
    truth, sightings = start.truth, start.sightings
    if not commands:
        return sightings
    with match_world():
        restore(truth)
        for command in commands:
            before, moments = truth, list[View]()
            events = settle(command, moments if before.turn.round >= since else None)
            truth = snapshot()
            if before.turn.round >= since:
                seen = witnessed(events, moments, player)
                sightings = noticed(
                    sightings, player, view_for(before, player), seen, view_for(truth, player)
                )
    return sightings
