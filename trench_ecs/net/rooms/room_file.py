"""What a room's file holds. Its first line is the whole room, and each further line one change.

Every change repeats the `Room`, so the last line alone tells how a room stands.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import orjson

from components import Turn, record
from components.commands import Command
from systems.feature import REGISTRY
from trench_ecs.content.reading import parse_json
from trench_ecs.content.stored import too_new
from trench_ecs.content.validation import adapter, validate
from trench_ecs.net.jobs import read_through
from trench_ecs.net.rooms.chat_lines import ChatLine, with_line
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.story_messages import FinishedMatch, Lineup
from trench_ecs.net.trail import Trail
from trench_ecs.saves import versions
from trench_ecs.saves.envelope import damage_at, pack, unpack, unusable
from trench_ecs.saves.versions import Document, dated

T = TypeVar("T")
FORMAT = 3
"""Raise it when the file's layout changes, and add a migration and a sample."""
MIGRATIONS: dict[int, Callable[[Document], Document]] = dict.fromkeys((1, 2), lambda document: document)
"""For each earlier format, the function that turns its document into one of the next.

Format 2 only adds keys that have defaults: the commanders, and the protocol that the room needs.
So does format 3: the match before its checkpoint, the chat, and lines for changes other than commands.
"""


@record
class Stored:
    room: Room
    content: str = ""
    """The host's rule content, for the next match. It is empty if it is the shipped."""
    trail: Trail | None = None
    looks: str = ""
    """The pictures that go with the content."""
    chat: tuple[ChatLine, ...] = ()
    memories: str = ""
    """What the seats remembered under fog when the room fell asleep, packed. A command outdates it."""
    lineup: Lineup | None = None
    owed: tuple[FinishedMatch, ...] = ()
    """Earlier matches, for those whose seats were freed before they saw the result."""

    @property
    def turn(self) -> Turn | None:
        return self.trail.turn if self.trail else None


@record
class Change:
    """The room and the turn after a command, a line of chat, or a change of the room alone."""

    room: Room
    turn: Turn | None = None
    command: Command | None = None
    checkpoint: str = ""
    """The position after the command, if the trail goes on from there."""
    over: bool = False
    said: ChatLine | None = None
    memories: str = ""

    def made_in(self, stored: Stored) -> Stored:
        trail, chat = stored.trail, with_line(stored.chat, self.said) if self.said else stored.chat
        if trail and self.command and self.turn and self.checkpoint:
            trail = trail.checkpointed(self.command, self.turn, self.checkpoint, self.over)
        elif trail and self.command and self.turn:
            trail = trail.after(self.command, self.turn)
        memories = "" if self.command else self.memories or stored.memories
        return replace(stored, room=self.room, trail=trail, chat=chat, memories=memories)


def line_of(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def first_line(stored: Stored) -> bytes:
    return line_of(_heading() | {"stored": stored})


def _heading() -> Document:
    plugins = {"plugins": REGISTRY.plugins} if REGISTRY.plugins else {}
    return {"format": FORMAT, "rules_version": versions.RULES_VERSION, **plugins}


def beginning() -> bytes:
    """Of every file that this server writes."""
    return orjson.dumps(_heading())[:-1] + b',"stored":'


def whole_lines(data: bytes) -> bytes:
    """Without a last line that was being written when the server died, so that nobody was told of it."""
    end = data.rfind(b"\n") + 1
    start = data.rfind(b"\n", 0, max(0, end - 1)) + 1
    # After a power cut, a line may have its end and yet a hole.
    is_holed = end == len(data) and start and b"\0" in data[start:]
    return data[: start if is_holed else end] or data


def parsed(data: bytes, path: Path) -> Stored:
    """Raises `BadInput`. The match stays packed."""
    first, *lines = whole_lines(data).split(b"\n")
    document = parse_json(first, str(path))
    for key, known in (("format", FORMAT), ("rules_version", versions.RULES_VERSION)):
        found = document.get(key) if isinstance(document, dict) else None
        if type(found) is not int or found < 1:
            raise unusable(path, "expected a version number", key)
        if found > known:
            raise too_new(path, "the room", key, found, known)
    document["steps"] = lines[:-1]
    for version in range(document["format"], FORMAT):
        document = MIGRATIONS[version](document)
    plugins = validate(list[str], document.get("plugins", []), str(path), "plugins")
    if not (missing := [name for name in plugins if name not in REGISTRY.plugins]):
        return _stored(document, path)
    try:
        stored = _stored(document, path)
        read_through(stored.content, stored.trail)
    except (ValueError, KeyError):
        raise unusable(
            path, f"the room needs a plug-in that is not installed: {' or '.join(missing)}"
        ) from None
    return stored


def _stored(document: Document, path: Path) -> Stored:
    stored = validate(Stored, document.get("stored"), str(path), "stored")
    if stored.trail and document["rules_version"] < versions.RULES_VERSION:
        # The room is written again under today's version, and its match plays on by its own.
        with damage_at(path, "rules"):
            rules = pack(dated(unpack(stored.trail.rules), document["rules_version"]))
        stored = replace(stored, trail=replace(stored.trail, rules=rules))
    for index, line in enumerate(document["steps"]):
        stored = _checked(Change, line, path, f"steps[{index}]").made_in(stored)
    if not fits(stored.room, path.stem, stored.trail is not None):
        raise unusable(path, "the room does not fit its file's name, its seats or its match")
    return stored


def _checked(kind: type[T], text: bytes, path: Path, place: str) -> T:
    hint: Any = kind
    try:
        value: T = adapter(hint).validate_json(text, strict=True)
    except ValueError:
        # Many times slower, but it says in plain words what is wrong.
        value = validate(kind, parse_json(text, str(path)), str(path), place)
    return value


def fits(room: Room, code: str, has_match: bool) -> bool:
    seats = range(len(room.setup.teams))
    can_play = not room.playing or (has_match and room.mover in seats)
    are_seated = all(one.seat in (None, *seats) for one in room.members)
    return room.code == code and len(room.computers) == len(seats) and can_play and are_seated
