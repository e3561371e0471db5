import json
import subprocess
import sys
from pathlib import Path

import pytest

from trench_ecs import Match

SAMPLE = Path(__file__).parent / "samples" / "scenario_1.json"
SAMPLE_HASH = "1f6f0fa7faaa9acd4062cef9455abd61"


def unit(at, **more):
    return {"prefab": "gunner", "player": 0, "at": at, **more}


def test_the_sample_scenario_ends_in_its_frozen_state(trench_ecs):
    status, output, _ = trench_ecs("run", SAMPLE)
    state = json.loads(output)
    assert (status, state["hash"], state["player"], state["remains"]) == (0, SAMPLE_HASH, 1, [[12, 4]])
    assert state["players"][0].items() >= {"gold": 310, "income": 100, "hq": 300}.items()
    assert state["units"][0] == unit(
        [3, 4], prefab="grenadier", hp=105, max_hp=105, ap=0, damage=52, level=3, stars=1
    )


def test_run_saves_the_match_and_imports_no_window(tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "trench_ecs",
        "run",
        SAMPLE,
        "--save",
        "new/out.trench",
    ]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, check=True)
    assert Match.load(tmp_path / "new/out.trench").state() == json.loads(done.stdout)
    assert b"esper" in done.stderr and b"pyglet" not in done.stderr


def test_a_save_that_fails_is_an_error_and_prints_no_state(trench_ecs, tmp_path):
    status, output, errors = trench_ecs("run", SAMPLE, "--save", tmp_path)
    assert (status, output) == (1, "")
    assert errors.startswith(f"{tmp_path}: cannot be saved")


def test_a_viewer_gets_no_hash_of_the_truth_and_must_exist(trench_ecs):
    assert json.loads(trench_ecs("run", SAMPLE, "--as", 1)[1])["hash"] != SAMPLE_HASH
    assert trench_ecs("run", SAMPLE, "--as", 2) == (1, "", "there is no player 2 in this match\n")


def test_wrong_usage_exits_2(trench_ecs):
    assert trench_ecs("run")[0] == 2


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"ruleset": "clasic"}, "ruleset", 'did you mean "classic"?'),
        ({"map": "moon"}, "map", 'unknown map "moon"'),
        ({"version": 6}, "version", "newer"),
        ({"unit": []}, "unit", ""),
        ({"seed": 2**70}, "seed", ""),
        ({"player": 2}, "player", "no player 2"),
        ({"gold": [1]}, "gold", "expected 2 numbers"),
        ({"gold": [1, 10000]}, "gold[1]", "at most 9999"),
        ({"hq": [301, 300]}, "hq[0]", "at most 300"),
        ({"offers": ["trench"]}, "offers[0]", 'unknown unit prefab "trench"'),
        ({"units": [unit([5, 4], prefab="guner")]}, "units[0].prefab", 'did you mean "gunner"?'),
        ({"units": [unit([5, 4]), unit([5, 4])]}, "units[1].at", "already occupied by units[0]"),
        ({"units": [unit([0, 5])]}, "units[0].at", "already occupied by an HQ"),
        ({"units": [unit([22, 4])]}, "units[0].at", "off the board"),
        ({"units": [unit([5, -1])]}, "units[0].at", "off the board"),
        ({"units": [unit([5])]}, "units[0].at", ""),
        ({"units": [unit([5, 4], hp=101)]}, "units[0].hp", "at most 100"),
        ({"units": [unit([5, 4], level=4)]}, "units[0].level", "at most 3"),
        ({"units": [unit([2 + n % 9, n // 9]) for n in range(21)]}, "units", "the limit is 20"),
        ({"trenches": [[1, 1]]}, "trenches[0]", "spawn zone"),
        ({"remains": [[5, 12]]}, "remains[0]", "off the board"),
        ({"commands": [{"do": "end_trun"}]}, "commands[0]", 'did you mean "end_turn"?'),
        ({"commands": ["end_turn"]}, "commands[0]", "expected a command"),
        ({"commands": [{"do": "move", "unit": [1, 1]}]}, "commands[0]", "to"),
        (
            {
                "units": [unit([5, 4]), unit([12, 4], player=1)],
                "commands": [{"do": "next_phase"}] * 2
                + [{"do": "attack", "unit": [5, 4], "target": [12, 4]}],
            },
            "commands[2]",
            ": the target is 7 tiles away; a Gunner reaches 6\n",
        ),
    ],
)
def test_a_bad_scenario_names_the_file_the_place_and_the_cause(trench_ecs, tmp_path, keys, place, cause):
    path = tmp_path / "[bad].json"
    path.write_text(json.dumps({"ruleset": "classic"} | keys))
    status, output, errors = trench_ecs("run", path, "--save", tmp_path / "out.trench")
    assert (status, output, (tmp_path / "out.trench").exists()) == (1, "", False)
    assert errors.startswith(f"{path}: {place}") and cause in errors.removeprefix(f"{path}: {place}")


@pytest.mark.parametrize(
    ("text", "cause"), [('{\n"ruleset" "classic"}', "line 2"), ("[]", "object"), ("{}", "ruleset")]
)
def test_a_file_that_is_no_scenario_is_named(trench_ecs, tmp_path, text, cause):
    (path := tmp_path / "bad.json").write_text(text)
    status, _, errors = trench_ecs("run", path)
    assert status == 1 and errors.startswith(f"{path}: ") and cause in errors.removeprefix(str(path))
