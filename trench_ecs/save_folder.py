"""The user's folder of saves: those made by hand, the autosaves, and those rescued from a crash."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Literal

from components import record
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import Unavailable, disk_errors
from trench_ecs.engine.encoding import state_hash
from trench_ecs.files import clear_leftovers, delete
from trench_ecs.folders import home
from trench_ecs.locks import first_free
from trench_ecs.match import Match, read_save
from trench_ecs.saves.file import Details, read_summary, write_save

Kind = Literal["manual", "auto", "rescue"]

SUFFIX = ".trench"
AUTOSAVES_KEPT = 3
"""Of the sitting that is being played."""
OTHERS_KEPT = 10
"""So many other sittings keep their last autosave, and so do so many unfinished battles."""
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
    unavailable: bool = False
    """Whether it may be whole all the same: it is too new, or the disk refuses it just now."""


def folder() -> Path:
    return home() / "saves"


def list_saves() -> list[SaveEntry]:
    """Every save in the folder, the newest first."""
    entries = sorted(_entries(_files()), key=lambda entry: (entry.saved_at, entry.path), reverse=True)
    # Among autosaves the number decides, as a clock can stand still or be set back.
    autosaves = sorted((entry for entry in entries if entry.kind == "auto"), key=lambda e: _number(e.path))
    return [autosaves.pop() if entry.kind == "auto" else entry for entry in entries]


def latest() -> tuple[SaveEntry | None, list[Problem]]:
    """The newest save of an unfinished battle that opens, and what is wrong with each newer one."""
    problems: list[Problem] = []
    for entry in unfinished(list_saves()):
        try:
            match, _ = read_save(entry.path)
            # A load leaves these for later.
            _parts = match.snapshot, match.history
        except BadInput as error:
            problems += error.problems
        else:
            return entry, problems
    return None, problems


def unfinished(entries: Iterable[SaveEntry]) -> Iterator[SaveEntry]:
    """Of these saves, the newest first, those that are not of a battle which has ended since."""
    ended = set()
    for entry in entries:
        if entry.over:
            ended.add(_battle_of(entry))
        elif not ended or _battle_of(entry) not in ended:
            yield entry


def new_sitting(details: Details) -> Details:
    """The details with which a battle is played from now on."""
    return replace(details, battle=details.battle or token_hex(8), sitting=token_hex(8), finished=False)


def identified(details: Details, match: Match) -> Details:
    """The details of a loaded save. One that names no battle goes by its opening."""
    return details if details.battle else replace(details, battle=state_hash(match.history.opening))


def save_as(match: Match, details: Details) -> Path:
    """Save to a new file that is named after the title."""
    # The prefix keeps a title from naming an autosave, a hidden file or a device on Windows.
    stem = "-".join(["save", *re.findall(r"\w+", details.title[:LONGEST_NAME])])
    return _save_new((f"{stem}-{copy}" if copy > 1 else stem for copy in count(1)), match, details)


def autosave(match: Match, details: Details) -> Path:
    clear_leftovers(folder())
    path = _save_next("auto", match, details)
    # The match is safe. A file that another program holds open goes the next time.
    with suppress(OSError, BadInput):
        for old in _outdated(details.sitting):
            old.unlink(missing_ok=True)
    return path


def rescue(match: Match, details: Details) -> Path:
    """Save after an unexpected error. No later save replaces this one."""
    return _save_next("rescue", match, details)


def delete_save(path: Path) -> None:
    with disk_errors(path, "cannot be deleted"):
        delete(path)


def _save_next(kind: Kind, match: Match, details: Details) -> Path:
    first = 1 + max(map(_number, _series(kind)), default=0)
    return _save_new((f"{_NUMBERED[kind]}-{number}" for number in count(first)), match, details)


def _save_new(stems: Iterable[str], match: Match, details: Details) -> Path:
    paths = (folder() / f"{stem}{SUFFIX}" for stem in stems)
    with disk_errors(folder(), "cannot be saved"), first_free(paths) as path:
        write_save(path, match, details)
    return path


def _outdated(sitting: str) -> list[Path]:
    """The autosaves that are no longer needed, now that this sitting has a new one."""
    entries = [entry for entry in _entries(reversed(_series("auto"))) if not entry.unavailable]
    own = [entry for entry in entries if entry.details.sitting == sitting]
    others = [entry for entry in entries if entry.details.sitting != sitting]
    # One that names no sitting or battle may be the only save of its own.
    sittings = _first_of_each((entry.details.sitting or entry.path, entry) for entry in others)
    battles = _first_of_each((entry.details.battle or entry.path, entry) for entry in entries)
    going_on = [entry for entry in battles if entry in others and not (entry.over or entry.problem)]
    kept = [*own[:AUTOSAVES_KEPT], *sittings[:OTHERS_KEPT], *going_on[:OTHERS_KEPT]]
    return [entry.path for entry in entries if entry not in kept]


def _first_of_each(keyed: Iterable[tuple[object, SaveEntry]]) -> list[SaveEntry]:
    first: dict[object, SaveEntry] = {}
    for key, entry in keyed:
        first.setdefault(key, entry)
    return list(first.values())


def _battle_of(entry: SaveEntry) -> str | Path:
    with suppress(BadInput):
        return entry.details.battle or identified(entry.details, read_save(entry.path)[0]).battle
    return entry.path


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


def _entries(paths: Iterable[Path]) -> Iterator[SaveEntry]:
    for path in paths:
        # Another copy of the game may have deleted it meanwhile.
        with disk_errors(path, "cannot be read"), suppress(FileNotFoundError):
            yield _entry(path)


def _entry(path: Path) -> SaveEntry:
    try:
        found = read_summary(path)
    except BadInput as error:
        changed = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        problem, unavailable = error.problems[0], isinstance(error, Unavailable)
        return SaveEntry(path, Details(), 0, "", False, changed, _kind(path), problem, unavailable)
    over, saved_at = found.over or found.details.finished, found.saved_at.astimezone()
    return SaveEntry(path, found.details, found.round, found.ruleset, over, saved_at, _kind(path))
