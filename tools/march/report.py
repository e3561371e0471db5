"""A log as tables, in Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import TypeVar

from tools.march.records import Fought, Result
from trench_ecs.sim.summary import Rate
from trench_ecs.sim.wording import span

T = TypeVar("T")
RUNS = "runs", "won", "95 % interval", "dead", "seconds"
BATTLES = "battles", "won", "95 % interval", "strength", "rounds", "dead", "side goal", "no enemy left"


def report(results: Sequence[Result]) -> Iterator[str]:
    """The lines: for each player and rank, its runs by commander and its battles in several ways."""
    for title, runs in _grouped((f"{one.job.player}, rank {one.job.rank}", one) for one in results):
        yield f"\n## {title}"
        by_commander = _grouped((one.job.commander, one) for one in runs)
        yield from _table(
            ("commander", *RUNS), [(key, *_of_runs(some)) for key, some in [("all", runs), *by_commander]]
        )
        battles = [(depth, one) for run in runs for depth, one in enumerate(run.battles, 1)]
        for heading in ("depth", "kind", "encounter", "force"):
            keyed = (
                (str(depth) if heading == "depth" else getattr(one, heading), one) for depth, one in battles
            )
            yield from _table(
                (heading, *BATTLES), [(key, *_of_battles(some)) for key, some in _grouped(keyed)]
            )
    yield from _samples(results)


def _samples(results: Sequence[Result]) -> Iterator[str]:
    if not (samples := [(one, one.sample) for one in results if one.sample]):
        return
    tries = Counter(sample.tries for _, sample in samples if sample.won)
    by_try = ", ".join(f"{count} at try {number}" for number, count in sorted(tries.items()))
    yield f"\n## Sampled battles\n\nOf {len(samples)}, the strong player wins {tries.total()} ({by_try})."
    yield f"Doing nothing wins {sum(sample.idle_won for _, sample in samples)}."
    for run, sample in samples:
        if sample.idle_won or not sample.won:
            fault = "won by doing nothing" if sample.idle_won else "not won"
            encounter = run.battles[sample.battle].encounter
            where = f"seed {run.job.seed}, {run.job.commander}, battle {sample.battle + 1}"
            yield f"- {where}, {encounter}: {fault}"


def _grouped(pairs: Iterable[tuple[str, T]]) -> list[tuple[str, list[T]]]:
    groups = defaultdict(list)
    for key, one in pairs:
        groups[key].append(one)
    return sorted(groups.items())


def _wins(some: Sequence[Result | Fought]) -> tuple[str, ...]:
    wins = sum(one.won for one in some)
    return (
        str(len(some)),
        f"{100 * wins / len(some):.0f} %",
        span(Rate.of([one.won for one in some]).interval),
    )


def _of_runs(runs: Sequence[Result]) -> tuple[str, ...]:
    dead = fmean(sum(one.dead for one in run.battles) for run in runs)
    return *_wins(runs), f"{dead:.1f}", f"{fmean(run.milliseconds for run in runs) / 1000:.1f}"


def _of_battles(battles: Sequence[Fought]) -> tuple[str, ...]:
    def mean(name: str) -> float:
        return fmean(getattr(one, name) for one in battles)

    shares = (f"{100 * mean(name):.0f} %" for name in ("side_goal", "cleared"))
    return *_wins(battles), f"{mean('strength'):.0f}", f"{mean('rounds'):.1f}", f"{mean('dead'):.1f}", *shares


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield ""
    for cells in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(cells)} |"
