"""The frozen samples of mod format 2 and scenario version 2, and the save that they give."""

from pathlib import Path

from tests.content.making import SAMPLES, play, reported
from trench_ecs import Match
from trench_ecs.content.reading import read_json
from trench_ecs.engine.verifying import verify

MOD = SAMPLES / "format_2"
SCENARIO = Path(__file__).parents[1] / "cli" / "samples" / "scenario_2.json"
SAVE = Path(__file__).with_name("abilities") / "samples" / "format_1.trench"
HASH = "4230e8b91fc33c806b0b02e6b3497c16"


def test_the_mod_is_clean_and_the_scenario_ends_in_its_frozen_state():
    assert reported(MOD) == []
    assert Match.from_scenario(read_json(SCENARIO), [MOD]).hash() == HASH


def test_the_save_opens_without_its_mod_replays_and_plays_on():
    match = Match.load(SAVE)
    verify(match)
    state = match.state()
    units = {(unit["prefab"], unit["player"]): unit for unit in state["units"]}
    assert match.hash() == HASH
    assert [player["commander"] for player in state["players"]] == ["zealot", "carter"]
    assert (state["players"][0]["counters"], units["fencer", 1]["counters"]) == ({"zeal": 10}, {"ammo": 1})
    assert units["wagon", 0]["passengers"] == ["rifleman"]
    assert state["buildings"] == [{"prefab": "mill", "at": [6, 2], "player": 0}]
    assert units["stalker", 0]["hidden"]
    assert "stalker" not in [unit["prefab"] for unit in match.state(1)["units"]]
    assert len(play(match, 40)) == 40
