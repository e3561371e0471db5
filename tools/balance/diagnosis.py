"""Figures that have no target, and show what to tune. They are of games for two."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tools.balance.arena import Arena
from tools.balance.figures import Figure, head, mean, portion, ratio, row, share
from tools.balance.records import Record, Standing
from tools.balance.targets import Games, bought
from trench_ecs.sim.wording import percent

BAR = 20
"""The length of the longest bar."""


def diagnosis(arena: Arena, games: Games) -> Iterator[str]:
    yield from _units(arena.units, games)
    yield from _doctrines(arena.doctrines, games) if arena.doctrines else ()
    yield from _rounds(games)
    deeds = [deeds for one in games for deeds in one.deeds]
    uses = _total(one.skills + one.powers for one in deeds)
    skills = ", ".join(f"{id} {ratio(times, len(games))}" for id, times in uses.most_common())
    yield ""
    yield f"- The lead changes {mean(map(lead_changes, games))} times in a game."
    yield f"- HQ damage by cause: {_shares(_total(one.hq_damage for one in games))}."
    yield f"- Last blows by cause: {_shares(Counter(one.last_blow or 'none' for one in games))}."
    yield f"- The most stars on the field: {_shares(Counter(str(one.stars) for one in games))}."
    yield f"- Skills and powers in a game: {skills or 'none'}."


def lead_changes(game: Record) -> int:
    """How often another side is behind than was after an earlier round."""
    behind = [seat for turns in _whole_rounds(game).values() if (seat := _behind(turns[-1:])) is not None]
    return sum(earlier != later for earlier, later in pairwise(behind))


def keenest_wins(unit: str, games: Games) -> Figure:
    """The wins of the side that spent the larger share of its gold on the unit."""
    shares = ([deeds.gold[unit] / (deeds.gold.total() or 1) for deeds in one.deeds] for one in games)
    pairs = zip(games, shares, strict=True)
    return share(one.score(first < second) for one, (first, second) in pairs if first != second)


def _units(ids: Sequence[str], games: Games) -> Iterator[str]:
    deeds = [deeds for one in games for deeds in one.deeds]
    times, gold, damage, hq_damage, kills = (
        _total(getattr(one, name) for one in deeds)
        for name in ("bought", "gold", "damage", "hq_damage", "kills")
    )
    titles = "Bought a game", "In matches", "Gold", "Damage a gold", "Kills a 1,000 gold", "HQ damage"
    yield from head("Unit", *titles, "The keener side wins")
    for id in sorted({*ids, *damage}, key=lambda id: (-gold[id], id)):
        yield row(
            f"`{id}`",
            ratio(times[id], len(games)),
            percent(bought(id, games).figure.value),
            portion(gold[id], gold.total()),
            ratio(damage[id] + hq_damage[id], gold[id], 2),
            ratio(1000 * kills[id], gold[id]),
            portion(hq_damage[id], hq_damage.total()),
            keenest_wins(id, games),
        )


def _doctrines(ids: Sequence[str], games: Games) -> Iterator[str]:
    seats = [seat for one in games for seat in one.seats]
    yield from head("Doctrine", "Picks", "Of offers", "Wins")
    for id in ids:
        wins = share(seat.score for seat in seats if id in seat.deeds.adopted)
        yield row(f"`{id}`", wins.games, portion(wins.games, sum(id in s.deeds.offered for s in seats)), wins)


def _rounds(games: Games) -> Iterator[str]:
    endings, courses = Counter(one.rounds for one in games), [(one, _whole_rounds(one)) for one in games]
    titles = (
        "Army",
        "Unspent",
        "HQs level",
        "Behind is first",
        "Behind wins",
        "Over both turns",
        "Fewer flags wins",
    )
    yield from head("Round", "Games end", *titles)
    for round in range(1, max(endings) + 1):
        going = [(one, rounds[round]) for one, rounds in courses if round in rounds]
        ends = [(one, turns[-1]) for one, turns in going]
        behind = [(one, _behind([end])) for one, end in ends]
        yield row(
            round,
            f"{'#' * -(-BAR * endings[round] // max(endings.values()))} {endings[round] or ''}".strip(),
            mean((army for _, end in ends for army in end.army), 0),
            mean((turn.unspent for _, turns in going for turn in turns), 0),
            percent(share(end.hq[0] == end.hq[1] for _, end in ends).value),
            percent(share(seat == 0 for _, seat in behind if seat is not None).value),
            _wins(behind),
            _wins((one, _behind(turns)) for one, turns in going),
            _wins((one, _less(*end.flags)) for one, end in ends),
        )
    yield ""
    yield (
        "Behind is who has less HQ HP after the round, or else the cheaper army. The second player has just "
        'moved then, so "over both turns" takes the armies after either turn together.'
    )


def _whole_rounds(game: Record) -> dict[int, list[Standing]]:
    """The turns of each round that the game outlasted."""
    return {
        round: [turn for turn in game.standings if turn.round == round] for round in range(1, game.rounds)
    }


def _behind(turns: Sequence[Standing]) -> int | None:
    hq = _less(*turns[-1].hq)
    return _less(*(sum(turn.army[seat] for turn in turns) for seat in (0, 1))) if hq is None else hq


def _less(first: int, second: int) -> int | None:
    """The seat that has less."""
    return None if first == second else int(second < first)


def _wins(seats: Iterable[tuple[Record, int | None]]) -> str:
    return percent(share(seat in one.winners for one, seat in seats if seat is not None).value)


def _total(counters: Iterable[Counter[str]]) -> Counter[str]:
    return sum(counters, Counter[str]())


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{name}: {portion(n, counts.total())}" for name, n in counts.most_common()) or "none"
