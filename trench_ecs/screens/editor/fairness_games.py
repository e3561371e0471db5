"""Computer against computer on one map, in worker processes that nobody waits for."""

import os
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace

from components import Catalog, Map, Ruleset
from trench_ecs.ai.workers import Workers
from trench_ecs.content.problems import BadInput
from trench_ecs.sim.game import GameResult, play_game
from trench_ecs.sim.schedule import SimSetup, checked, games_of
from trench_ecs.sim.summary import Rate

GAMES = 40
ROUNDS = 60
PATIENCE = 60
MOST_WORKERS = 8


class Trial:
    def __init__(self, layout: Map, ruleset: Ruleset, catalog: Catalog) -> None:
        """Raises `BadInput` if the map cannot be played."""
        self._setup = checked(SimSetup(catalog, ruleset.id, layout, (), 0, 0, ROUNDS, PATIENCE))
        self._teams = len(
            {seat if side.team is None else -1 - side.team for seat, side in enumerate(layout.sides)}
        )
        self._workers: Workers | None = None
        self._waiting: list[Future[GameResult]] = []
        self.results: list[GameResult] = []
        self.failure: BadInput | BrokenExecutor | None = None

    @property
    def running(self) -> bool:
        return bool(self._waiting)

    @property
    def total(self) -> int:
        return len(self.results) + len(self._waiting)

    def play_more(self) -> None:
        """Start games that have not been played yet."""
        played = {result.game for result in self.results}
        games = [
            one for one in games_of(replace(self._setup, games=len(played) + GAMES)) if one not in played
        ]
        self.stop()
        # One core is left for the window.
        self._workers = workers = Workers(min(max(1, (os.cpu_count() or 1) - 1), MOST_WORKERS))
        self._waiting, self.failure = [workers.submit(play_game, self._setup, game) for game in games], None

    def poll(self) -> None:
        """Take the games that have ended. It never waits."""
        try:
            for future in [future for future in self._waiting if future.done()]:
                self.results.append(future.result())
                self._waiting.remove(future)
        except (BadInput, BrokenExecutor) as error:
            self.failure, self._waiting = error, []
        if not self._waiting:
            self.stop()

    def stop(self) -> None:
        if self._workers:
            self._workers.stop(wait=False)
        self._workers, self._waiting = None, []

    def rate(self, seat: int) -> Rate:
        """A draw is shared out."""
        return Rate.of([1 / self._teams if one.winner is None else one.won(seat) for one in self.results])

    def is_favoured(self, seat: int) -> bool:
        """Whether its whole interval lies above an even share."""
        return self.rate(seat).interval[0] > 1 / self._teams
