"""Rooms on disk, a file each. Its first line is the whole room, and each further line one command."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import orjson

from components import Command, Turn, record
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import MAX_JSON_BYTES, parse_json, read_file
from trench_ecs.content.validation import validate
from trench_ecs.files import write_atomically
from trench_ecs.net.jobs import Trail
from trench_ecs.net.room import Room
from trench_ecs.saves import versions
from trench_ecs.saves.envelope import disk_errors, unusable
from trench_ecs.saves.versions import Document

log = logging.getLogger(__name__)

FORMAT = 1
"""Raise it when the file's layout changes, and add a migration and a sample."""
MIGRATIONS: dict[int, Callable[[Document], Document]] = {}
"""For each earlier format, the function that turns its document into one of the next."""
SUFFIX = ".room"


@record
class Stored:
    room: Room
    content: str = ""
    """The host's rule content, for the next match. It is empty if it is the shipped."""
    trail: Trail | None = None


@record
class Step:
    """A command, and the room and the turn after it."""

    command: Command
    room: Room
    turn: Turn


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises `BadInput` if no room could be kept there."""
        self._folder = folder
        with disk_errors(folder, "cannot hold the rooms"):
            write_atomically(self._path(".trial"), b"")
            # A server that is killed while it writes leaves a draft.
            for litter in (self._path(".trial"), *folder.glob(".*.tmp")):
                litter.unlink(missing_ok=True)

    def has(self, code: str) -> bool:
        return self._path(code).exists()

    def write(self, stored: Stored) -> None:
        document = {"format": FORMAT, "rules_version": versions.RULES_VERSION, "stored": stored}
        write_atomically(self._path(stored.room.code), _line(document))

    def append(self, step: Step) -> None:
        """Far cheaper than `write`, which must have come before. After a failure it must come again."""
        with self._path(step.room.code).open("ab", buffering=0) as file:
            if file.write(line := _line(step)) != len(line):
                raise OSError("the disk is full")
            os.fsync(file.fileno())

    def delete(self, code: str) -> None:
        with suppress(OSError):
            self._path(code).unlink()

    def read_all(self) -> Iterator[Stored]:
        """A file that cannot be used is reported, and left as it is."""
        for path in sorted(self._folder.glob(f"*{SUFFIX}")):
            try:
                yield _read(path)
            except BadInput as error:
                log.warning("a room is left out: %s", error.problems[0])

    def _path(self, code: str) -> Path:
        return self._folder / f"{code}{SUFFIX}"


def _line(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def _read(path: Path) -> Stored:
    first, *lines = read_file(path, MAX_JSON_BYTES).split(b"\n")
    document = parse_json(first, str(path))
    for key, known in (("format", FORMAT), ("rules_version", versions.RULES_VERSION)):
        found = document.get(key) if isinstance(document, dict) else None
        if type(found) is not int or not 1 <= found <= known:
            raise unusable(path, f"expected a version from 1 to {known}; is it from a newer Trench ECS?", key)
    # What follows the last line break was being written when the server died, so nobody was told of it.
    document["steps"] = [parse_json(line, str(path)) for line in lines[:-1]]
    for version in range(document["format"], FORMAT):
        document = MIGRATIONS[version](document)
    stored = validate(Stored, document.get("stored"), str(path), "stored")
    for step in validate(list[Step], document["steps"], str(path), "steps"):
        trail = stored.trail and stored.trail.after(step.command, step.turn)
        stored = replace(stored, room=step.room, trail=trail)
    room, seats = stored.room, range(len(stored.room.setup.teams))
    fits = len(room.computers) == len(seats) and (not room.playing or (stored.trail and room.mover in seats))
    if room.code != path.stem or not fits:
        raise unusable(path, "the room does not fit its file's name, its seats or its match")
    return stored
