"""What goes wrong with a user's folder: a full disk, a barred folder, a busy file and another copy."""

import errno
import io
import os
import subprocess
import sys
import textwrap
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import orjson

from trench_ecs.folders import DATA, home
from trench_ecs.locks import SUFFIX
from trench_ecs.saves.envelope import checksum

FULL, DENIED = "The disk is full", "Access is denied"


@contextmanager
def full_disk():
    """Files can be made, read, renamed and deleted, but take no bytes."""
    real = Path.open

    def opened(path, mode="r", *arguments, **options):
        if set(mode) & set("wxa+") and home() in path.parents:
            real(path, mode.replace("w", "a"), *arguments, **options).close()
            raise OSError(errno.ENOSPC, FULL, str(path))
        return real(path, mode, *arguments, **options)

    with patch.object(Path, "open", opened):
        yield


@contextmanager
def barred(folder):
    """As a folder that may not be entered. Permissions would not stop root."""

    def guard(real, itself):
        def guarded(path=".", *arguments, **options):
            named = Path(os.fsdecode(path)) if not isinstance(path, int) else Path()
            if folder in named.parents or (itself and named == folder):
                raise PermissionError(errno.EACCES, DENIED, str(path))
            return real(path, *arguments, **options)

        return guarded

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        for name in ("stat", "lstat", "open", "mkdir", "unlink", "rename", "replace", "scandir", "listdir"):
            stack.enter_context(
                patch.object(os, name, guard(getattr(os, name), name in ("scandir", "listdir")))
            )
        stack.enter_context(patch.object(io, "open", guard(io.open, False)))
        yield


@contextmanager
def busy(method, times, pattern="*"):
    """As on Windows while another program has the file open: this method of `Path` fails so many times."""
    real, left = getattr(Path, method), [times]

    def refusing(path, *arguments, **options):
        if left[0] and home() in path.parents and path.match(pattern) and path.suffix != SUFFIX:
            left[0] -= 1
            raise PermissionError(errno.EACCES, DENIED, str(path))
        return real(path, *arguments, **options)

    with patch.object(Path, method, refusing), patch("trench_ecs.files.sleep"):
        yield left


class OtherCopy:
    """Another process with the same home. At each `pause()` in its code it waits for `go_on`."""

    def __init__(self, code):
        start = "def pause(*_):\n    print('paused', flush=True)\n    input()\n"
        self._process = subprocess.Popen(
            [sys.executable, "-c", start + textwrap.dedent(code)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=DATA,
        )

    def __enter__(self):
        assert self._process.stdout.readline() == "paused\n"
        return self

    def go_on(self):
        print(file=self._process.stdin, flush=True)

    def finish(self):
        self._process.communicate()
        assert self._process.returncode == 0

    def __exit__(self, *_):
        """It is killed, unless it has finished."""
        if self._process.returncode is None:
            self._process.kill()
            self._process.communicate()


def make_newer(path, key="format"):
    """Turn a save into one from a later version of the game, and return its bytes."""
    document = orjson.loads(path.read_bytes()) | {key: 99}
    del document["checksum"]
    path.write_bytes(data := orjson.dumps(document | {"checksum": checksum(document)}))
    return data


def hidden_files(folder):
    return sorted(path.name for path in folder.rglob(".*"))
