"""`--decide`: the sequential test, and which games count."""

from random import Random

import pytest

from tests.sim.test_summary import a_setup
from trench_ecs.sim.game import GameResult
from trench_ecs.sim.schedule import games_of
from trench_ecs.sim.sequential import ERROR, Question, decide
from trench_ecs.sim.summary import summarise

HALF = Question(0.5, 0.1)


class Coin:
    """Endless scores, with a win rate for each seat in turn."""

    def __init__(self, seed, *rates):
        self.dice, self.rates = Random(seed), rates

    def __iter__(self):
        while True:
            yield from (self.dice.random() < rate for rate in self.rates)


@pytest.mark.parametrize(
    ("question", "rates", "wrong"),
    [
        (HALF, [0.4], True),
        (HALF, [0.6], False),
        (HALF, [0.3, 0.5], True),
        (Question(0.8, 0.05), [0.75], True),
        (Question(0.8, 0.05), [0.85], False),
    ],
)
def test_at_the_edge_of_the_margin_it_errs_nearly_as_often_as_it_may(question, rates, wrong):
    coin = Coin(1, *rates)
    errors = sum(decide(question, coin, len(rates)).above == wrong for _ in range(1500))
    assert ERROR / 10 < errors / 1500 <= ERROR


def test_a_clear_case_takes_few_games_and_an_even_one_stays_open():
    assert (decide(HALF, [1] * 99).above, decide(HALF, [1] * 99).games) == (True, 8)
    assert (decide(HALF, [0] * 99, seats=3).above, decide(HALF, [0] * 99, seats=3).games) == (False, 9)
    assert decide(HALF, [1, 0] * 50).above is None


def won_by_the_first(setup):
    return [GameResult(game, game.entrants.index(0)) for game in games_of(setup)]


def test_games_after_the_answer_or_after_a_missing_one_do_not_count():
    setup = a_setup(games=30, both_seats=True, question=HALF)
    results = won_by_the_first(setup)
    summary = summarise(setup, results[:8])
    assert (summary.games, summary.decision.above, summary.interrupted) == (8, True, False)
    assert summarise(setup, results[::-1]) == summary
    cut = summarise(setup, results[:3] + results[4:])
    assert (cut.games, cut.decision.above, cut.interrupted) == (3, None, True)


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [("1", "too strong"), ("0", "too weak"), ("01", "balanced"), ("11010", "unclear")],
)
def test_a_trial_stops_at_its_verdict(wins, verdict):
    setup, results = a_setup(games=60, trials=("gunner",), question=HALF), []
    for game in (game for game in games_of(setup) if game.trial):
        results.append(
            GameResult(game, game.holder if int(wins[game.number % len(wins)]) else 1 - game.holder)
        )
        results[-1].bought["gunner", game.holder] = 1
    trial = summarise(setup, results).trials["gunner"]
    assert (trial.verdict, trial.overall.games == 60) == (verdict, verdict == "unclear")
