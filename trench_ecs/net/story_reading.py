"""Reads a server's pages and its finished match. Whatever is wrong with them raises `ValueError`."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from components import Command, Redo, Rules, Undo, View
from trench_ecs.content.validation import adapter
from trench_ecs.engine.history import History
from trench_ecs.match import Match
from trench_ecs.net.client import Change
from trench_ecs.net.patches import events_in, patched
from trench_ecs.net.protocol import read_reply
from trench_ecs.net.replies import Patch, Update
from trench_ecs.net.story_messages import FinishedMatch, Page
from trench_ecs.saves.decoding import decode, decode_snapshot
from trench_ecs.saves.envelope import unpack
from trench_ecs.saves.soundness import sound
from trench_ecs.saves.versions import RULES_VERSION, dated

LARGEST_PART, LARGEST_PIECE = 8 * 2**20, 128 * 2**10
"""Unpacked: a page, the rules or a position; and one turn's commands."""
MOST_COMMANDS = 50_000


def opening_in(page: Page, rules: Rules) -> View:
    with _checking():
        return patched({}, adapter(Patch).validate_python(unpack(page.opening, LARGEST_PART)), rules)


def updates_in(page: Page) -> list[str]:
    with _checking():
        return decode(list[str], unpack(page.updates, LARGEST_PART))


def change_in(text: str, before: View) -> Change:
    with _checking():
        if not isinstance(update := read_reply(text), Update):
            raise ValueError("expected an update")
        view = patched(before.entities, update.entities, before.rules)
        return Change(view, events_in(update.events), update.undone)


def match_in(finished: FinishedMatch) -> Match:
    """It is checked as a save is. Like a save, it shows only when it is watched whether it replays."""
    with _checking():
        if not 1 <= finished.rules_version <= RULES_VERSION:
            raise ValueError("its rules are of another version")
        rules = decode(Rules, dated(unpack(finished.rules, LARGEST_PART), finished.rules_version))
        opening, latest = (
            sound(decode_snapshot(unpack(packed, LARGEST_PART), rules))
            for packed in (finished.opening, finished.latest)
        )
        if latest.outcome is None or len(opening.players) != len(latest.players):
            raise ValueError("it is not of a finished match")
        pieces = (decode(list[Command], unpack(piece, LARGEST_PIECE)) for piece in finished.commands)
        commands = _without_undone(command for piece in pieces for command in piece)
        return Match(latest, History(opening, commands, latest, len(commands)))


def _without_undone(played: Iterable[Command]) -> list[Command]:
    kept: list[Command] = []
    undone: list[Command] = []
    for count, command in enumerate(played):
        if count >= MOST_COMMANDS:
            raise ValueError(f"it has more than {MOST_COMMANDS} commands")
        if isinstance(command, Undo):
            undone.append(kept.pop())
        else:
            kept.append(undone.pop() if isinstance(command, Redo) else command)
    return kept


@contextmanager
def _checking() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, zlib.error) as error:
        raise ValueError(f"{type(error).__name__}: {error}") from None
