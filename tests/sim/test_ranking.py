"""`--rank`: the round robin and its ratings."""

from collections import Counter
from itertools import combinations
from math import sqrt
from random import Random

import pytest

from tests.sim.test_summary import a_setup
from trench_ecs.sim.game import GameResult
from trench_ecs.sim.ranking import ranking_of
from trench_ecs.sim.ratings import ELO, ratings
from trench_ecs.sim.report import ranking_report
from trench_ecs.sim.schedule import games_of
from trench_ecs.sim.summary import Z


def test_odds_of_ten_to_one_are_400_points():
    (better, error), (worse, _) = ratings(2, {(0, 1): [1] * 10_000 + [0] * 1000})
    assert (better, worse) == pytest.approx((200, -200), abs=0.1)
    assert error == pytest.approx(ELO * sqrt(1 / 10_000 + 1 / 1000) / 2, rel=0.01)


def test_the_intervals_hold_the_true_ratings_nineteen_times_in_twenty():
    dice, truth, held = Random(1), (200, 50, -50, -200), []
    for _ in range(200):
        scores = {
            (a, b): [dice.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for _ in range(20)]
            for a, b in combinations(range(4), 2)
        }
        held += [abs(found - truth[n]) < Z * error for n, (found, error) in enumerate(ratings(4, scores))]
    assert 0.93 < sum(held) / len(held) < 0.98


def test_each_pair_plays_both_seats_and_a_clean_sweep_is_ranked():
    setup = a_setup(players=("weak", "<b>", "fair"), ranked=True)
    games = list(games_of(setup))
    assert (len(games), set(Counter(game.entrants for game in games).values())) == (setup.total, {2})
    results = [GameResult(game, game.entrants.index(1) if 1 in game.entrants else None) for game in games]
    ranking = ranking_of(setup, results)
    assert [(one.name, one.score.rate) for one in ranking.ranking] == [
        ("<b>", 1),
        ("weak", 0.25),
        ("fair", 0.25),
    ]
    assert [(one.wins, one.draws) for one in ranking.pairings] == [((4, 0), 0), ((4, 0), 0), ((0, 0), 4)]
    assert ranking_of(setup, results[::-1]) == ranking
    assert "1. &lt;b&gt;" in ranking_report(ranking)
    assert "0 games in all" in ranking_report(ranking_of(setup, []))
