"""The log: one line of JSON for each game, written as soon as the game ends."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter

from tools.balance.records import Game, Record
from tools.json_lines import append_line, read_lines
from trench_ecs.content.stored import disk_errors

SHAPE = TypeAdapter(Record)
START = b'{"version":'


def read(paths: Iterable[Path]) -> dict[Game, Record]:
    """Each game once: the last record of it, unless that is of a fault."""
    records = [record for path in paths for record in read_lines(path, SHAPE, START, "a game")]
    return {record.game: record for record in sorted(records, key=lambda record: not record.fault)}


def prepare(path: Path) -> None:
    """Make sure that the file is there, and that it does not end in the middle of a line."""
    with disk_errors(path, "cannot be written"), path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        if file.read() not in (b"", b"\n"):
            file.write(b"\n")


def append(path: Path, record: Record) -> None:
    append_line(path, SHAPE, record)
