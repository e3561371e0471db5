"""The small JSON files of the user's folder: each has a version, and several copies of the game change it."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import orjson

from components import Phrase
from systems.queries.words import phrase
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import MAX_JSON_BYTES, parse_json, refuse_past
from trench_ecs.content.validation import validate
from trench_ecs.files import read_bytes, set_aside, write_atomically
from trench_ecs.folders import home
from trench_ecs.locks import locked

log = logging.getLogger(__name__)

T = TypeVar("T")
Migrations = Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]
"""For each earlier version, the function that turns its data into that of the next."""


class Unavailable(BadInput):
    """A file that may well be whole: the disk refuses it, or it is too new. It must be left as it is."""


class TooNew(Unavailable):
    """A file from a newer version of the game."""


def too_new(path: Path, what: str, key: str, found: int, known: int) -> TooNew:
    cause = f"{what} is from a newer Trench ECS (version {found}; this one reads up to {known})"
    return TooNew(Problem(str(path), key, f"{cause}; update the game to open it"))


@contextmanager
def disk_errors(path: Path, what: str) -> Iterator[None]:
    """Turn an `OSError` into `BadInput`: `Unavailable`, unless the file is not there at all."""
    try:
        yield
    except OSError as error:
        kind = BadInput if isinstance(error, FileNotFoundError) else Unavailable
        raise kind(Problem(str(path), "", f"{what}: {error.strerror or error}")) from None


def read_versioned(path: Path, shape: type[T], version: int, migrations: Migrations) -> T:
    """The file's value in today's layout. Raises `Unavailable`, or other `BadInput` if it is broken."""
    with disk_errors(path, "cannot be read"):
        refuse_past(MAX_JSON_BYTES, path.stat().st_size, str(path))
        data = parse_json(read_bytes(path), str(path))
    found = data.get("version", 1) if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise BadInput(Problem(str(path), "version", "expected a version number"))
    if found > version:
        raise too_new(path, "the file", "version", found, version)
    for earlier in range(found, version):
        data = migrations[earlier](data)
    return validate(shape, data | {"version": version}, str(path))


@dataclass(frozen=True)
class StoredFile(Generic[T]):
    name: str
    """Its path within the user's folder."""
    subject: str
    """Its texts are `stored.SUBJECT` and `notice.broken_SUBJECT`."""
    shape: type[T]
    """A record with a `version`, whose defaults stand for a missing file."""
    version: int = 1
    migrations: Migrations = field(default_factory=dict, compare=False)
    private: bool = False
    """Whether its folder is for this user alone."""
    needs: Callable[[T], int] | None = field(default=None, compare=False)
    """The earliest version that can hold a value. It is written as that, so that older games read it too."""

    @property
    def path(self) -> Path:
        return home() / self.name

    @property
    def title(self) -> Phrase:
        return phrase(f"stored.{self.subject}")

    def read(self) -> T:
        """Raises `Unavailable`, or other `BadInput` if the file is broken."""
        with disk_errors(self.path, "cannot be read"):
            if not self.path.exists():
                return self.shape()
        return read_versioned(self.path, self.shape, self.version, self.migrations)

    def load(self) -> tuple[T, Phrase | None]:
        """The value, or else the defaults and a note. A broken file is kept aside, and no other is moved."""
        try:
            try:
                return self.read(), None
            except Unavailable:
                raise
            except BadInput:
                with locked(self.path):
                    return self._read_or_set_aside()
        except TooNew:
            return self.shape(), phrase("notice.newer_file", what=self.title, file=self.path.name)
        except (Unavailable, OSError) as error:
            log.warning("%s", error)
            return self.shape(), phrase("notice.unreadable_file", what=self.title, cause=cause_of(error))

    def change(self, change: Callable[[T], T]) -> None:
        """Change what the file holds now, so that another copy's changes stay.

        Raises `OSError` or `Unavailable`, and the file is then as it was.
        """
        with locked(self.path):
            before, _ = self._read_or_set_aside()
            if (after := change(before)) != before:
                if self.private:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self.path.parent.chmod(0o700)
                write_atomically(self.path, self._encode(after))

    def _encode(self, value: T) -> bytes:
        data = orjson.loads(orjson.dumps(value)) | ({"version": self.needs(value)} if self.needs else {})
        return orjson.dumps(data, option=orjson.OPT_INDENT_2)

    def _read_or_set_aside(self) -> tuple[T, Phrase | None]:
        try:
            return self.read(), None
        except Unavailable:
            raise
        except BadInput as error:
            first, aside = error.problems[0], set_aside(self.path)
            log.warning("%s is broken at %s, and is kept as %s", self.path, first.place, aside.name)
            cause = f"{first.place} {first.message}".strip()
            return self.shape(), phrase(f"notice.broken_{self.subject}", cause=cause, file=aside.name)


def cause_of(error: BadInput | OSError) -> str:
    """What went wrong, without the file's name."""
    if isinstance(error, BadInput):
        return error.problems[0].message.removeprefix("cannot be saved: ").removeprefix("cannot be read: ")
    return error.strerror or str(error)
