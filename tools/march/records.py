"""The log: one line of JSON for each run, written as soon as the run ends."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter

from components import record
from tools.json_lines import append_line, read_lines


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
    return {result.job: result for path in paths for result in read_lines(path, SHAPE, b"{", "a run")}


def append(path: Path, result: Result) -> None:
    append_line(path, SHAPE, result)
