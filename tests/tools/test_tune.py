from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from components import Mind
from tools import tune
from trench_ecs.ai.planner import Planner
from trench_ecs.mods.loading import load_catalog


def test_it_writes_a_mod_whose_weights_have_moved_towards_what_wins(tmp_path, monkeypatch):
    def caution(bot):
        return bot.mind.weights.caution if isinstance(bot, Planner) else 0

    monkeypatch.setattr(tune, "blue_score", lambda pairing: caution(pairing.red) - caution(pairing.blue))
    monkeypatch.setattr(tune, "local", lambda jobs: nullcontext((ThreadPoolExecutor(1), 1)))
    tune.main([str(tmp_path / "tuned.json"), "--generations", "3"])
    before, after = (load_catalog(mods).get(Mind, "hard") for mods in ([], [tmp_path / "tuned.json"]))
    assert after.weights.caution < before.weights.caution // 2


def test_a_game_scores_for_its_winner_in_either_seat():
    mind = load_catalog().get(Mind, "normal")
    strong, weak = tune.candidate(mind, [0] * len(tune.NAMES)), Planner(load_catalog().get(Mind, "easy"))
    assert tune.blue_score(tune.Pairing(strong, weak, "open", 1)) > 0
    assert tune.blue_score(tune.Pairing(weak, strong, "open", 1)) < 0
