import json
import re
from pathlib import Path

from tests.ai.positions import modded, play, turn
from trench_ecs import Match

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
BOT, GAME, LEARNING = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def test_the_manuals_bot_is_short_and_beats_random(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(BOT, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert len(BOT.splitlines()) <= 20
    assert play(["random", "mybot:Brawler"], Match.new("classic", seed=1), 30) == 1


def test_the_manuals_mind_plays(tmp_path):
    catalog = modded(tmp_path, json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]))
    match = Match.new("classic")
    turn("bold", match, catalog)
    assert len(match.state()["units"]) >= 4


def test_the_manuals_learning_loop_ends():
    names = {}
    exec(LEARNING, names)
    assert names["truncated"]


def test_the_manuals_game_is_played_to_its_end():
    names = {}
    exec(GAME, names)
    assert names["match"].state()["winner"] == 0
