"""The report on commanders: who wins, whom each fears, and how they differ."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tools.balance.figures import COLUMNS, head, mean, portion, ratio, row, share
from tools.balance.records import Seat
from tools.balance.targets import Games, commander, led_by

PAIRINGS = 6
"""How many of the most lopsided are shown."""


def commanders(ids: Sequence[str], games: Games) -> Iterator[str]:
    yield from head("Against the field", *COLUMNS)
    yield from (str(commander(id, games)) for id in ids)
    yield from _pairings(games)
    led = {id: led_by(id, games) for id in ids}
    yield from _styles(led)
    yield from _purchases(led)


def _pairings(games: Games) -> Iterator[str]:
    scores: dict[tuple[str, str], list[float]] = {}
    for one in games:
        first, second = (entrant.commander or "" for entrant in one.game.entrants)
        scores.setdefault((first, second), []).append(one.score(0))
        scores.setdefault((second, first), []).append(one.score(1))
    figures = {pair: share(scores[pair]) for pair in sorted(scores)}
    # By the interval's upper end, so that one lost game does not head the list.
    losing = sorted(
        (pair for pair in figures if (figures[pair].value or 0) < 0.5),
        key=lambda pair: figures[pair].interval[1],
    )
    yield from head("The worst pairings", "Wins", "Games")
    for pair in losing[:PAIRINGS]:
        yield row(f"`{pair[0]}` against `{pair[1]}`", figures[pair], figures[pair].games)


def _styles(led: dict[str, list[Seat]]) -> Iterator[str]:
    titles = "Spends most on", "Fights at", "Range", "Attacks", "Trenches", "Merges", "Powers"
    yield from head("In a game", *titles)
    for id, seats in led.items():
        deeds, gold = [seat.deeds for seat in seats], _gold(seats)
        attacks = sum(one.attacks for one in deeds)
        yield row(
            f"`{id}`",
            ", ".join(f"{unit} {portion(spent, gold.total())}" for unit, spent in gold.most_common(3)),
            ratio(sum(one.depths for one in deeds), attacks, 0),
            ratio(sum(one.ranges for one in deeds), attacks),
            ratio(attacks, len(deeds), 0),
            mean(one.trenches for one in deeds),
            mean(one.merges for one in deeds),
            mean(one.powers.total() for one in deeds),
        )
    yield ""
    yield '"Fights at" is the mean place that its units attack from: 0 at its own HQ, 100 at the other.'


def _purchases(led: dict[str, list[Seat]]) -> Iterator[str]:
    purses = [_gold(seats) for seats in led.values()]
    yield from head("Share of gold", *(id.removeprefix("commander_") for id in led))
    for unit, _ in sum(purses, Counter[str]()).most_common():
        yield row(f"`{unit}`", *(portion(gold[unit], gold.total()) for gold in purses))


def _gold(seats: Sequence[Seat]) -> Counter[str]:
    return sum((seat.deeds.gold for seat in seats), Counter[str]())
