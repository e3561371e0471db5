"""`trench_ecs.computer` and `trench_ecs.play_turn`."""

import subprocess
import sys

import pytest

from tests.ai.positions import turn, write_mod
from trench_ecs import BadInput, Match, computer, play_turn


def test_a_built_in_player_plays_as_it_does_in_sim():
    one, other = Match.new(seed=1), Match.new(seed=1)
    assert play_turn(one, computer("normal"), 5) == turn("normal", other, seed=5)
    assert one.state()["player"] == 1


def test_a_mind_comes_from_a_mod(tmp_path):
    mod = write_mod(tmp_path, {"kind": "mind", "id": "bold", "extends": "easy", "weights": {"caution": 1}})
    assert computer("bold", [mod]).mind.weights.caution == 1


class Broken:
    def play(self, view, seed):
        return 1 / 0


def test_mistakes_are_named():
    with pytest.raises(BadInput, match=r'unknown player "hrad".*hard'):
        computer("hrad")
    with pytest.raises(BadInput, match="expected a bot"):
        play_turn(Match.new("classic"), "hard")
    with pytest.raises(BadInput, match=r"Broken.*ZeroDivisionError.*test_public.py, line"):
        play_turn(Match.new("classic"), Broken())


def test_importing_the_game_imports_no_player():
    code = "import sys, trench_ecs; sys.exit('trench_ecs.ai.planner' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
