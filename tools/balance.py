"""Measures Frontline against its balance targets, and prints the tables of docs/balance.md.

python -m tools.balance --size 100
"""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from components import Catalog, Mind, Ruleset
from components.minds import Choices
from trench_ecs.ai.referee import PATIENCE
from trench_ecs.content.rules import doctrine_pool, roster
from trench_ecs.mods.loading import load_catalog
from trench_ecs.sim.game import EARLY
from trench_ecs.sim.running import local, results
from trench_ecs.sim.schedule import SimSetup, checked
from trench_ecs.sim.summary import FAIR, Rate, Summary, summarise
from trench_ecs.sim.wording import number, percent, span

RULESET = "frontline"
ROUNDS = 60


class Part(StrEnum):
    MIRROR = "mirror"
    RIVALS = "rivals"
    HARD = "hard"
    UNITS = "units"
    DOCTRINES = "doctrines"


@dataclass(frozen=True)
class Bench:
    catalog: Catalog
    seed: int
    size: int
    executor: Executor
    workers: int

    def play(self, one: str | Mind, other: str, share: float) -> Summary:
        """`share` is the number of games, in percent of the size. Both players get both seats."""
        catalog, games = self.catalog, 2 * max(1, round(self.size * share / 200))
        if isinstance(one, Mind):
            catalog, one = replace(catalog, definitions={**catalog.definitions, one.id: one}), one.id
        setup = checked(
            SimSetup(catalog, RULESET, None, (one, other), games, self.seed, ROUNDS, PATIENCE, True)
        )
        return summarise(setup, list(results(setup, self.executor, self.workers)))

    def wins(self, one: str | Mind, other: str, share: float) -> Rate:
        return self.play(one, other, share).players[0].overall

    def normal_but(self, **habits: Any) -> Mind:
        normal = self.catalog.get(Mind, "normal")
        return replace(normal, id="normal_but", habits=replace(normal.habits, **habits))


def mirror(bench: Bench) -> Iterator[str]:
    summary = bench.play("normal", "normal", 100)
    games, went, length = summary.games, summary.course, summary.median_rounds or 0
    yield from _head("`normal` against `normal`", "Measured", "95 % interval", "Games", "Target", "")
    yield _target("The first player wins", summary.seats[0], 0.45, 0.55)
    yield _row("Median rounds", number(length), "", games, "12–25", _met(12 <= length <= 25))
    yield _target("Draws", Rate.of([n < summary.draws for n in range(games)]), 0, 0.05)
    yield _target("Decided by the round limit", went.at_limit, 0, 0.1)
    yield _target(f"The side that is behind after round {EARLY} wins", went.comebacks, 0.2, 1)
    yield _target("A unit strikes the last blow on the HQ", went.stormed, 1 / 3, 1)
    name, least = min(((id, unit.bought) for id, unit in summary.units.items()), key=lambda pair: pair[1])
    yield _row(f"Purchases of the least bought unit, `{name}`", least, "", games, "any", _met(least > 0))
    yield _row("HQ damage done by flags", percent(went.flag_share), "", games, "", "")
    yield _row("Trenches dug in a game", number(went.trenches), "", games, "", "")
    yield _row("Merges in a game", number(went.merges), "", games, "", "")


def rivals(bench: Bench) -> Iterator[str]:
    yield from _head("Wins of", "Measured", "95 % interval", "Games", "Target", "")
    for baseline in ("rush", "turtle"):
        yield _target(f"`{baseline}` against `normal`", bench.wins(baseline, "normal", 6), 0, 0.2)
    yield _target("`normal` against `easy`", bench.wins("normal", "easy", 6), 0.7, 1)
    for habit, words in (("digs", "digs"), ("merges", "merges"), ("uses_skills", "uses skills")):
        mind = bench.normal_but(**{habit: False})
        if not mind.habits.uses_skills:
            # Nor should it pay for them.
            mind = replace(mind, weights=replace(mind.weights, skills=0))
        yield _target(
            f"`normal` that never {words}, against `normal`", bench.wins(mind, "normal", 12), 0, 0.4
        )


def hard(bench: Bench) -> Iterator[str]:
    yield from _head("Wins of", "Measured", "95 % interval", "Games", "Target", "")
    yield _target("`hard` against `normal`", bench.wins("hard", "normal", 6), 0.7, 1)
    yield _target(
        "The first player, `hard` against `hard`", bench.play("hard", "hard", 3).seats[0], 0.42, 0.58
    )


def units(bench: Bench) -> Iterator[str]:
    ids = roster(bench.catalog, bench.catalog.get(Ruleset, RULESET))
    return _tastes(bench, "Unit", {id: Choices(units=(id,)) for id in ids})


def doctrines(bench: Bench) -> Iterator[str]:
    ids = doctrine_pool(bench.catalog, bench.catalog.get(Ruleset, RULESET))
    return _tastes(bench, "Doctrine", {id: Choices(doctrines=(id,)) for id in ids})


PARTS = dict(zip(Part, (mirror, rivals, hard, units, doctrines), strict=True))


def _tastes(bench: Bench, title: str, choices: dict[str, Choices]) -> Iterator[str]:
    yield from _head(title, "Wins if favoured", "Wins if banned", "Games each", f"Target {span(FAIR)}")
    for id, chosen in choices.items():
        rates = [bench.wins(bench.normal_but(**{way: chosen}), "normal", 3) for way in ("favours", "bans")]
        cells = (f"{percent(rate.rate)} ({span(rate.interval)})" for rate in rates)
        verdicts = [_verdict(rate, *FAIR) for rate in rates]
        yield _row(f"`{id}`", *cells, rates[0].games, max(verdicts, key=VERDICTS.index))


VERDICTS = "met", "met, but not surely", "missed, but not surely", "missed"


def _verdict(rate: Rate, low: float, high: float) -> str:
    """It is sure if the whole interval says the same."""
    least, most = rate.interval
    if low <= (rate.rate or 0) <= high:
        return VERDICTS[0] if low <= least and most <= high else VERDICTS[1]
    return VERDICTS[3] if most < low or high < least else VERDICTS[2]


def _met(met: bool) -> str:
    return VERDICTS[0] if met else VERDICTS[3]


def _target(label: str, rate: Rate, low: float, high: float) -> str:
    wanted = (
        f"at most {percent(high)}"
        if not low
        else f"at least {percent(low)}"
        if high == 1
        else span((low, high))
    )
    return _row(label, percent(rate.rate), span(rate.interval), rate.games, wanted, _verdict(rate, low, high))


def _head(*titles: str) -> list[str]:
    return ["", _row(*titles), "|---" * len(titles) + "|"]


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="The default is all.")] = None,
    size: Annotated[int, typer.Option(min=1, help="Games of the mirror. Other rows get a share.")] = 1000,
    seed: int = 1914,
    jobs: Annotated[int, typer.Option(min=1)] = os.cpu_count() or 1,
    mod: Annotated[list[Path] | None, typer.Option(exists=True, help="Numbers to try out.")] = None,
) -> None:
    with local(jobs) as (executor, workers):
        bench = Bench(load_catalog(mod or ()), seed, size, executor, workers)
        for part in parts or Part:
            for line in PARTS[part](bench):
                print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
