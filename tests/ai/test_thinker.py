import subprocess
import sys

import pytest

from tests.ai.positions import position, unit
from trench_ecs import BadInput, Match
from trench_ecs.ai.thinker import Thinker, think
from trench_ecs.mods.loading import load_catalog

BOTS = """
import os, pathlib

class Stuck:
    def play(self, view, seed):
        while True: pass

class Dies:
    def play(self, view, seed):
        os._exit(1)

class DiesOnce:
    def play(self, view, seed):
        if not pathlib.Path("died").exists():
            pathlib.Path("died").touch()
            os._exit(1)
        return [{"do": "end_turn"}]

class Raises:
    def play(self, view, seed):
        return 1 / 0

class Gambler:
    def play(self, view, seed):
        return [{"do": "reroll"}, {"do": "buy", "offer": 0}]
"""


@pytest.fixture
def thinker(tmp_path, monkeypatch):
    (tmp_path / "odd_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    thinker = Thinker()
    yield thinker
    thinker.close()


def answer_of(thinker, name, view=None):
    thinker.ask(name, view or Match.new("classic").view(0), load_catalog(), 0)
    thinker.wait()
    return thinker.answer()


def test_the_worker_chooses_what_this_process_would(thinker):
    view = position(unit("gunner", 0, 3, 5), unit("gunner", 1, 12, 5)).view(0)
    assert answer_of(thinker, "hard", view) == think("hard", view, load_catalog(), 0)
    assert thinker.answer() is None


def test_a_new_question_replaces_one_that_is_stuck(thinker):
    thinker.ask("odd_bots:Stuck", Match.new("classic").view(0), load_catalog(), 0)
    assert thinker.answer() is None
    assert [command.do for command in answer_of(thinker, "odd_bots:Gambler")] == ["reroll"]


def test_a_dead_worker_is_replaced_and_a_failing_bot_is_reported(thinker):
    assert answer_of(thinker, "odd_bots:DiesOnce")[0].do == "end_turn"
    with pytest.raises(BadInput, match="ZeroDivisionError"):
        answer_of(thinker, "odd_bots:Raises")
    with pytest.raises(BadInput, match="stopped without an answer"):
        answer_of(thinker, "odd_bots:Dies")
    assert answer_of(thinker, "easy")[0].do == "buy"


def test_the_worker_ends_when_the_game_is_killed(thinker):
    script = (
        "from trench_ecs import Match; from trench_ecs.ai.thinker import Thinker;"
        "from trench_ecs.mods.loading import load_catalog;"
        "t, question = Thinker(), (Match.new().view(0), load_catalog(), 0);"
        "t.ask('easy', *question); t.wait(); t.ask('odd_bots:Stuck', *question); print(flush=True); t.wait()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as game:
        assert game.stdout.readline()
        game.kill()
        # The worker holds the pipes too, so they close only once it has gone.
        game.communicate(timeout=30)


def test_workers_stop_while_a_large_job_waits_in_their_pipe():
    program = (
        "import time; from trench_ecs.ai.workers import Workers; w = Workers(1); w.submit(int).result();"
        "w.submit(time.sleep, 600); w.submit(len, bytes(2**22)); time.sleep(0.2); w.stop(wait=True)"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60, check=False).returncode == 0
