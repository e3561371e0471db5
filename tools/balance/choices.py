"""The report on favouring and banning."""

from collections.abc import Iterator, Sequence

from tools.balance.arena import Arena
from tools.balance.figures import Check, head, row, share, worst
from tools.balance.records import Seat, Variant
from tools.balance.schedule import WAYS
from tools.balance.targets import Games, by_variant, variant
from trench_ecs.sim.stopping import FAIR
from trench_ecs.sim.wording import span

METHOD = (
    "Each side of a game favours or bans one unit and one doctrine, so a game counts for four variants. "
    "Each is measured against the field of variants, and not against plain `normal`. "
    "A game that plays on with outliers counts only for them."
)


def checks(arena: Arena, games: Games) -> list[Check]:
    seats = by_variant(games)
    return [variant(seats.get(one, ())) for pair in _pairs(arena) for one in pair]


def choices(arena: Arena, games: Games) -> Iterator[str]:
    seats, titles = by_variant(games), ("Wins if favoured", "Wins if banned", "Games", f"Target {span(FAIR)}")
    heads = {
        "units": head("Unit", *titles),
        "doctrines": head("Doctrine", *titles, "Favoured and offered", "Banned and offered", "Games"),
    }
    outliers = []
    yield from ("", METHOD)
    for pair in _pairs(arena):
        id, kind, groups = pair[0].id, pair[0].kind, [seats.get(one, []) for one in pair]
        yield from heads.pop(kind, ())
        verdict = worst(map(variant, groups))
        offered = [[seat for seat in group if id in seat.deeds.offered] for group in groups]
        yield row(f"`{id}`", *_cells(groups), verdict, *(_cells(offered) if kind == "doctrines" else ()))
        if verdict.startswith("missed"):
            outliers.append(id)
    if outliers:
        yield from ("", f"To play on with the outliers: `choices --only {','.join(outliers)}`")


def _pairs(arena: Arena) -> list[list[Variant]]:
    return [
        *([Variant(way, "units", id) for way in WAYS] for id in arena.units),
        *([Variant(way, "doctrines", id) for way in WAYS] for id in arena.doctrines),
    ]


def _cells(groups: Sequence[Sequence[Seat]]) -> list[object]:
    wins = [share(seat.score for seat in group) for group in groups]
    return [*wins, ", ".join(str(figure.games) for figure in wins)]
