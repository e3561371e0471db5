"""Losing no file: a write leaves the old one or the new one, and a broken one is kept aside."""

import os
import uuid
from itertools import count
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Put `data` at `path`, making the folder if need be. On OSError the old file is intact."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Beside the target, because a rename is atomic only within one file system.
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a broken file to a name that no earlier one has, and return that."""
    names = (path.with_stem(f"{path.stem}.broken-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
