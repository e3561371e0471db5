"""Figures with their 95 % intervals, targets for them, and Markdown tables of both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, inf, sqrt
from statistics import fmean, median

from trench_ecs.sim.summary import Rate, Z
from trench_ecs.sim.wording import number, percent

VERDICTS = "met", "met, but not surely", "missed, but not surely", "missed", "not measured"
COLUMNS = "Measured", "95 % interval", "Games", "Target", ""


@dataclass(frozen=True)
class Figure:
    value: float | None
    interval: tuple[float, float]
    games: int
    is_share: bool = True

    @classmethod
    def of(cls, rate: Rate) -> "Figure":
        return cls(rate.rate, rate.interval, rate.games)

    def show(self, value: float | None) -> str:
        return percent(value) if self.is_share else number(value)

    def between(self, low: float, high: float) -> str:
        return self.show(low) if low == high else f"{self.show(low).removesuffix(' %')}–{self.show(high)}"

    @property
    def spread(self) -> str:
        return "–" if self.interval[1] == inf else self.between(*self.interval)

    def __str__(self) -> str:
        return "–" if self.value is None else f"{self.show(self.value)} ({self.spread})"


def share(outcomes: Iterable[float]) -> Figure:
    return Figure.of(Rate.of(list(outcomes)))


def middle(values: Iterable[int]) -> Figure:
    """The median. Its interval is between two of the values, and assumes nothing about their distribution."""
    ranked = sorted(values)
    outside = floor((len(ranked) + 1 - Z * sqrt(len(ranked))) / 2)
    interval = (ranked[outside - 1], ranked[-outside]) if outside > 0 else (0, inf)
    return Figure(median(ranked) if ranked else None, interval, len(ranked), is_share=False)


@dataclass(frozen=True)
class Check:
    """A figure and the range in which it should lie."""

    label: str
    figure: Figure
    low: float = 0
    high: float = inf

    @property
    def verdict(self) -> str:
        """It is sure if the whole interval says the same."""
        value, (least, most) = self.figure.value, self.figure.interval
        if value is None:
            return VERDICTS[4]
        if self.low <= value <= self.high:
            return VERDICTS[0] if self.low <= least and most <= self.high else VERDICTS[1]
        return VERDICTS[3] if most < self.low or self.high < least else VERDICTS[2]

    @property
    def target(self) -> str:
        show = self.figure.show
        if not self.low:
            return f"at most {show(self.high)}"
        if self.high == inf:
            return f"at least {show(self.low)}"
        return self.figure.between(self.low, self.high)

    def __str__(self) -> str:
        figure = self.figure
        return row(
            self.label, figure.show(figure.value), figure.spread, figure.games, self.target, self.verdict
        )


def worst(checks: Iterable[Check]) -> str:
    """The worst verdict. A miss is worse than what is not measured."""
    verdicts = {check.verdict for check in checks}
    return next(VERDICTS[place] for place in (3, 2, 4, 1, 0) if VERDICTS[place] in verdicts)


def summed_up(label: str, checks: Sequence[Check]) -> list[str]:
    """One row for several checks, if any is measured: their range, and how many have each verdict."""
    values = [check.figure.value for check in checks if check.figure.value is not None]
    if not values:
        return []
    verdicts, games = [check.verdict for check in checks], [check.figure.games for check in checks]
    counts = (f"{verdicts.count(verdict)} {verdict}" for verdict in VERDICTS if verdict in verdicts)
    measured = checks[0].figure.between(min(values), max(values))
    each = "–".join(map(str, sorted({min(games), max(games)})))
    return [row(label, measured, "", f"{each} each", checks[0].target, "; ".join(counts))]


def mean(values: Iterable[float], digits: int = 1) -> str:
    found = list(values)
    return f"{fmean(found):.{digits}f}" if found else "–"


def ratio(part: float, whole: float, digits: int = 1) -> str:
    return f"{part / whole:.{digits}f}" if whole else "–"


def portion(part: float, whole: float) -> str:
    return percent(part / whole if whole else None)


def head(*titles: str) -> list[str]:
    return ["", row(*titles), "|---" * len(titles) + "|"]


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"
