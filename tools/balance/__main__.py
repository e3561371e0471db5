"""The command line."""

import os
import signal
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from tools.balance import log as logs
from tools.balance.arena import Arena, arena_of
from tools.balance.playing import played
from tools.balance.records import Game, Record
from tools.balance.report import report
from tools.balance.schedule import SCHEDULES, Plan
from tools.balance.series import SERIES, Bench
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.sim.running import local

DEFAULT_RULESET = "frontline"


class Part(StrEnum):
    FIELD = "field"
    CROWDS = "crowds"
    CHOICES = "choices"
    SPARRING = "sparring"
    HARD = "hard"
    REPORT = "report"
    MIRROR = "mirror"
    RIVALS = "rivals"
    UNITS = "units"
    DOCTRINES = "doctrines"


app = typer.Typer(add_completion=False)


@app.command()
def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="The default is all of one family.")] = None,
    ruleset: Annotated[str | None, typer.Option(help=f"The default is {DEFAULT_RULESET}.")] = None,
    size: Annotated[int, typer.Option(min=1, help="Games of each part, with those in the logs.")] = 1000,
    seed: int = 1914,
    jobs: Annotated[int, typer.Option(min=1, help="With 1 there are no workers.")] = os.cpu_count() or 1,
    mod: Annotated[list[Path] | None, typer.Option(exists=True, help="Numbers to try out.")] = None,
    log: Annotated[list[Path] | None, typer.Option(help="Repeatable. New games go into the first.")] = None,
    maps: Annotated[str, typer.Option(metavar="A,B", help="The default is the ruleset's own.")] = "",
    only: Annotated[
        str, typer.Option(metavar="A,B", help="Commanders, units, doctrines or partners to play on with.")
    ] = "",
    mix: Annotated[bool, typer.Option("--mix", help="Add to a log that has other numbers.")] = False,
    pool: Annotated[bool, typer.Option("--pool", help="Report games of choices under field too.")] = False,
) -> None:
    """Measure a ruleset against its balance targets.

    field, crowds, choices, sparring and hard share their games through a log, which report reads.
    mirror, rivals, units and doctrines keep no log, and have Frontline's targets and shares of --size.
    So has hard, without --ruleset, --log or another part that logs.
    """
    names, mods, paths = [part.value for part in parts or ()], tuple(mod or ()), log or []
    keeps_log = bool(ruleset or paths or set(names) - set(SERIES))
    names = names or list(SCHEDULES if keeps_log else SERIES)
    scheduled = [name for name in names if keeps_log and name in SCHEDULES]
    series = [name for name in names if name in SERIES and name not in scheduled]
    try:
        if Part.REPORT in names and not (paths or scheduled):
            raise BadInput(Problem("", "--log", "report needs a log to read"))
        is_new = bool(scheduled and paths and not paths[0].exists())
        records = logs.read(paths[is_new:])
        arena = arena_of(ruleset or next((game.ruleset for game in records), DEFAULT_RULESET), mods)
        records = {game: one for game, one in records.items() if game.ruleset == arena.ruleset.id}
        if series:
            _run_series(series, arena, seed, size, jobs)
        if scheduled:
            if not mix and any(one.numbers != arena.numbers and not one.fault for one in records.values()):
                cause = "it has games with other numbers; name another log, or add --mix"
                raise BadInput(Problem("", "--log", cause))
            plan = Plan(arena, seed, arena.maps(_listed(maps)), _listed(only))
            games = [game for name in scheduled for game in islice(SCHEDULES[name](plan), size)]
            _play(games, records, paths[0] if paths else None, mods, jobs)
        if scheduled or Part.REPORT in names:
            if not records:
                raise BadInput(Problem("", "", f'there are no games of "{arena.ruleset.id}" to report on'))
            print(*report(arena, list(records.values()), pool), sep="\n")
    except BadInput as error:
        sys.exit(str(error))


def _play(
    games: Iterable[Game], records: dict[Game, Record], log: Path | None, mods: tuple[Path, ...], jobs: int
) -> None:
    """Add those games to the records and the log that they lack, until Ctrl-C."""
    due = [game for game in dict.fromkeys(games) if game not in records or records[game].fault]
    if log:
        logs.prepare(log)
    with suppress(KeyboardInterrupt):
        for record in played(due, mods, jobs):
            records[record.game] = record
            if log:
                logs.append(log, record)
            if record.fault:
                print(f"A game of {record.game.part} failed: {record.fault}", file=sys.stderr)


def _run_series(names: list[str], arena: Arena, seed: int, size: int, jobs: int) -> None:
    with local(jobs) if jobs > 1 else nullcontext((ThreadPoolExecutor(1), 1)) as (executor, workers):
        for name in names:
            for line in SERIES[name](Bench(arena, seed, size, executor, workers)):
                print(line, flush=True)


def _listed(option: str) -> tuple[str, ...]:
    return tuple(id.strip() for id in option.split(",") if id.strip())


def _interrupt(*_: object) -> None:
    """`kill` and `timeout` end a run as Ctrl-C does: with its report. `timeout` sends its signal twice."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, _interrupt)
    app()
