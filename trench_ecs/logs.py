"""The log file. `TRENCH_ECS_LOG` chooses the level: debug, info, warning or error."""

import logging
import os
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path

from trench_ecs.folders import home
from trench_ecs.locks import Lock

LARGEST = 1_000_000
MOST_WAITING = 1000


class SharedLog(logging.Handler):
    """Writes a log that several copies share. It is open only for a line, so that any can rotate it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self.waiting: deque[str] = deque(maxlen=MOST_WAITING)
        """The lines that the disk has refused. They are written with the next one."""

    def emit(self, record: logging.LogRecord) -> None:
        told = bool(self.waiting)
        self.waiting.append(f"{self.format(record)}\n")
        if (error := self._write()) and not told:
            print(ascii(f"{self._path}: cannot be written: {error.strerror}")[1:-1], file=sys.stderr)

    def flush(self) -> None:
        if self.waiting:
            self._write()

    def _write(self) -> OSError | None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # On Windows, two that append at once can write over each other.
            with Lock(self._path, wait=0.2) as held:
                if held:
                    self._rotate()
                with self._path.open("a", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
                    file.write("".join(self.waiting))
        except OSError as error:
            return error
        self.waiting.clear()
        return None

    def _rotate(self) -> None:
        """If another program has the log open, it grows until the next time."""
        first, second = (self._path.with_name(f"{self._path.name}.{number}") for number in (1, 2))
        with suppress(OSError):
            if self._path.stat().st_size >= LARGEST:
                with suppress(FileNotFoundError):
                    first.replace(second)
                self._path.replace(first)


def log_path() -> Path:
    return home() / "logs" / "trench-ecs.log"


def start_log() -> None:
    logger = logging.getLogger("trench_ecs")
    levels = logging.getLevelNamesMapping()
    logger.setLevel(levels.get(os.environ.get("TRENCH_ECS_LOG", "").upper(), logging.INFO))
    handler = SharedLog(log_path())
    handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(levelname)s %(name)s: %(message)s"))
    logger.addHandler(handler)


def log_is_behind() -> bool:
    """Whether the log lacks lines that the disk has refused."""
    return any(isinstance(one, SharedLog) and one.waiting for one in logging.getLogger("trench_ecs").handlers)
