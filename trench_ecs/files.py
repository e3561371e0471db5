"""Losing no file: a write leaves the old one or the new one, and a broken one is kept aside."""

import os
import re
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import sleep
from typing import TypeVar

from trench_ecs.locks import SUFFIX, Lock, first_free

T = TypeVar("T")
PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3)
_TEMPORARY = re.compile(r"\.[0-9a-f]+\.tmp")


def write_atomically(path: Path, data: bytes) -> None:
    """Put `data` at `path`, making the folder if need be. On OSError the old file is intact."""
    # Beside the target, because a rename is atomic only within one file system.
    with temporary(path.parent) as draft:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))


def read_bytes(path: Path) -> bytes:
    """The bytes of a file that another copy may be replacing just now."""
    # A folder that may not be entered fails here, and is not waited for.
    path.stat()
    return patiently(path.read_bytes)


def delete(path: Path) -> None:
    """Remove a file, if it is there."""
    patiently(lambda: path.unlink(missing_ok=True))


def set_aside(path: Path, reason: str = "broken") -> Path:
    """Rename a file to a name that no earlier one has, and return that."""
    with first_free(path.with_stem(f"{path.stem}.{reason}-{number}") for number in count(1)) as aside:
        return patiently(lambda: path.rename(aside))


def patiently(attempt: Callable[[], T]) -> T:
    """Try for a moment, as Windows refuses a file that another program has open, such as a virus scanner."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return attempt()
        sleep(pause)
    return attempt()


@contextmanager
def temporary(folder: Path) -> Iterator[Path]:
    """A hidden path for a file or a folder. What is left there goes afterwards, or by `clear_leftovers`."""
    folder.mkdir(parents=True, exist_ok=True)
    with first_free(folder / f".{uuid.uuid4().hex}.tmp" for _ in count()) as path:
        try:
            yield path
        finally:
            _remove(path)


def clear_leftovers(folder: Path) -> None:
    """Remove the temporary files and the locks of copies that were killed, and none of a running one."""
    with suppress(OSError):
        for found in list(folder.glob(".*")):
            is_lock = found.name.endswith(SUFFIX)
            if is_lock or _TEMPORARY.fullmatch(found.name):
                name = found.name[1:].removesuffix(SUFFIX) if is_lock else found.name
                with suppress(ValueError), Lock(found.with_name(name)) as held:
                    if held and not is_lock:
                        _remove(found)


def _remove(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
