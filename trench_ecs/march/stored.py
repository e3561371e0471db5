"""`marches.json`: the run under way, the open ranks, the records and the roll of honour.

The functions that change it are pure. Give them to `game.unwritten.change`.
"""

from dataclasses import field, replace
from pathlib import Path
from typing import Annotated

from annotated_types import Interval

from components import MarchRules, record
from components.base import Amount, Positive
from trench_ecs.content.stored import Migrations, StoredFile
from trench_ecs.folders import home
from trench_ecs.march.state import BATTLES, Ending, MarchRun
from trench_ecs.missions.veterans import Fallen, Veteran

VERSION = 1
"""Raise it when the layout of the file, or of a run, changes, and add a migration and a sample."""
MIGRATIONS: Migrations = {}
MOST_BEST, MOST_DAYS, MOST_FALLEN = 20, 60, 200
Time = Annotated[int, Interval(ge=0, le=2**35)]
"""Seconds since 1970."""


@record
class FinishedRun:
    march: str
    commander: str
    rank: Positive
    seed: str
    ending: Ending
    score: int = 0
    wins: Amount = 0
    """The battles that were won."""
    fallen: Amount = 0
    day: str = ""
    """The date, if it was the march of that day."""
    ended_at: Time = 0
    company: tuple[Veteran, ...] = ()
    """Those who saw its end."""


@record
class RunTotals:
    """All runs of one march, commander and rank."""

    march: str
    commander: str
    rank: Positive
    runs: Amount = 0
    wins: Amount = 0
    best: int = 0


@record
class Marches:
    """The file. What belongs to a march whose mod is gone stays in it."""

    version: Positive = VERSION
    run: MarchRun | None = None
    """The latest run. One that is over stays until the next begins, so that its end can be shown."""
    changed_at: Time = 0
    open_ranks: dict[str, Positive] = field(default_factory=dict)
    """By march, one more than the highest rank that was won in its turn."""
    best_runs: tuple[FinishedRun, ...] = ()
    """The best first."""
    days: tuple[FinishedRun, ...] = ()
    """The first try at each day's march, the newest first."""
    results: tuple[RunTotals, ...] = ()
    roll: tuple[Fallen, ...] = ()
    """The fallen of finished runs, the newest first."""

    def __post_init__(self) -> None:
        if self.run and not _is_whole(self.run):
            raise ValueError("the run does not fit its own map")

    @property
    def under_way(self) -> MarchRun | None:
        return self.run if self.run and not self.run.over else None


def stored_marches() -> StoredFile[Marches]:
    return StoredFile("marches.json", "marches", Marches, VERSION, MIGRATIONS)


def battle_file() -> Path:
    """The one save of the battle under way. Its `Details.attempt` is the run's `attempt`."""
    return home() / "iron" / "march.trench"


def open_rank(marches: Marches, march: MarchRules) -> int:
    """The highest rank that may be chosen."""
    return min(marches.open_ranks.get(march.id, 1), len(march.ranks))


def day_result(marches: Marches, march: str, day: str) -> FinishedRun | None:
    return next((one for one in marches.days if (one.march, one.day) == (march, day)), None)


def with_new_run(marches: Marches, run: MarchRun, now: int) -> Marches:
    """A run that was still under way counts as given up."""
    if old := marches.under_way:
        marches = with_step(marches, old, replace(old, step="over", ending="given_up", attempt=""), now)
    return replace(marches, run=run, changed_at=now)


def with_step(marches: Marches, before: MarchRun, after: MarchRun, now: int) -> Marches:
    """The file after a step, and with the records if it ends the run.

    `before` is the run as it was stored. If another copy of the game has moved it on, nothing changes.
    """
    if marches.under_way != before:
        return marches
    marches = replace(marches, run=after, changed_at=now)
    return _booked(marches, after, after.ending, now) if after.ending else marches


def _booked(marches: Marches, run: MarchRun, ending: Ending, now: int) -> Marches:
    """A run that was given up before its first step leaves no trace."""
    if not run.path:
        return marches
    key, won = (run.march, run.commander, run.rank), ending == "won"
    finished = FinishedRun(
        *key, run.seed, ending, run.score, run.wins, len(run.fallen), run.day, now, run.company
    )
    had = next(
        (one for one in marches.results if (one.march, one.commander, one.rank) == key), RunTotals(*key)
    )
    results = replace(had, runs=had.runs + 1, wins=had.wins + won, best=max(had.best, run.score))
    # The march of the day may be of a rank that is not open yet. A win there opens one, as any win does.
    reached = marches.open_ranks.get(run.march, 1)
    opened = {run.march: reached + 1} if won and run.rank >= reached else {}
    is_first_try = bool(run.day) and day_result(marches, run.march, run.day) is None
    return replace(
        marches,
        open_ranks=marches.open_ranks | opened,
        best_runs=tuple(sorted((*marches.best_runs, finished), key=lambda one: -one.score)[:MOST_BEST]),
        days=((replace(finished, company=()),) * is_first_try + marches.days)[:MOST_DAYS],
        results=(*(one for one in marches.results if one is not had), results),
        roll=(run.fallen[::-1] + marches.roll)[:MOST_FALLEN],
    )


def _is_whole(run: MarchRun) -> bool:
    """Whether every number that points into the map or the company finds something."""
    numbers, widths = [one.number for one in run.company], [len(stage) for stage in run.map]
    ways = (
        (place.onward, width) for stage, width in zip(run.map, widths[1:], strict=False) for place in stage
    )
    if not (
        all(onward and max(onward) < width for onward, width in ways)
        and len(run.path) <= len(widths)
        and all(visit.place < width for visit, width in zip(run.path, widths, strict=False))
        and all(place.kind == "final" for place in run.map[-1])
        and len(set(numbers)) == len(numbers)
        and run.over == (run.ending is not None)
        and (run.over or bool({*numbers} - {*run.resting}))
    ):
        return False
    if run.step in ("way", "over"):
        return run.over or len(run.path) < len(widths)
    if not run.path:
        return False
    if run.step == "reward":
        return run.reward < len(run.place.rewards) and len(run.path) < len(widths)
    return run.place.kind in (BATTLES if run.step in ("briefing", "battle") else (run.step,))
