"""From results to figures. `Summary` is also what `sim --json` prints."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, median

from components import Prefab, Recruit
from trench_ecs.sim.game import ARMS, GameResult
from trench_ecs.sim.schedule import SimSetup, field_of, units_on_sale
from trench_ecs.sim.sequential import Decision
from trench_ecs.sim.stopping import FAIR as FAIR
from trench_ecs.sim.stopping import Progress

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Rate:
    """A share of games, with its 95 % Wilson interval."""

    wins: float
    games: int
    rate: float | None
    interval: tuple[float, float]

    @classmethod
    def of(cls, outcomes: Sequence[float]) -> "Rate":
        wins, games = sum(outcomes), len(outcomes)
        if not games:
            return cls(0, 0, None, (0, 1))
        centre = (wins + Z * Z / 2) / (games + Z * Z)
        spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
        return cls(
            wins, games, round(wins / games, 4), (round(abs(centre - spread), 4), round(centre + spread, 4))
        )


@dataclass(frozen=True)
class PlayerFigures:
    name: str
    overall: Rate
    by_seat: list[Rate]
    commander: str | None = None
    """The id of its commander, where commanders take part."""


@dataclass(frozen=True)
class UnitFigures:
    name: str
    cost: int
    bought: int
    win_rate: float | None
    """How often the side that relied on it most won."""
    interval: tuple[float, float]
    damage_per_gold: float | None


@dataclass(frozen=True)
class Trial:
    """How the one side that could buy a unit fared. A draw counts as half a win."""

    name: str
    player: str
    verdict: str
    bought: int
    draws: int
    overall: Rate
    by_seat: list[Rate]
    decisions: Sequence[Decision] = ()
    """With `--decide`: whether it wins more than each end of the fair range."""


@dataclass(frozen=True)
class Course:
    """How the games went."""

    at_limit: Rate
    """Games that the ruleset's round limit decided."""
    stormed: Rate
    """Games in which a unit's shot or skill struck the last blow on an HQ."""
    comebacks: Rate
    """Games won by the side that was behind early on, of those in which one was."""
    flag_share: float | None
    """The share of all HQ damage that flags did."""
    trenches: float | None
    """In an average game, as are the next two."""
    merges: float | None
    skills: float | None
    near_blow: Rate
    """Games in which a unit within three tiles struck the last blow on an HQ."""
    three_stars: Rate
    """Games in which a unit with three stars or more stood on the field."""
    first_out: float | None
    """With three or more players: the median round of the first defeat, or else of the game's end."""


@dataclass(frozen=True)
class Run:
    """What was played."""

    version: int
    ruleset: str
    map: str
    seed: int
    round_cap: int
    fog: bool
    interrupted: bool
    games: int


@dataclass(frozen=True)
class Summary(Run):
    wins: list[int]
    draws: int
    seats: list[Rate]
    players: list[PlayerFigures]
    median_rounds: float | None
    lengths: list[tuple[int, int]]
    """Rounds, and how many games lasted that many."""
    course: Course
    units: dict[str, UnitFigures]
    trials: dict[str, Trial]
    mission: str | None = None
    decision: Decision | None = None
    """With `--decide`: about the first player's wins. All intervals are then only approximate."""
    commanders: dict[str, Rate] = field(default_factory=dict)
    """Where they were drawn for each game: the wins of each."""


def run_of(setup: SimSetup, interrupted: bool, games: int) -> Run:
    ruleset, layout = field_of(setup)
    return Run(1, ruleset.id, layout.id, setup.seed, setup.rounds, setup.fog, interrupted, games)


def summarise(setup: SimSetup, finished: Sequence[GameResult]) -> Summary:
    """The figures. They do not depend on the order of the results."""
    progress = Progress(setup, finished)
    results = progress.counted(None)
    seats = range(len(setup.players))
    return Summary(
        **vars(run_of(setup, not progress.is_done, len(results))),
        wins=[sum(result.won(seat) for result in results) for seat in seats],
        draws=sum(result.winner is None for result in results),
        seats=[Rate.of([result.won(seat) for result in results]) for seat in seats],
        players=[_player(setup, entrant, results) for entrant in seats],
        median_rounds=median(result.rounds for result in results) if results else None,
        lengths=sorted(Counter(result.rounds for result in results).items()),
        course=_course(results),
        units={id: _unit(setup.catalog.get(Prefab, id), results) for id in units_on_sale(setup)},
        trials={id: _trial(setup, id, progress.counted(id), progress.decisions(id)) for id in setup.trials},
        mission=setup.mission.id if setup.mission else None,
        decision=next(iter(progress.decisions(None)), None),
        commanders={id: _commander(id, results) for id in setup.drawn},
    )


def _course(results: list[GameResult]) -> Course:
    def mean(deed: str) -> float | None:
        return round(sum(result.deeds[deed] for result in results) / len(results), 1) if results else None

    outs = [result.first_out or result.rounds for result in results if len(result.game.entrants) > 2]
    harm = sum((result.hq_damage for result in results), Counter[str]())
    return Course(
        at_limit=Rate.of([result.at_limit for result in results]),
        stormed=Rate.of([result.last_blow in ARMS for result in results]),
        comebacks=Rate.of([result.won(result.behind) for result in results if result.behind is not None]),
        flag_share=round(harm["flags"] / harm.total(), 4) if harm.total() else None,
        trenches=mean("dug"),
        merges=mean("merged"),
        skills=mean("skill_used"),
        near_blow=Rate.of([result.ended_near for result in results]),
        three_stars=Rate.of([result.stars >= 3 for result in results]),
        first_out=median(outs) if outs else None,
    )


def _commander(id: str, results: list[GameResult]) -> Rate:
    return Rate.of(
        [one.won(seat) for one in results for seat, leader in enumerate(one.game.commanders) if leader == id]
    )


def _player(setup: SimSetup, entrant: int, results: list[GameResult]) -> PlayerFigures:
    by_seat = [
        [result.won(seat) for result in results if result.game.entrants[seat] == entrant]
        for seat in range(len(setup.players))
    ]
    overall = Rate.of([won for outcomes in by_seat for won in outcomes])
    commander = setup.commanders[entrant] if setup.commanders else None
    return PlayerFigures(setup.players[entrant], overall, list(map(Rate.of, by_seat)), commander)


def _unit(unit: Prefab, results: list[GameResult]) -> UnitFigures:
    won = Rate.of([result.won(seat) for result in results for seat in _keenest(result, unit.id)])
    spent, dealt = sum(r.spent[unit.id] for r in results), sum(r.dealt[unit.id] for r in results)
    return UnitFigures(
        name=unit.name or unit.id,
        cost=unit[Recruit].cost,
        bought=sum(
            result.bought[unit.id, seat] for result in results for seat in range(len(result.game.entrants))
        ),
        win_rate=won.rate,
        interval=won.interval,
        damage_per_gold=round(dealt / spent, 2) if spent else None,
    )


def _keenest(result: GameResult, unit: str) -> list[int]:
    """The seats for which this unit was the largest share of all that they bought."""
    shares = {
        seat: count / sum(any_count for (_, buyer), any_count in result.bought.items() if buyer == seat)
        for (id, seat), count in result.bought.items()
        if id == unit
    }
    return [seat for seat in shares if shares[seat] == max(shares.values())]


def _trial(setup: SimSetup, unit: str, results: list[GameResult], decisions: list[Decision]) -> Trial:
    def rate(among: list[GameResult]) -> Rate:
        return Rate.of([result.score(result.game.holder) for result in among])

    overall, bought = rate(results), sum(result.bought[unit, result.game.holder] for result in results)
    return Trial(
        name=setup.catalog.get(Prefab, unit).name or unit,
        player=setup.players[0],
        verdict=_verdict(overall, bought, decisions),
        bought=bought,
        draws=sum(result.winner is None for result in results),
        overall=overall,
        by_seat=[rate([r for r in results if r.game.holder == seat]) for seat in range(len(setup.players))],
        decisions=decisions,
    )


def _verdict(rate: Rate, bought: int, decisions: list[Decision]) -> str:
    low, high = rate.interval
    if rate.rate is None:
        return "not played"
    if not bought:
        return "never bought"
    if decisions:
        return _decided(*decisions)
    if low > 0.5 and rate.rate > FAIR[1]:
        return "too strong"
    if high < 0.5 and rate.rate < FAIR[0]:
        return "too weak"
    return "balanced" if FAIR[0] <= low and high <= FAIR[1] else "unclear"


def _decided(lower: Decision, upper: Decision) -> str:
    answers: dict[tuple[bool | None, bool | None], str] = {
        (True, True): "too strong",
        (True, False): "balanced",
        (False, False): "too weak",
    }
    return answers.get((lower.above, upper.above), "unclear")
