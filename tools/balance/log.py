"""The log: one line of JSON for each game, written as soon as the game ends."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from tools.balance.records import Game, Record
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import disk_errors

SHAPE = TypeAdapter(Record)
START = b'{"version":'


def read(paths: Iterable[Path]) -> dict[Game, Record]:
    """Each game once: the last record of it, unless that is of a fault."""
    records = [record for path in paths for record in _records_in(path)]
    return {record.game: record for record in sorted(records, key=lambda record: not record.fault)}


def prepare(path: Path) -> None:
    """Make sure that the file is there, and that it does not end in the middle of a line."""
    with disk_errors(path, "cannot be written"), path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        if file.read() not in (b"", b"\n"):
            file.write(b"\n")


def append(path: Path, record: Record) -> None:
    """In one write, so that several runs can share a log."""
    with disk_errors(path, "cannot be written"), path.open("ab", buffering=0) as file:
        file.write(SHAPE.dump_json(record) + b"\n")


def _records_in(path: Path) -> Iterator[Record]:
    with disk_errors(path, "cannot be read"):
        lines = path.read_bytes().splitlines()
    for number, line in enumerate(lines, 1):
        try:
            yield SHAPE.validate_json(line)
        except ValidationError as error:
            is_cut = error.errors()[0]["type"] == "json_invalid" and START.startswith(line[: len(START)])
            if not is_cut:
                raise BadInput(Problem(str(path), f"line {number}", "expected a game of a log")) from None
            print(Problem(str(path), f"line {number}", "it is cut off, and left out", True), file=sys.stderr)
