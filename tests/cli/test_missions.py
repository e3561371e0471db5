import json
from pathlib import Path

import pytest

from tests.content.making import write
from tests.driver import Driver, unit
from trench_ecs.window import launch

AMBUSH = "--mod", Path(__file__).parents[2] / "examples" / "cookbook" / "map_event"
QUICK = "--games", 2, "--jobs", 1, "--json"


def test_play_goes_straight_to_a_mission(trench_ecs, monkeypatch):
    starts = []
    monkeypatch.setattr(launch, "play", lambda start, mods, size: starts.append((start, mods)))
    assert trench_ecs("play", *AMBUSH, "--mission", "ambush")[0] == 0
    [(start, mods)] = starts
    with Driver(mods=mods) as user:
        start(user.game)
        user.frame()
        assert user.top == "MissionBattle"
        assert user.sees("Enter the ruins")
        assert user.sees("Red · Easy")


def test_sim_plays_a_missions_script(trench_ecs):
    status, out, _ = trench_ecs("sim", *AMBUSH, "--mission", "ambush", *QUICK)
    summary = json.loads(out)
    assert (status, summary["mission"], summary["games"], summary["draws"]) == (0, "ambush", 2, 0)
    assert [player["name"] for player in summary["players"]] == ["normal", "easy"]
    assert summary["median_rounds"] > 1


def test_sim_heeds_objectives_and_a_passive_seat(trench_ecs, tmp_path):
    mission = {
        "kind": "mission",
        "scenario": {"ruleset": "classic", "units": [unit("gunner", 0, [5, 4])]},
        "objectives": [{"text": "March", "when": {"event": "moved", "player": 0}, "times": 2}],
        "rules": {"shop": None},
    }
    mod = write(tmp_path / "mod", {"march.json": mission})
    _, out, _ = trench_ecs("sim", "--mod", mod, "--mission", "march", "--players", "rush,passive", *QUICK)
    assert (json.loads(out)["wins"], json.loads(out)["median_rounds"]) == ([2, 0], 2)


@pytest.mark.parametrize("command", ["play", "sim"])
def test_a_misspelt_mission_gets_a_suggestion(trench_ecs, command):
    status, _, errors = trench_ecs(command, "--mission", "three_mils")
    assert status != 0
    assert 'did you mean "three_mills"' in errors


@pytest.mark.parametrize("command", ["play", "sim"])
def test_a_mission_has_its_own_ruleset(trench_ecs, command):
    status, _, errors = trench_ecs(command, "--mission", "three_mills", "--ruleset", "classic")
    assert status != 0
    assert "does not go with --ruleset" in errors
