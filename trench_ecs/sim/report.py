"""A summary as one HTML page, with no scripts and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from math import ceil

from trench_ecs.sim.ranking import Ranking
from trench_ecs.sim.summary import FAIR, Rate, Summary, Trial
from trench_ecs.sim.wording import (
    RATINGS,
    answer,
    certainty,
    circumstances,
    course,
    elo,
    elo_span,
    finding,
    headline,
    interval_title,
    number,
    percent,
    player_name,
    question,
    ranking_headline,
    seat_name,
    span,
)

COLUMNS = 30
"""The most bars in the chart of match lengths."""


class Html(str):
    """Finished markup. Any other text is escaped where it enters a tag."""


def tag(name: str, *children: object, **attributes: str) -> Html:
    """An element. `kind` is its class."""
    head = "".join(
        f' {"class" if key == "kind" else key}="{escape(value)}"' for key, value in attributes.items()
    )
    body = "".join(child if isinstance(child, Html) else escape(str(child)) for child in children)
    return Html(f"<{name}{head}>{body}</{name}>")


def report(summary: Summary) -> str:
    return _page(
        headline(summary),
        circumstances(summary),
        _key_figures(summary),
        *_decision(summary),
        *(_trial(trial, interval_title(summary)) for trial in summary.trials.values()),
        _wins(summary),
        _lengths(summary),
        _course(summary),
        _units(summary),
    )


def ranking_report(ranking: Ranking) -> str:
    pairings = (_rate_row(" against ".join(one.players), one.score, "") for one in ranking.pairings)
    note = f"The first player's wins, from both seats. A draw counts as half. {ranking.games} games in all."
    return _page(
        ranking_headline(ranking),
        circumstances(ranking),
        _ratings(ranking),
        _section(tag("h2", "Pairings"), note, _rates(pairings, "95 % interval")),
    )


def _page(title: str, subtitle: str, *sections: Html) -> str:
    style = Html(files(__package__).joinpath("report.css").read_text(encoding="utf-8"))
    meta = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">')
    head = tag("head", meta, tag("title", f"Trench ECS: {title}"), tag("style", style))
    top = tag("p", "Trench ECS balance report", kind="kicker"), tag("h1", title), tag("p", subtitle)
    body = tag("body", tag("header", *top), tag("main", *sections))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _ratings(ranking: Ranking) -> Html:
    widest = max(abs(end) for one in ranking.ranking for end in one.interval)

    def share(points: int) -> float:
        return 0.5 + points / widest / 2

    rows = (
        _row(
            f"{place}. {one.name}",
            f"{one.score.wins:g} of {one.score.games}",
            tag("b", elo(one.rating)),
            _bar(share(one.rating), "", (share(one.interval[0]), share(one.interval[1]))),
            elo_span(one.interval),
        )
        for place, one in enumerate(ranking.ranking, 1)
    )
    return _section(tag("h2", "Ratings"), RATINGS, _rates(rows, "95 % interval", "Rating"))


def _decision(summary: Summary) -> list[Html]:
    if not (decision := summary.decision):
        return []
    title = tag(
        "h2", question(summary, decision), tag("span", answer(decision), kind=f"verdict {answer(decision)}")
    )
    row = _rate_row(player_name(summary.players[0]), summary.players[0].overall, "")
    return [_section(title, certainty(decision), _rates([row], interval_title(summary)))]


def _key_figures(summary: Summary) -> Html:
    figures = [
        (str(summary.games), "games", ""),
        *((percent(rate.rate), f"won by {seat_name(n)}", f"seat{n}") for n, rate in enumerate(summary.seats)),
        (str(summary.draws), "draws", ""),
        (number(summary.median_rounds), "median rounds", ""),
    ]
    return tag(
        "div",
        *(tag("div", tag("b", value), label, kind=kind) for value, label, kind in figures),
        kind="figures",
    )


def _trial(trial: Trial, interval: str) -> Html:
    verdict = tag("span", trial.verdict, kind=f"verdict {trial.verdict.replace(' ', '-')}")
    note = f"{finding(trial)} A draw counts as half a win. The shaded band, {span(FAIR)}, is fair."
    rows = [_rate_row("The side that has it", trial.overall, "fair"), *_seat_rows(trial.by_seat, "fair")]
    return _section(tag("h2", f"Is {trial.name} too strong?", verdict), note, _rates(rows, interval))


def _wins(summary: Summary) -> Html:
    rows = [_rate_row(seat_name(seat), rate, f"seat{seat}") for seat, rate in enumerate(summary.seats)]
    for player in summary.players:
        if all(rate.games for rate in player.by_seat):
            rows += [_rate_row(player_name(player), player.overall, ""), *_seat_rows(player.by_seat, "")]
    rows += [_rate_row(id, rate, "") for id, rate in summary.commanders.items()]
    note = f"{seat_name(0)} moves first. The whiskers are {_level(summary)} confidence intervals."
    return _section(tag("h2", "Who wins"), note, _rates(rows, interval_title(summary)))


def _lengths(summary: Summary) -> Html:
    longest = max((rounds for rounds, _ in summary.lengths), default=1)
    step = ceil(longest / COLUMNS)
    bins = {
        first: sum(games for rounds, games in summary.lengths if first <= rounds < first + step)
        for first in range(1, longest + 1, step)
    }
    tallest = max(1, *bins.values())
    bars = (
        tag(
            "div",
            tag("span", games or ""),
            tag("i", style=f"height:{games / tallest * 8:.2f}rem"),
            tag("small", first),
        )
        for first, games in bins.items()
    )
    note = "Games by their last round." + (f" Each bar covers {step} rounds." if step > 1 else "")
    return _section(tag("h2", "How long a match lasts"), note, tag("div", *bars, kind="histogram"))


def _course(summary: Summary) -> Html:
    rows = (_row(label, figure) for label, figure in course(summary))
    return _section(
        tag("h2", "How the games went"), f"In brackets are {_level(summary)} intervals.", tag("table", *rows)
    )


def _units(summary: Summary) -> Html:
    units = summary.units.values()
    most = max((unit.bought for unit in units), default=0) or 1
    best = max((unit.damage_per_gold or 0 for unit in units), default=0) or 1
    rows = (
        _row(
            unit.name,
            unit.cost,
            unit.bought,
            _bar(unit.bought / most, "plain"),
            percent(unit.win_rate),
            _bar(unit.win_rate, "", unit.interval),
            number(unit.damage_per_gold),
            _bar((unit.damage_per_gold or 0) / best, "plain"),
        )
        for unit in units
    )
    wide = (tag("th", title, colspan="2") for title in ("Bought", "Win rate", "Damage per gold"))
    note = "A unit's win rate is that of the side for which it was the larger share of all purchases."
    return _section(
        tag("h2", "Units"), note, tag("table", tag("tr", tag("th", "Unit"), tag("th", "Cost"), *wide), *rows)
    )


def _section(title: Html, note: str, chart: Html) -> Html:
    return tag("section", title, tag("p", note), chart)


def _level(summary: Summary) -> str:
    return "rough" if summary.decision else "95 %"


def _rates(rows: Iterable[Html], interval: str, figure: str = "Share") -> Html:
    titles = ("", "Wins", figure, "", interval)
    return tag("table", tag("tr", *(tag("th", title) for title in titles)), *rows, kind="rates")


def _seat_rows(by_seat: list[Rate], kind: str) -> list[Html]:
    return [
        _rate_row(tag("span", f"as {seat_name(seat)}", kind="part"), rate, f"{kind} seat{seat}")
        for seat, rate in enumerate(by_seat)
    ]


def _rate_row(label: str, rate: Rate, kind: str) -> Html:
    bar = _bar(rate.rate, kind, rate.interval)
    return _row(
        label, f"{rate.wins:g} of {rate.games}", tag("b", percent(rate.rate)), bar, span(rate.interval)
    )


def _row(*cells: object) -> Html:
    return tag("tr", *(tag("td", cell) for cell in cells))


def _bar(share: float | None, kind: str, interval: tuple[float, float] | None = None) -> Html:
    parts = [tag("i", style=f"width:{share or 0:.1%}")]
    if interval and share is not None:
        parts.append(tag("u", style=f"left:{interval[0]:.1%};right:{1 - interval[1]:.1%}"))
    return tag("div", *parts, kind=f"bar {kind}", style=f"--from:{FAIR[0]:.0%};--to:{FAIR[1]:.0%}")
