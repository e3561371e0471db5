"""The user's folder of saves: those made by hand, the autosaves, and those rescued from a crash."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal

from components import record
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import disk_errors
from trench_ecs.folders import home
from trench_ecs.match.match import Match
from trench_ecs.saves.file import Details, read_save, read_summary, write_save

Kind = Literal["manual", "auto", "rescue"]

SUFFIX = ".trench"
AUTOSAVES_KEPT = 3
LONGEST_NAME = 40
_NUMBERED: dict[Kind, str] = {"auto": "autosave", "rescue": "rescue"}


@record
class SaveEntry:
    path: Path
    details: Details
    round: int
    ruleset: str
    over: bool
    saved_at: datetime
    """In the local time zone."""
    kind: Kind
    problem: Problem | None = None
    """Why the file does not open. Then only `path`, `saved_at` and `kind` say anything."""


def folder() -> Path:
    return home() / "saves"


def list_saves() -> list[SaveEntry]:
    """Every save on the shelf, the newest first."""
    entries = sorted(map(_entry, _files()), key=lambda entry: (entry.saved_at, entry.path), reverse=True)
    # Among autosaves the number decides, as a clock can stand still or be set back.
    autosaves = sorted((entry for entry in entries if entry.kind == "auto"), key=lambda e: _number(e.path))
    return [autosaves.pop() if entry.kind == "auto" else entry for entry in entries]


def latest() -> tuple[SaveEntry | None, list[Problem]]:
    """The newest save that opens, and what is wrong with each newer one."""
    problems: list[Problem] = []
    for entry in list_saves():
        try:
            match, _ = read_save(entry.path)
            # A load leaves these for later.
            _parts = match.snapshot, match.history
        except BadInput as error:
            problems += error.problems
        else:
            return entry, problems
    return None, problems


def save_as(match: Match, details: Details) -> Path:
    """Save to a new file that is named after the title."""
    # The prefix keeps a title from naming an autosave, a hidden file or a device on Windows.
    stem = "-".join(["save", *re.findall(r"\w+", details.title[:LONGEST_NAME])])
    paths = (folder() / f"{stem}{f'-{copy}' if copy > 1 else ''}{SUFFIX}" for copy in count(1))
    with disk_errors(folder(), "cannot be saved to"):
        path = next(path for path in paths if not path.exists())
    write_save(path, match, details)
    return path


def autosave(match: Match, details: Details) -> Path:
    path = _save_next("auto", match, details)
    for old in _series("auto")[:-AUTOSAVES_KEPT]:
        # The match is safe. A file that another program holds open goes the next time.
        with suppress(OSError):
            old.unlink()
    return path


def rescue(match: Match, details: Details) -> Path:
    """Save after an unexpected error. No later save replaces this one."""
    return _save_next("rescue", match, details)


def delete_save(path: Path) -> None:
    with disk_errors(path, "cannot be deleted"):
        path.unlink(missing_ok=True)


def _save_next(kind: Kind, match: Match, details: Details) -> Path:
    number = 1 + max(map(_number, _series(kind)), default=0)
    path = folder() / f"{_NUMBERED[kind]}-{number}{SUFFIX}"
    write_save(path, match, details)
    return path


def _files() -> list[Path]:
    with disk_errors(folder(), "cannot be read"):
        return [path for path in folder().glob(f"*{SUFFIX}") if path.is_file()]


def _series(kind: Kind) -> list[Path]:
    return sorted((path for path in _files() if _kind(path) == kind), key=_number)


def _kind(path: Path) -> Kind:
    named = (kind for kind, word in _NUMBERED.items() if re.fullmatch(rf"{word}-\d+", path.stem))
    return next(named, "manual")


def _number(path: Path) -> int:
    return int(path.stem.rpartition("-")[2])


def _entry(path: Path) -> SaveEntry:
    try:
        found = read_summary(path)
    except BadInput as error:
        with disk_errors(path, "cannot be read"):
            changed = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        return SaveEntry(path, Details(), 0, "", False, changed, _kind(path), error.problems[0])
    saved_at = found.saved_at.astimezone()
    return SaveEntry(path, found.details, found.round, found.ruleset, found.over, saved_at, _kind(path))
