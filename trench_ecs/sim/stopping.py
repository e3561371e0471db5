"""Which games count in a run that stops once it has its answers. Their order of finishing does not matter."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, takewhile

from trench_ecs.sim.game import GameResult
from trench_ecs.sim.schedule import SimSetup
from trench_ecs.sim.sequential import Decision, decide

FAIR = 0.4, 0.6
"""A unit is in balance if the side that has it wins a share in this range."""


class Progress:
    """The results so far of each series of games: a unit's trial, or `None` for the players' own games."""

    def __init__(self, setup: SimSetup, finished: Iterable[GameResult] = ()) -> None:
        self._setup = setup
        self._series: dict[str | None, list[GameResult]] = {unit: [] for unit in (None, *setup.trials)}
        for result in finished:
            self.add(result)

    def add(self, result: GameResult) -> None:
        self._series[result.game.trial].append(result)

    def decisions(self, trial: str | None) -> list[Decision]:
        """One for the first player; for a unit, one for each end of `FAIR`. None without a question."""
        if not (question := self._setup.question):
            return []
        seats, results = len(self._setup.players), self._in_order(trial)
        if trial is None:
            wins = [result.won(result.game.entrants.index(0)) for result in results]
            return [decide(question, wins, seats if self._setup.both_seats else 1)]
        scores = [result.score(result.game.holder) for result in results]
        return [decide(replace(question, limit=limit), scores, seats) for limit in FAIR]

    def counted(self, trial: str | None) -> list[GameResult]:
        """Games that were under way when the answer came do not count."""
        if decisions := self.decisions(trial):
            return self._in_order(trial)[: max(decision.games for decision in decisions)]
        return self._series[trial]

    def is_open(self, trial: str | None) -> bool:
        """Whether the series needs more games."""
        decisions = self.decisions(trial)
        decided = decisions and all(decision.above is not None for decision in decisions)
        return not decided and len(self._series[trial]) < self._setup.games

    @property
    def is_done(self) -> bool:
        return not any(map(self.is_open, self._series))

    def _in_order(self, trial: str | None) -> list[GameResult]:
        """Up to the first that is missing: short games finish first, and must not count for more."""
        series = {result.game.number: result for result in self._series[trial]}
        return [series[number] for number in takewhile(series.__contains__, count())]
