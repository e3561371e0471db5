"""Test-play, and the fairness simulation."""

import time
from concurrent.futures import BrokenExecutor

import pytest

from components import Ruleset
from tests.editor.standins import IdleWorkers
from trench_ecs.mods.loading import load_catalog
from trench_ecs.save_folder import list_saves
from trench_ecs.screens.editor import fairness_games, storage
from trench_ecs.screens.editor.model.draft import layout_of
from trench_ecs.screens.editor.model.painting import Ink, painted
from trench_ecs.screens.editor.model.shaping import blank
from trench_ecs.screens.editor.model.stock import stock_of


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(fairness_games, "Workers", idle := IdleWorkers())
    return idle


def test_a_test_is_played_on_the_unsaved_map_and_comes_back_to_it(user):
    user.click("Water")
    user.click_tile((5, 5))
    user.press("space")
    assert (user.view.board.terrain[5][5], user.screen.source.players) == ("water", ("human", "normal"))
    assert storage.recovery_path().exists()
    user.press("1", "escape")
    user.click("restart")
    user.click("yes")
    user.game.resize(1600, 900)
    user.press("escape")
    user.click("editor")
    assert (user.top, user.screen.work.unsaved, list_saves()) == ("Editor", True, [])
    user.click_tile((21, 11))
    user.press("z", "z")
    assert not user.screen.work.unsaved
    assert len(user.screen.work.history.future) == 2


def test_fairness_shows_progress_an_interval_and_a_verdict(user, workers):
    user.click("fairness")
    workers.finish(0, 1)
    user.frame()
    assert user.sees("Games: 2 of 40") and user.sees("too few games")
    workers.finish(*[0] * 17, None)
    user.frame()
    assert user.sees("92 %  (73–98 %)") and user.sees("The map favours Blue")
    workers.finish(*[1] * 20)
    user.frame()
    assert user.sees("No side is clearly ahead")
    assert workers.stopped


def test_stopping_keeps_the_results_and_more_games_are_new_ones(user, workers):
    user.click("fairness")
    workers.finish(0, 1)
    user.frame()
    user.click("stop")
    assert workers.stopped and user.sees("Games: 2 of 2")
    user.click("more")
    assert [game.number for game, _ in workers.games] == list(range(2, 42))


@pytest.mark.parametrize("end", [lambda user: user.press("escape"), lambda user: user.game.quit()])
def test_the_workers_stop_when_nobody_is_looking(user, workers, end):
    user.click("fairness")
    assert not workers.stopped
    end(user)
    assert workers.stopped


def test_a_worker_that_dies_is_reported(user, workers):
    user.click("fairness")
    workers.games[0][1].set_exception(BrokenExecutor())
    user.frame()
    assert workers.stopped and user.sees("ended unexpectedly")


def test_real_workers_find_that_a_tank_at_the_gate_wins(monkeypatch):
    monkeypatch.setattr(fairness_games, "GAMES", 1)
    catalog = load_catalog()
    stock, army = stock_of(catalog), [(2, y) for y in range(6)]
    draft = painted(blank(stock, (8, 6), 2), stock, Ink("unit", unit="tank"), 1, army)
    games = fairness_games.Trial(layout_of(draft, "draft"), catalog.get(Ruleset, "frontline"), catalog)
    games.play_more()
    deadline = time.monotonic() + 300
    try:
        while games.running and time.monotonic() < deadline:
            time.sleep(0.05)
            games.poll()
    finally:
        games.stop()
    assert [games.rate(seat).rate for seat in (0, 1)] == [0, 1]
