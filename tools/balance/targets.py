"""The targets, and how the games of a log do against each."""

from collections.abc import Iterable, Sequence

from tools.balance.figures import Check, middle, share
from tools.balance.records import Record, Seat, Variant
from tools.balance.schedule import STRONG
from trench_ecs.sim.game import EARLY, NEAR
from trench_ecs.sim.stopping import FAIR
from trench_ecs.sim.wording import seat_name

Games = Sequence[Record]

SEAT_MARGIN = 0.1


def course(games: Games) -> list[Check]:
    behind = (one.behind in one.winners for one in games if one.behind is not None)
    return [
        Check("The first player wins", share(one.score(0) for one in games), 0.45, 0.55),
        Check("Median rounds", middle(one.rounds for one in games), 12, 18),
        Check("Decided by the round limit", share(one.at_limit for one in games), high=0.05),
        Check(
            f"The last blow on the HQ comes from within {NEAR} tiles",
            share(one.ended_near for one in games),
            0.8,
        ),
        Check(f"The side that is behind after round {EARLY} wins", share(behind), 0.25, 0.4),
        Check("Somebody fields a three-star unit", share(one.stars >= 3 for one in games), 0.2),
    ]


def commander(id: str, games: Games) -> Check:
    return Check(f"`{id}`", share(seat.score for seat in led_by(id, games)), 0.42, 0.58)


def bought(unit: str, games: Games) -> Check:
    return Check(f"`{unit}`", share(any(deeds.bought[unit] for deeds in one.deeds) for one in games), 0.1)


def seat_shares(games: Games) -> list[Check]:
    """Of games on one map. Of two sides only the first is given, as the other has the rest."""
    sides, even = games[0].sides, 1 / len(games[0].sides)
    return [
        Check(
            f"`{games[0].game.map}`: wins of {' and '.join(map(seat_name, side))}",
            share(one.score(side[0]) for one in games),
            round(even - SEAT_MARGIN, 4),
            round(even + SEAT_MARGIN, 4),
        )
        for side in (sides[:1] if len(sides) == 2 else sides)
    ]


def first_out(games: Games) -> Check:
    """Of games on one map. One in which nobody is out counts with its last round."""
    label = f"`{games[0].game.map}`: the first is out in round (median)"
    return Check(label, middle(one.first_out or one.rounds for one in games), 10)


def variant(seats: Iterable[Seat]) -> Check:
    return Check("", share(seat.score for seat in seats), *FAIR)


def partners(games: Games) -> list[Check]:
    """A draw is no win."""
    wins: dict[str, list[bool]] = {}
    for one in games:
        for seat, entrant in enumerate(one.game.entrants):
            if entrant.player != STRONG:
                wins.setdefault(entrant.player, []).append(seat in one.winners)
    return [Check(f"`{name}` against `{STRONG}`", share(wins[name]), high=0.25) for name in sorted(wins)]


def led_by(id: str, games: Games) -> list[Seat]:
    return [seat for one in games for seat in one.seats if seat.entrant.commander == id]


def by_map(games: Games) -> list[Games]:
    return [[one for one in games if one.game.map == id] for id in sorted({one.game.map for one in games})]


def by_variant(games: Games) -> dict[Variant, list[Seat]]:
    seats: dict[Variant, list[Seat]] = {}
    for seat in (seat for one in games for seat in one.seats):
        for one in seat.entrant.variants:
            if one.counts:
                seats.setdefault(one, []).append(seat)
    return seats
