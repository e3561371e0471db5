"""Noticing that a mod's files have been saved."""

import glob
import os
import sys
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from trench_ecs.content.aseprite import is_export
from trench_ecs.content.packs import is_litter
from trench_ecs.content.problems import BadInput
from trench_ecs.content.reading import read_json
from trench_ecs.mods.loading import read_mods, with_mods

SETTLE_MS = 50
"""How long the files must be still. An editor's save is several changes."""
LONGEST_WAIT_MS = 200
ASSET_SUFFIXES = (
    *(".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp", ".tga"),
    *(".ttf", ".otf", ".ttc"),
    *(".wav", ".ogg", ".oga", ".mp3", ".flac"),
)
POLLS = sys.platform == "win32"
"""Windows holds a watched folder open, and then nobody can rename or replace those above it."""
POLL_MS = 200


class ModWatcher:
    """Watches mods, and folders of mods, on a thread of its own."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._changed, stop, ready = threading.Event(), threading.Event(), threading.Event()
        places = [Path(os.path.realpath(path)) for path in paths]
        # A modder's work is often linked into the mods folder; on Windows by a junction, which is no symlink.
        children = [place / name for place in places for name in glob.glob("*", root_dir=place)]  # noqa: PTH207 (it never raises)
        places += [real for child in children if (real := Path(os.path.realpath(child))) != child]
        thread = threading.Thread(target=_watch, args=(places, self._changed, ready, stop), daemon=True)
        thread.start()
        # Also at exit: a thread that is still inside watchfiles then can abort the process.
        self._finish = weakref.finalize(self, _finish, thread, stop)
        ready.wait()

    def changed(self) -> bool:
        """Whether anything was saved since the last call. It never waits."""
        if was_set := self._changed.is_set():
            self._changed.clear()
        return was_set

    def close(self) -> None:
        self._finish()


def _finish(thread: threading.Thread, stop: threading.Event) -> None:
    stop.set()
    if thread is not threading.current_thread():
        thread.join()


def _watch(
    paths: list[Path], changed: threading.Event, ready: threading.Event, stop: threading.Event
) -> None:
    def matters(path: Path) -> bool:
        inside = any(path.is_relative_to(mod) for mod in paths)
        return not is_litter(path.name) and (inside or (any(map(_is_lone_file, paths)) and _is_asset(path)))

    pending = False
    try:
        while not stop.is_set() and (folders := _folders(paths)):
            try:
                for seen in (_polled if POLLS else _notified)(folders, stop):
                    ready.set()
                    changes = [name for name in seen if matters(Path(name))]
                    pending = pending or bool(changes)
                    # A new folder is watched before the change is told, so that no save in it is missed.
                    if changes and _folders(paths) != folders:
                        break
                    if pending:
                        changed.set()
                        pending = False
            except FileNotFoundError:
                stop.wait(SETTLE_MS / 1000)  # A folder went away between listing and watching.
    finally:
        ready.set()


def _notified(folders: set[Path], stop: threading.Event) -> Iterator[set[str]]:
    """The paths that have changed in these folders, or none, several times a second."""
    for changes in watchfiles.watch(
        *folders,
        # With a filter it would not yield for as long as an unrelated file is being written.
        watch_filter=None,
        debounce=LONGEST_WAIT_MS,
        step=SETTLE_MS,
        stop_event=stop,
        rust_timeout=SETTLE_MS,
        yield_on_timeout=True,
        recursive=False,
        ignore_permission_denied=True,
    ):
        yield {name for _, name in changes}


def _polled(folders: set[Path], stop: threading.Event) -> Iterator[set[str]]:
    """The same, with no folder held open. watchfiles' own polling misses a second save within a second."""
    before = _stamps(folders)
    yield set()
    while not stop.wait(POLL_MS / 1000):
        now = _stamps(folders)
        yield {name for name, *_ in before ^ now}
        before = now


def _stamps(folders: set[Path]) -> set[tuple[str, int, int]]:
    """The path, time and size of everything in these folders."""
    stamps = set()
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                # A folder's own time also changes with an editor's hidden files.
                status = entry.stat() if entry.is_file() else None
                stamps.add((entry.path, status.st_mtime_ns, status.st_size) if status else (entry.path, 0, 0))
    return stamps


def _folders(paths: list[Path]) -> set[Path]:
    """Each folder is watched by itself: a one-file mod may lie in a folder with a whole disk under it."""
    folders = {path.parent for path in paths}
    for path in paths:
        for parent, children, _ in os.walk(path):
            children[:] = [name for name in children if not is_litter(name)]
            folders.add(Path(parent))
        if _is_lone_file(path):
            (mod,) = read_mods([path])
            with_mods([mod])
            folders |= {(mod.assets.pack.root / name).parent for name, _ in mod.assets.used}
    return {folder for folder in folders if os.access(folder, os.R_OK | os.X_OK) and folder.is_dir()}


def _is_asset(path: Path) -> bool:
    """Whether a one-file mod might name this file. Of all JSON, that is only a sheet's."""
    if path.suffix.lower() == ".json" and _is_lone_file(path):
        with suppress(BadInput):
            return is_export(read_json(path))
    return path.suffix.lower() in ASSET_SUFFIXES


def _is_lone_file(path: Path) -> bool:
    return os.path.isfile(path) and path.suffix.lower() != ".zip"  # noqa: PTH113 (it never raises)
