"""Keeping copies of the game out of each other's files. The system frees the locks of one that dies."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

SUFFIX = ".in-use"
WAIT_SECONDS = 2.0


class Lock:
    """The right to a path, by a hidden file beside it. It is taken if `held`, and lasts until `release`.

    With `for_process`, it keeps out only other processes.
    """

    def __init__(self, path: Path, wait: float = 0, for_process: bool = False) -> None:
        # It takes 80 ms to import, and most commands write nothing.
        from filelock import FileLock, Timeout

        self.path, self.held = path, True
        self._file = path.with_name(f".{path.name}{SUFFIX}")
        self._lock: BaseFileLock | None = None
        try:
            lock = FileLock(self._file, thread_local=False, is_singleton=for_process)
            lock.acquire(timeout=wait, poll_interval=0.005)
            self._lock = lock
        except Timeout:
            self.held = False
        except OSError:
            # A disk that has no locks must still take saves. Any other fault shows in the write itself.
            pass

    def release(self, everywhere: bool = False) -> None:
        """With `everywhere`, for all in this process that hold it."""
        lock, self._lock = self._lock, None
        if lock and lock.is_locked:
            with suppress(OSError):
                if everywhere or lock.lock_counter == 1:
                    # Windows refuses, and there filelock removes it.
                    self._file.unlink()
            with suppress(OSError):
                lock.release(force=everywhere)

    def __enter__(self) -> bool:
        return self.held

    def __exit__(self, *_: object) -> None:
        self.release()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other copy is changing this file. Raises `OSError` if one does not let go."""
    with Lock(path, WAIT_SECONDS) as held:
        if not held:
            raise OSError(errno.EBUSY, "another copy of the game is using it", str(path))
        yield


@contextmanager
def first_free(paths: Iterable[Path]) -> Iterator[Path]:
    """The first of these paths that does not exist, and that no other copy is about to make."""
    for path in paths:
        if not path.exists():
            with Lock(path) as held:
                if held and not path.exists():
                    yield path
                    return
    raise FileExistsError(errno.EEXIST, "every name is taken")
