"""A log with one line of JSON for each result, which a measurement appends to and goes on from."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import disk_errors

T = TypeVar("T")


def append_line(path: Path, shape: TypeAdapter[T], value: T) -> None:
    """In one write, so that several processes can share a log."""
    with disk_errors(path, "cannot be written"), path.open("ab", buffering=0) as file:
        file.write(shape.dump_json(value) + b"\n")


def read_lines(path: Path, shape: TypeAdapter[T], start: bytes, what: str) -> Iterator[T]:
    """A line that begins with `start` and is cut off is left out. Raises `BadInput` for any other fault."""
    with disk_errors(path, "cannot be read"):
        lines = path.read_bytes().splitlines()
    for number, line in enumerate(lines, 1):
        try:
            yield shape.validate_json(line)
        except ValidationError as error:
            is_cut = error.errors()[0]["type"] == "json_invalid" and start.startswith(line[: len(start)])
            if not is_cut:
                raise BadInput(Problem(str(path), f"line {number}", f"expected {what} of a log")) from None
            print(Problem(str(path), f"line {number}", "it is cut off, and left out", True), file=sys.stderr)
