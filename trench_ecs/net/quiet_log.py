"""Keeps a server's log small, whatever its clients do."""

import logging
from dataclasses import dataclass

PERIOD = 60 * 60
MOST_WARNINGS, MOST_NOTES = 10, 200
"""Lines of one kind in a period."""


@dataclass
class _Tally:
    since: float
    lines: int = 0


SILENT = logging.Logger("silent", logging.CRITICAL)
"""The library would log a traceback for each port scanner and, when debugging, each password."""


class Repeats(logging.Filter):
    """Leaves out the lines that one place in the code writes too often, and later says how many."""

    def __init__(self) -> None:
        super().__init__()
        self._tallies: dict[tuple[str, int], _Tally] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        most = MOST_WARNINGS if record.levelno >= logging.WARNING else MOST_NOTES
        tally = self._tallies.setdefault((record.pathname, record.lineno), _Tally(record.created))
        if abs(record.created - tally.since) >= PERIOD:
            if tally.lines > most:
                record.msg = f"{record.msg} [{tally.lines - most} such lines were left out]"
            tally.since, tally.lines = record.created, 0
        tally.lines += 1
        if tally.lines == most:
            record.msg = f"{record.msg} [more such lines are left out for up to an hour]"
        return tally.lines <= most
