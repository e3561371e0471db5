"""`sim`: computer against computer."""

import os
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from components import Catalog, Commander, Ruleset
from components.minds import BASELINE_NAMES
from trench_ecs.cli.commanders import chosen_commanders, warn_of_portraits
from trench_ecs.cli.common import MapOption, ModOption, catalog_with, chosen_map, print_json, write_output
from trench_ecs.cli.missions import MissionOption, chosen_mission
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import active_commanders
from trench_ecs.sim.sequential import Question

if TYPE_CHECKING:
    from trench_ecs.sim.game import GameResult
    from trench_ecs.sim.schedule import SimSetup

app = typer.Typer()

INTERRUPTED = 130
"""The exit status by which shells know Ctrl-C."""
RANDOM = "random"


@app.command()
def sim(
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help=f"One for each seat: easy, normal, hard, expert, {', '.join(BASELINE_NAMES)} "
            "or module:Class. The default is normal in all.",
        ),
    ] = None,
    commanders: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Commanders' ids, by seat, for a ruleset in which they take part. "
            f"{RANDOM} draws them for each game.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 100,
    ruleset: Annotated[
        str | None, typer.Option(metavar="ID", help="The rules, if not the game's default.")
    ] = None,
    map: MapOption = None,
    mission: MissionOption = None,
    seed: Annotated[
        int,
        typer.Option(min=-(2**63), max=2**63 - 1, metavar="N", help="The same seed gives the same games."),
    ] = 0,
    fog: Annotated[bool, typer.Option("--fog", help="Each player sees only what its side sees.")] = False,
    both_seats: Annotated[bool, typer.Option("--both-seats", help="Change seats after each game.")] = False,
    rounds: Annotated[int, typer.Option(min=1, metavar="N", help="A game this long is a draw.")] = 60,
    mod: ModOption = None,
    trial: Annotated[
        list[str] | None,
        typer.Option(
            metavar="UNIT",
            help="Also play games in which only one side has this unit. Repeatable. "
            "The default is each unit that a mod adds or changes.",
        ),
    ] = None,
    no_trials: Annotated[bool, typer.Option("--no-trials", help="Put no unit on trial.")] = False,
    decide: Annotated[
        bool,
        typer.Option(
            "--decide",
            help="Stop once it is clear whether the first player wins more than half, "
            "and each trial once it has a verdict. --games is then the most.",
        ),
    ] = False,
    above: Annotated[
        int | None,
        typer.Option(min=1, max=99, metavar="PERCENT", help="Decide this share of wins in place of half."),
    ] = None,
    margin: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10,
            metavar="POINTS",
            help="This near to the limit, a decision may go either way. The default is 5.",
        ),
    ] = None,
    rank: Annotated[
        bool,
        typer.Option("--rank", help="Rate any number of --players. Each two play --games, on both seats."),
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, metavar="N", help="Processes. The default is one a core.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a dask cluster.")] = None,
    patience: Annotated[
        int, typer.Option(min=1, max=86_400, metavar="SECONDS", help="How long to wait for a bot's answer.")
    ] = 60,
    json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="OUT.html", help="Write a page with charts.")] = None,
) -> None:
    """Let computer players fight, and print who wins and which units pay."""
    from rich.console import Console

    from trench_ecs.match import DEFAULT_RULESET
    from trench_ecs.sim.ranking import Ranking, ranking_of
    from trench_ecs.sim.report import ranking_report
    from trench_ecs.sim.report import report as page
    from trench_ecs.sim.schedule import SimSetup, checked, field_of, modded_units, units_on_sale
    from trench_ecs.sim.summary import summarise
    from trench_ecs.sim.tables import ranking_tables, tables

    if report and not report.parent.is_dir():
        raise BadInput(Problem(str(report), "", "there is no such folder to write the report into"))
    question = _question(decide, above, margin)
    unranked = {"--mission": mission, "--commanders": commanders, "--trial": trial, "--decide": question}
    if rank and (clashing := [name for name, value in unranked.items() if value]):
        raise typer.BadParameter(f"a ranking does not go with {clashing[0]}", param_hint="--rank")
    catalog, others = catalog_with(mod), {"--ruleset": ruleset, "--map": map, "--commanders": commanders}
    task = chosen_mission(
        mission, catalog, others | {"--fog": fog, "--both-seats": both_seats, "--trial": trial}
    )
    ruleset = DEFAULT_RULESET if ruleset is None else ruleset
    names = () if players is None else tuple(name.strip() for name in players.split(","))
    trials = () if no_trials else tuple(dict.fromkeys(trial or ()))
    draws = commanders == RANDOM and not catalog.find(Commander, RANDOM)
    leaders = () if draws else chosen_commanders(commanders, catalog)
    field = chosen_map(map, catalog, mod)
    with redirect_stdout(sys.stderr):
        setup = checked(
            SimSetup(
                catalog,
                ruleset,
                field,
                names,
                games,
                seed,
                rounds,
                patience,
                both_seats,
                trials,
                fog,
                leaders,
                task,
                question,
                rank,
                _all_commanders(catalog, ruleset) if draws else (),
            )
        )
    if not (trials or no_trials or task or rank):
        setup = replace(setup, trials=modded_units(catalog, ruleset, units_on_sale(setup)))
    warn_of_portraits(commanders, field_of(setup)[0])
    summary = (ranking_of if rank else summarise)(setup, _play(setup, jobs, scheduler))
    # The games took long, so the figures go to either place even if the other fails.
    try:
        if json:
            print_json(summary)
        else:
            shown = ranking_tables(summary) if isinstance(summary, Ranking) else tables(summary)
            Console().print(*shown, sep="\n")
    finally:
        if report:
            html = ranking_report(summary) if isinstance(summary, Ranking) else page(summary)
            write_output(report, html.encode(), "report")
    if summary.interrupted:
        raise typer.Exit(INTERRUPTED)


def _all_commanders(catalog: Catalog, ruleset: str) -> tuple[str, ...]:
    rules = catalog.find(Ruleset, ruleset)
    return tuple(active_commanders(catalog.under(ruleset))) if rules and rules.commanders else ()


def _question(decide: bool, above: int | None, margin: int | None) -> Question | None:
    """Either figure asks for a decision by itself."""
    if not (decide or above or margin):
        return None
    above, margin = above or 50, margin or 5
    if not margin < above < 100 - margin:
        cause = f"with a --margin of {margin}, expected {margin + 1} to {99 - margin}"
        raise typer.BadParameter(cause, param_hint="--above")
    return Question(above / 100, margin / 100)


def _play(setup: "SimSetup", jobs: int | None, scheduler: str | None) -> "list[GameResult]":
    """The results of all games, or of those that finished before Ctrl-C."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from trench_ecs.sim.running import cluster, local, results

    finished = []
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    place = (
        cluster(scheduler, setup.patience)
        if scheduler
        else local(min(jobs or os.cpu_count() or 1, setup.total))
    )
    with suppress(KeyboardInterrupt), place as (executor, workers), progress:
        for result in progress.track(results(setup, executor, workers), setup.total, description="Playing"):
            finished.append(result)
    return finished
