"""A mechanic is one feature: without its line, files, JSON and exports, the game still plays."""

import ast
import re
import shutil

import orjson
import pytest

from tests.features.copies import copied, python
from trench_ecs.content.reading import read_json

IDS = {"overwatch": (), "barrage": ("barrage", "incoming_shell"), "merging": ()}
KEYS = {"overwatch": "overwatch", "barrage": None, "merging": "merge"}
PLAY = """
import sys
from systems.feature import REGISTRY
from tests.driver import Driver, QuickThinker
from trench_ecs import Match
from trench_ecs.gym import env

assert sys.argv[1] not in REGISTRY.features and not any(sys.argv[1] in name for name in sys.modules)
with Driver() as user:
    user.game.thinker = QuickThinker()
    user.game.change_settings(speed="instant")
    user.start(["normal", "normal"], ruleset="frontline", gold=[900, 900])
    while user.view.turn.round < 7 and not user.view.outcome:
        user.frame(1)
    user.match.save("played.trench")
    assert Match.load("played.trench").hash() == user.match.hash()
    assert any(player["score"] for player in user.match.state()["players"])
    user.press("escape")
    user.click("manual")
game = env(ruleset="frontline")
game.reset(seed=1)
assert game.last()[0]["action_mask"].any()
"""


def without_key(data, key):
    if not isinstance(data, dict):
        return data
    return {name: without_key(value, key) for name, value in data.items() if name != key}


def remove(folder, feature):
    records = folder / "components" / f"{feature}.py"
    names = [one.name for one in ast.parse(records.read_text("utf-8")).body if isinstance(one, ast.ClassDef)]
    names += re.findall(r"class (\w+System)", (folder / "systems" / feature / "system.py").read_text("utf-8"))
    records.unlink()
    shutil.rmtree(folder / "systems" / feature)
    for file in ("components/__init__.py", "systems/__init__.py", "systems/features.py"):
        text = re.sub(
            rf"from \w+\.{feature}\b.* import (\([^)]*\)|.*)", "", (folder / file).read_text("utf-8")
        )
        (folder / file).write_text(re.sub(rf'.*(= |")({"|".join([feature, *names])})\b.*', "", text), "utf-8")
    for file in (folder / "prefabs").rglob("*.json"):
        data = read_json(file)
        entries = [
            one for one in (data if isinstance(data, list) else [data]) if one.get("id") not in IDS[feature]
        ]
        is_rules = file.parent.name == "rulesets"
        entries = [
            without_key(one, KEYS[feature]) if is_rules or one.get("kind") == "mission" else one
            for one in entries
        ]
        file.write_bytes(orjson.dumps(entries if isinstance(data, list) else entries[0]))


@pytest.mark.parametrize("feature", IDS)
def test_the_game_plays_without_a_feature(tmp_path, feature):
    remove(folder := copied(tmp_path / "game"), feature)
    python(folder, "-c", PLAY, feature)
