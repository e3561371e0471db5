"""From the results of a round robin to a ranking. `Ranking` is also what `sim --rank --json` prints."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from trench_ecs.sim.game import GameResult
from trench_ecs.sim.ratings import ratings
from trench_ecs.sim.schedule import SimSetup
from trench_ecs.sim.summary import Rate, Run, Z, run_of


@dataclass(frozen=True)
class Standing:
    name: str
    rating: int
    """In Elo points over the average of all."""
    interval: tuple[int, int]
    score: Rate
    """A draw counts as half a win."""


@dataclass(frozen=True)
class Pairing:
    players: tuple[str, str]
    """The better rated comes first."""
    wins: tuple[int, int]
    draws: int
    score: Rate
    """The first player's."""


@dataclass(frozen=True)
class Ranking(Run):
    ranking: list[Standing]
    """The best comes first."""
    pairings: list[Pairing]


def ranking_of(setup: SimSetup, finished: Sequence[GameResult]) -> Ranking:
    """The figures. They do not depend on the order of the results."""
    names = setup.players
    everyone = range(len(names))
    scores: dict[tuple[int, int], list[float]] = {(a, b): [] for a in everyone for b in everyone}
    for result in finished:
        blue, red = result.game.entrants
        scores[blue, red].append(result.score(0))
        scores[red, blue].append(result.score(1))
    rated = [(round(rating), round(Z * error)) for rating, error in ratings(len(names), scores)]
    order = sorted(everyone, key=lambda player: -rated[player][0])

    def standing(player: int) -> Standing:
        rating, spread = rated[player]
        score = Rate.of([score for other in everyone for score in scores[player, other]])
        return Standing(names[player], rating, (rating - spread, rating + spread), score)

    def pairing(a: int, b: int) -> Pairing:
        own = scores[a, b]
        return Pairing((names[a], names[b]), (own.count(1), own.count(0)), own.count(0.5), Rate.of(own))

    return Ranking(
        **vars(run_of(setup, len(finished) < setup.total, len(finished))),
        ranking=list(map(standing, order)),
        pairings=[pairing(a, b) for a, b in combinations(order, 2)],
    )
