"""The log: one line of JSON for each run, written as soon as the run ends."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from components import record
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.stored import disk_errors


@record
class Job:
    """All that decides a run."""

    march: str
    player: str
    rank: int
    commander: str
    seed: int
    samples: bool = False
    """Whether one of its battles is put to the sample test."""


@record
class Fought:
    encounter: str
    force: str
    kind: str
    strength: int
    won: bool
    rounds: int
    dead: int
    side_goal: bool
    cleared: bool
    """Whether the enemy had no unit left."""


@record
class Sample:
    battle: int
    """Its place among the run's battles, from 0."""
    tries: int
    """How many different games the strong player played, up to its first win."""
    won: bool
    idle_won: bool


@record
class Result:
    job: Job
    won: bool
    battles: tuple[Fought, ...]
    milliseconds: int
    """Processor time, without the sample test."""
    sample: Sample | None = None


SHAPE = TypeAdapter(Result)


def read(paths: Iterable[Path]) -> dict[Job, Result]:
    """Each run once."""
    return {result.job: result for path in paths for result in _results_in(path)}


def append(path: Path, result: Result) -> None:
    """In one write, so that several processes can share a log."""
    with disk_errors(path, "cannot be written"), path.open("ab", buffering=0) as file:
        file.write(SHAPE.dump_json(result) + b"\n")


def _results_in(path: Path) -> Iterator[Result]:
    with disk_errors(path, "cannot be read"):
        lines = path.read_bytes().splitlines()
    for number, line in enumerate(lines, 1):
        try:
            yield SHAPE.validate_json(line)
        except ValidationError as error:
            # A line that was cut off is played again.
            if error.errors()[0]["type"] != "json_invalid" or not line.startswith(b"{"):
                raise BadInput(Problem(str(path), f"line {number}", "expected a run of a log")) from None
