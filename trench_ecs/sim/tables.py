"""A summary as tables for the terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from trench_ecs.sim.ranking import Ranking
from trench_ecs.sim.summary import Rate, Summary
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


def tables(summary: Summary) -> Iterator[RenderableType]:
    yield _text(f"{headline(summary)}: {summary.games} games", "bold")
    yield _text(circumstances(summary))
    if decision := summary.decision:
        yield _text(f"{question(summary, decision)} {answer(decision).capitalize()}.", "bold")
        yield _text(certainty(decision))
    wins = [(seat_name(seat), *_cells(rate)) for seat, rate in enumerate(summary.seats)]
    for player in summary.players:
        played = [(seat, rate) for seat, rate in enumerate(player.by_seat) if rate.games]
        if len(played) > 1:
            wins.append((player_name(player), *_cells(player.overall)))
            wins += [(f"  as {seat_name(seat)}", *_cells(rate)) for seat, rate in played]
        for seat, rate in played if len(played) == 1 else ():
            wins[seat] = (f"{seat_name(seat)}: {player_name(player)}", *_cells(rate))
    yield _table(("Side", "Wins", "Share", interval_title(summary)), wins)
    if summary.commanders:
        rows = [(id, *_cells(rate)) for id, rate in summary.commanders.items()]
        yield _table(("Commander", "Wins", "Share", interval_title(summary)), rows)
    yield _text(f"Draws: {summary.draws}. Median length: {number(summary.median_rounds)} rounds.")
    yield _table(("How the games went", ""), course(summary))
    yield _table(
        ("Unit", "Cost", "Bought", "Win rate", "Damage per gold"),
        (
            (unit.name, unit.cost, unit.bought, percent(unit.win_rate), number(unit.damage_per_gold))
            for unit in summary.units.values()
        ),
    )
    for trial in summary.trials.values():
        yield _text(f"{trial.name}: {trial.verdict}", "bold")
        yield _text(finding(trial))
        seats = [(f"  as {seat_name(seat)}", *_cells(rate)) for seat, rate in enumerate(trial.by_seat)]
        rows = [("The side that has it", *_cells(trial.overall)), *seats]
        yield _table(("", "Wins (a draw is half)", "Share", interval_title(summary)), rows)


def ranking_tables(ranking: Ranking) -> Iterator[RenderableType]:
    yield _text(f"{ranking_headline(ranking)}: {ranking.games} games", "bold")
    yield _text(circumstances(ranking))
    yield _table(
        ("Player", "Rating", "95 % interval", "Wins", "Share"),
        (
            (f"{place}. {one.name}", elo(one.rating), elo_span(one.interval), *_cells(one.score)[:2])
            for place, one in enumerate(ranking.ranking, 1)
        ),
    )
    yield _text(RATINGS)
    yield _table(
        ("Pairing", "Won", "Lost", "Drawn", "Share", "95 % interval"),
        (
            (" against ".join(one.players), *one.wins, one.draws, *_cells(one.score)[1:])
            for one in ranking.pairings
        ),
    )


def _cells(rate: Rate) -> tuple[str, str, str]:
    return f"{rate.wins:g} of {rate.games}", percent(rate.rate), span(rate.interval)


def _table(headers: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Table:
    figures = (Column(header, justify="right") for header in headers[1:])
    table = Table(Column(headers[0], overflow="fold"), *figures, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(_text, row))
    return table


def _text(value: object, style: str = "") -> Text:
    """A name from a mod is neither markup nor a terminal's control codes."""
    return Text("".join(char if char.isprintable() else "?" for char in str(value)), style)
