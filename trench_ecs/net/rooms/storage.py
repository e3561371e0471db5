"""The folder of rooms, a file each. A file is appended to, and rewritten when it has doubled."""

import errno
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from components import Turn
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import read_file
from trench_ecs.content.stored import disk_errors
from trench_ecs.content.validation import adapter
from trench_ecs.files import clear_leftovers, delete, patiently, write_atomically
from trench_ecs.locks import Lock
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import (
    Change,
    Stored,
    beginning,
    first_line,
    fits,
    line_of,
    parsed,
    whole_lines,
)

log = logging.getLogger(__name__)


SUFFIX = ".room"
LARGEST_FILE = 32 * 2**20
"""The limits on a room's content, pictures, match and chat keep its file well below this."""
LEAST_CHANGES = 128 * 2**10
"""So many bytes of changes may follow even a short first line."""
_TAIL = 8 * 2**10
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


class Latest(NamedTuple):
    """How a room stands, without its match, content and chat."""

    room: Room
    turn: Turn | None
    size: int


class _Extent(NamedTuple):
    """Of a file that is known to be in today's format, and to end in a whole line."""

    size: int
    first_line: int

    def is_overgrown(self, is_last: bool = False) -> bool:
        """A file that is to lie for days is worth making small."""
        most = self.first_line // 2 if is_last else max(LEAST_CHANGES, self.first_line)
        return self.size - self.first_line > most


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises `BadInput` if no room could be kept there.

        While another server has the folder, this one has a folder within it. The rooms of such a one that
        has stopped go to the next that starts.
        """
        self._extents: dict[str, _Extent] = {}
        with disk_errors(folder, "cannot hold the rooms"):
            places = chain([folder], (folder / f"server-{number}" for number in count(2)))
            self._lock = next(lock for lock in map(_lock_of, places) if lock.held)
            self.folder = self._lock.path.parent
            write_atomically(self.path(".trial"), b"")
            delete(self.path(".trial"))
            clear_leftovers(self.folder)
            for other in set(folder.glob("server-*/")) - {self.folder}:
                self._take_over(other)

    def close(self) -> None:
        """Leave the folder to another process."""
        self._lock.release()

    def has(self, code: str) -> bool:
        return self.path(code).exists()

    def codes(self) -> list[str]:
        """Of all the files, whether or not they can be used."""
        return sorted(path.stem for path in self.folder.glob(f"*{SUFFIX}"))

    def size(self, code: str) -> int:
        """The file's bytes, or 0 if there is none."""
        if extent := self._extents.get(code):
            return extent.size
        try:
            return self.path(code).stat().st_size
        except OSError:
            return 0

    def write(self, stored: Stored) -> None:
        """On `OSError` the earlier file is intact."""
        first = first_line(stored)
        data = first + line_of(Change(stored.room, stored.turn))
        if len(data) > LARGEST_FILE // 2:
            raise OSError(errno.EFBIG, "the room is too large")
        write_atomically(self.path(stored.room.code), data)
        self._extents[stored.room.code] = _Extent(len(data), len(first))
        _sync_folder(self.folder)

    def appends(self, code: str) -> bool:
        """Whether `keep` is going to write only a line."""
        return code in self._extents and not self._extents[code].is_overgrown()

    def keep(self, change: Change, before: Callable[[], Stored], is_last: bool = False) -> None:
        """Append the change if that will do, or else write the room whole. On `OSError` it is not kept."""
        extent, line = self._extents.get(change.room.code), line_of(change)
        if extent is None or extent.size + len(line) > LARGEST_FILE:
            return self.write(change.made_in(before()))
        if extent.is_overgrown(is_last):
            # A disk with no space for a second copy may still have it for a line.
            with suppress(OSError):
                return self.write(change.made_in(before()))
        try:
            self._append(change.room.code, line, extent)
        except FileNotFoundError:
            self.write(change.made_in(before()))

    def delete(self, code: str) -> None:
        self._extents.pop(code, None)
        try:
            delete(self.path(code))
        except OSError as error:
            log.error("room %s cannot be deleted: %s", code, error)

    def read(self, code: str) -> Stored:
        """Raises `BadInput` if the file is missing or cannot be used. It is left as it is."""
        self._extents.pop(code, None)
        data = read_file(path := self.path(code), LARGEST_FILE)
        stored = parsed(data, path)
        if data.startswith(beginning()) and whole_lines(data) == data:
            self._extents[code] = _Extent(len(data), data.index(b"\n"))
        return stored

    def latest(self, code: str) -> Latest:
        """Far cheaper than `read`, and raises as it does. Damage further up shows only in `read`."""
        with suppress(OSError, ValueError):
            line, size = _last_line(self.path(code))
            change = adapter(Change).validate_json(line, strict=True)
            if fits(change.room, code, change.turn is not None):
                return Latest(change.room, change.turn, size)
        stored = self.read(code)
        return Latest(stored.room, stored.turn, self.size(code))

    def read_all(self) -> Iterator[Stored]:
        """A file that cannot be used is reported, and left as it is."""
        for code in self.codes():
            try:
                yield self.read(code)
            except BadInput as error:
                log.warning("a room is left out: %s", error.problems[0])

    def _append(self, code: str, line: bytes, extent: _Extent) -> None:
        # No file object: each further call to the system waits for the event loop to let this thread run.
        file = os.open(f"{self.folder}{os.sep}{code}{SUFFIX}", _APPEND)
        del self._extents[code]
        try:
            if os.write(file, line) != len(line):
                raise OSError(errno.ENOSPC, "the disk is full")
            os.fsync(file)
            self._extents[code] = _Extent(extent.size + len(line), extent.first_line)
        except OSError:
            # The change is refused, so a restart must not find it.
            with suppress(OSError):
                os.ftruncate(file, extent.size)
                self._extents[code] = extent
            raise
        finally:
            os.close(file)

    def path(self, code: str) -> Path:
        return self.folder / f"{code}{SUFFIX}"

    def _take_over(self, folder: Path) -> None:
        with _lock_of(folder) as stopped:
            if stopped:
                clear_leftovers(folder)
                for path in list(folder.glob(f"*{SUFFIX}")):
                    if not self.has(path.stem):
                        patiently(partial(path.rename, self.path(path.stem)))


def _lock_of(folder: Path) -> Lock:
    return Lock(folder / "rooms", for_process=True)


def _sync_folder(folder: Path) -> None:
    """Lines are appended to the new file, so a power cut must not bring back the old. Windows refuses."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _last_line(path: Path) -> tuple[bytes, int]:
    """And the file's size. Raises `ValueError` unless a server like this one wrote the file."""
    with path.open("rb", buffering=0) as file:
        start, size, length = beginning(), os.fstat(file.fileno()).st_size, _TAIL
        is_own = size <= LARGEST_FILE and file.read(len(start)) == start
        while is_own and length < 4 * size + _TAIL:
            file.seek(max(0, size - length))
            if len(lines := file.read(length).rsplit(b"\n", 2)) == 3:
                return lines[1], size
            length *= 4
    raise ValueError(path)
