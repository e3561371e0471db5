"""Computer players at each aim, the tool that measures runs, and the announcements on the screen."""

import json

import pytest

from components import EndTurn
from tests.driver import Driver
from tests.encounters.making import CATALOG, company, mission
from tools.march.__main__ import main
from tools.march.playing import IDLE, fight, is_won
from tools.march.records import read
from trench_ecs.match import start_mission
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.arrivals import Arrivals, SideGoal, coming


def played(id, player, attempt=0):
    made = mission(id, strength=220)
    return fight(made, start_mission(made, CATALOG, company()), CATALOG, player, attempt)


@pytest.mark.parametrize("id", ["battle_hospital", "battle_convoy", "battle_forest_road", "battle_wire"])
def test_normal_wins_an_early_battle_that_doing_nothing_loses(id):
    assert (is_won(played(id, "normal")), is_won(played(id, IDLE))) == (True, False)


def test_a_further_try_is_another_game():
    first, second = (played("battle_staff", "normal", attempt).history.commands for attempt in (0, 1))
    assert first != second


def test_the_tool_logs_each_run_once_and_reports(tmp_path, capsys):
    march = {"id": "long_march", "stages": [{"places": ["final"], "strength": 150}], "encounters": ["brief"]}
    squads, goal = [{"at": [11, 4], "share": 100}], {"text": "Take a flag", "count": "flags", "at_least": 1}
    brief = {"id": "brief", "extends": "battle_ridge", "final": True, "rounds": 2}
    short = [march, brief | {"squads": squads, "goals": [goal]}]
    (tmp_path / "short.json").write_text(json.dumps(short), encoding="utf-8")
    log = tmp_path / "runs.jsonl"
    words = [str(log), "--player", IDLE, "--mod", str(tmp_path / "short.json"), "--runs"]
    assert main([*words, "1"]) == 0
    log.write_bytes(log.read_bytes() + b'{"job":{"mar')
    assert main([*words, "2"]) == 0
    assert [(job.seed, run.won, len(run.battles)) for job, run in read([log]).items()] == [
        (0, False, 1),
        (1, False, 1),
    ]
    assert len(log.read_bytes().splitlines()) == 3
    assert "| all | 2 | 0 % | 0–66 % |" in capsys.readouterr().out
    assert main([str(log), "--rank", "9"]) == 1
    assert "the ranks are 1 to 5" in capsys.readouterr().err


def test_reinforcements_are_announced_until_they_come():
    match = start_mission(mission("battle_hospital"), CATALOG, company())
    with Driver() as driver:
        driver.game.open.battle(match, Details(players=("human", "human")), [Arrivals, lambda: SideGoal(50)])
        driver.settle()
        assert all(map(driver.sees, ("Enemy reinforcements", "Break open the pay chest", "+50")))
    rounds = []
    for _ in range(4):
        rounds.append([wave.round for wave in coming(match.snapshot)])
        match.apply(EndTurn())
    assert rounds == [[2, 3, 4], [2, 3, 4], [2, 3, 4], [3, 4]]
