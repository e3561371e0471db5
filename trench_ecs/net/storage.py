"""Rooms on disk, a file each. Its first line is the whole room, and each further line one command."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

import orjson

from components import Turn, record
from components.commands import Command
from systems.feature import REGISTRY
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import MAX_JSON_BYTES, parse_json, read_file
from trench_ecs.content.stored import disk_errors, too_new
from trench_ecs.content.validation import validate
from trench_ecs.files import clear_leftovers, delete, patiently, write_atomically
from trench_ecs.locks import Lock
from trench_ecs.net.jobs import Trail, read_through
from trench_ecs.net.room import Room
from trench_ecs.saves import versions
from trench_ecs.saves.envelope import damage_at, pack, unpack, unusable
from trench_ecs.saves.versions import Document, dated

log = logging.getLogger(__name__)

FORMAT = 2
"""Raise it when the file's layout changes, and add a migration and a sample."""
MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: lambda document: document}
"""For each earlier format, the function that turns its document into one of the next.

Format 2 only adds keys that have defaults: the commanders, and the protocol that the room needs.
"""
SUFFIX = ".room"


@record
class Stored:
    room: Room
    content: str = ""
    """The host's rule content, for the next match. It is empty if it is the shipped."""
    trail: Trail | None = None


@record
class StoredCommand:
    """A command, and the room and the turn after it."""

    command: Command
    room: Room
    turn: Turn


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises `BadInput` if no room could be kept there.

        While another server has the folder, this one has a folder within it. The rooms of such a one that
        has stopped go to the next that starts.
        """
        with disk_errors(folder, "cannot hold the rooms"):
            places = chain([folder], (folder / f"server-{number}" for number in count(2)))
            self._lock = next(lock for lock in map(_lock_of, places) if lock.held)
            self._folder = self._lock.path.parent
            write_atomically(self._path(".trial"), b"")
            delete(self._path(".trial"))
            clear_leftovers(self._folder)
            for other in set(folder.glob("server-*/")) - {self._folder}:
                self._take_over(other)

    def close(self) -> None:
        """Leave the folder to another process."""
        self._lock.release()

    def has(self, code: str) -> bool:
        return self._path(code).exists()

    def write(self, stored: Stored) -> None:
        document = {"format": FORMAT, "rules_version": versions.RULES_VERSION, "stored": stored}
        document |= {"plugins": REGISTRY.plugins} if REGISTRY.plugins else {}
        write_atomically(self._path(stored.room.code), _line(document))

    def append(self, step: StoredCommand) -> None:
        """Far cheaper than `write`, which must have come before. After a failure it must come again."""
        with self._path(step.room.code).open("r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            try:
                if file.write(line := _line(step)) != len(line):
                    raise OSError("the disk is full")
                os.fsync(file.fileno())
            except OSError:
                # The command is refused, so a restart must not find it.
                with suppress(OSError):
                    file.truncate(end)
                raise

    def delete(self, code: str) -> None:
        try:
            delete(self._path(code))
        except OSError as error:
            log.error("room %s cannot be deleted: %s", code, error)

    def read_all(self) -> Iterator[Stored]:
        """A file that cannot be used is reported, and left as it is."""
        for path in sorted(self._folder.glob(f"*{SUFFIX}")):
            try:
                yield _read(path)
            except BadInput as error:
                log.warning("a room is left out: %s", error.problems[0])

    def _path(self, code: str) -> Path:
        return self._folder / f"{code}{SUFFIX}"

    def _take_over(self, folder: Path) -> None:
        with _lock_of(folder) as stopped:
            if stopped:
                clear_leftovers(folder)
                for path in list(folder.glob(f"*{SUFFIX}")):
                    if not self.has(path.stem):
                        patiently(partial(path.rename, self._path(path.stem)))


def _lock_of(folder: Path) -> Lock:
    return Lock(folder / "rooms", for_process=True)


def _line(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)


def _read(path: Path) -> Stored:
    first, *lines = read_file(path, MAX_JSON_BYTES).split(b"\n")
    document = parse_json(first, str(path))
    for key, known in (("format", FORMAT), ("rules_version", versions.RULES_VERSION)):
        found = document.get(key) if isinstance(document, dict) else None
        if type(found) is not int or found < 1:
            raise unusable(path, "expected a version number", key)
        if found > known:
            raise too_new(path, "the room", key, found, known)
    # What follows the last line break was being written when the server died, so nobody was told of it.
    document["steps"] = [parse_json(line, str(path)) for line in lines[:-1]]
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
    for step in validate(list[StoredCommand], document["steps"], str(path), "steps"):
        trail = stored.trail and stored.trail.after(step.command, step.turn)
        stored = replace(stored, room=step.room, trail=trail)
    room, seats = stored.room, range(len(stored.room.setup.teams))
    fits = len(room.computers) == len(seats) and (not room.playing or (stored.trail and room.mover in seats))
    if room.code != path.stem or not fits:
        raise unusable(path, "the room does not fit its file's name, its seats or its match")
    return stored
