"""The parts with Frontline's targets: each row is a series of games of its own, on the default map."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from components import Mind
from components.minds import Choices
from tools.balance.arena import Arena
from tools.balance.figures import COLUMNS, Check, Figure, head, row, worst
from tools.balance.playing import ROUNDS
from trench_ecs.ai.referee import PATIENCE
from trench_ecs.sim.game import EARLY
from trench_ecs.sim.running import results
from trench_ecs.sim.schedule import SimSetup, checked
from trench_ecs.sim.summary import FAIR, Rate, Summary, summarise
from trench_ecs.sim.wording import number, percent, span


@dataclass(frozen=True)
class Bench:
    arena: Arena
    seed: int
    size: int
    executor: Executor
    workers: int

    def play(self, one: str | Mind, other: str, share: float) -> Summary:
        """`share` is the number of games, in percent of the size. Both players get both seats."""
        catalog, games = self.arena.catalog, 2 * max(1, round(self.size * share / 200))
        if isinstance(one, Mind):
            catalog, one = replace(catalog, definitions={**catalog.definitions, one.id: one}), one.id
        setup = checked(
            SimSetup(
                catalog, self.arena.ruleset.id, None, (one, other), games, self.seed, ROUNDS, PATIENCE, True
            )
        )
        return summarise(setup, list(results(setup, self.executor, self.workers)))

    def wins(self, one: str | Mind, other: str, share: float) -> Rate:
        return self.play(one, other, share).players[0].overall

    def normal_but(self, **habits: Any) -> Mind:
        normal = self.arena.catalog.get(Mind, "normal")
        return replace(normal, id="normal_but", habits=replace(normal.habits, **habits))


def mirror(bench: Bench) -> Iterator[str]:
    summary = bench.play("normal", "normal", 100)
    games, went, length = summary.games, summary.course, summary.median_rounds or 0
    yield from head("`normal` against `normal`", *COLUMNS)
    yield _target("The first player wins", summary.seats[0], 0.45, 0.55)
    yield row("Median rounds", number(length), "", games, "12–25", _met(12 <= length <= 25))
    yield _target("Draws", Rate.of([n < summary.draws for n in range(games)]), 0, 0.05)
    yield _target("Decided by the round limit", went.at_limit, 0, 0.1)
    yield _target(f"The side that is behind after round {EARLY} wins", went.comebacks, 0.2)
    yield _target("A unit strikes the last blow on the HQ", went.stormed, 1 / 3)
    name, least = min(((id, unit.bought) for id, unit in summary.units.items()), key=lambda pair: pair[1])
    yield row(f"Purchases of the least bought unit, `{name}`", least, "", games, "any", _met(least > 0))
    yield row("HQ damage done by flags", percent(went.flag_share), "", games, "", "")
    yield row("Trenches dug in a game", number(went.trenches), "", games, "", "")
    yield row("Merges in a game", number(went.merges), "", games, "", "")


def rivals(bench: Bench) -> Iterator[str]:
    yield from head("Wins of", *COLUMNS)
    for baseline in ("rush", "turtle"):
        yield _target(f"`{baseline}` against `normal`", bench.wins(baseline, "normal", 6), 0, 0.2)
    yield _target("`normal` against `easy`", bench.wins("normal", "easy", 6), 0.7)
    for habit, words in (("digs", "digs"), ("merges", "merges"), ("uses_skills", "uses skills")):
        mind = bench.normal_but(**{habit: False})
        if not mind.habits.uses_skills:
            # Nor should it pay for them.
            mind = replace(mind, weights=replace(mind.weights, skills=0))
        yield _target(
            f"`normal` that never {words}, against `normal`", bench.wins(mind, "normal", 12), 0, 0.4
        )


def hard(bench: Bench) -> Iterator[str]:
    yield from head("Wins of", *COLUMNS)
    yield _target("`hard` against `normal`", bench.wins("hard", "normal", 6), 0.7)
    yield _target(
        "The first player, `hard` against `hard`", bench.play("hard", "hard", 3).seats[0], 0.42, 0.58
    )


def units(bench: Bench) -> Iterator[str]:
    return _tastes(bench, "Unit", {id: Choices(units=(id,)) for id in bench.arena.units})


def doctrines(bench: Bench) -> Iterator[str]:
    return _tastes(bench, "Doctrine", {id: Choices(doctrines=(id,)) for id in bench.arena.doctrines})


SERIES = {series.__name__: series for series in (mirror, rivals, hard, units, doctrines)}


def _tastes(bench: Bench, title: str, choices: dict[str, Choices]) -> Iterator[str]:
    yield from head(title, "Wins if favoured", "Wins if banned", "Games each", f"Target {span(FAIR)}")
    for id, chosen in choices.items():
        rates = [bench.wins(bench.normal_but(**{way: chosen}), "normal", 3) for way in ("favours", "bans")]
        figures = list(map(Figure.of, rates))
        yield row(f"`{id}`", *figures, rates[0].games, worst(Check(id, one, *FAIR) for one in figures))


def _met(met: bool) -> str:
    return "met" if met else "missed"


def _target(label: str, rate: Rate, low: float, high: float = inf) -> str:
    return str(Check(label, Figure.of(rate), low, high))
