import re
from pathlib import Path

import pytest

from components import Campaign, Mission
from tests.campaign import making
from tests.campaign.making import FEUD, REMATCH
from tests.content.making import write
from tests.driver import unit
from tools.record_missions import Idle, is_won, play
from trench_ecs.ai.roster import make_bot
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import check_mods, load_catalog

DUEL = making.DUEL | {"medals": making.DUEL["medals"][:1]}
GOAL = {"text": "", "count": "units", "player": 1, "at_most": 0}
WAVE = {"round": 2, "player": 1, "units": [{"prefab": "gunner", "at": [9, 9]}]}


def problems(folder, *entries):
    write(folder, {"feud.json": list(entries)})
    return check_mods([folder / "feud.json"])


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"goals": []}, "goals", "nothing wins"),
        ({"goals": [GOAL | {"count": "unit"}]}, "goals[0].count", '"units"'),
        ({"goals": [GOAL | {"at_most": None}]}, "goals[0]", "at_least"),
        ({"goals": [GOAL | {"at_least": 2}]}, "goals[0].at_most", "at least the 2"),
        ({"goals": [GOAL | {"player": 3}]}, "goals[0].player", "0 to 1"),
        ({"goals": [GOAL | {"prefab": "guner"}]}, "goals[0].prefab", '"gunner"'),
        ({"goals": [GOAL | {"area": [[2, 2], [99, 2]]}]}, "goals[0].area[1]", "off the board"),
        ({"goals": [GOAL | {"count": "hq", "prefab": "gunner"}]}, "goals[0].prefab", "only for"),
        ({"goals": [GOAL | {"count": "flags"}]}, "goals[0]", "only 0 flags"),
        ({"goals": [{"text": "", "count": "rounds", "at_least": 3}]}, "goals[0].at_least", "after round 2"),
        ({"goals": [GOAL | {"at_most": 5}]}, "goals", "won at once"),
        ({"duties": [GOAL]}, "duties[0]", "lost at once"),
        ({"rules": {"round_limt": 3}}, "rules.round_limt", '"round_limit"'),
        ({"rules": {"roster": ["guner"]}}, "rules.roster[0]", '"gunner"'),
        ({"rules": {"roster": ["shell_dump"]}}, "rules.roster[0]", "no price"),
        ({"rules": {"phases": ["move", "move"]}}, "rules.phases[1]", "twice"),
        ({"waves": [WAVE | {"round": 3}]}, "waves[0].round", "after round 2"),
        ({"waves": [WAVE | {"round": 1, "player": 0}]}, "waves[0].round", "already begun"),
        (
            {"waves": [WAVE | {"units": [{"prefab": "gunner", "at": [0, 0]}]}]},
            "waves[0].units[0].at",
            "field",
        ),
        ({"veterans": [[8, 4]]}, "veterans[0]", "cannot relieve"),
        ({"veterans": [[50, 4]]}, "veterans[0]", "no unit can be"),
        ({"income": [100]}, "income", "expected 2 numbers"),
        ({"players": ["human", "easy", "easy"]}, "players", "2 sides"),
        ({"briefing": [{"by": "commander_ashbi", "say": ""}]}, "briefing[0].by", '"commander_ashby"'),
    ],
)
def test_check_names_the_fault_in_a_mission(tmp_path, changes, place, cause):
    [problem] = problems(tmp_path, DUEL | changes)
    assert problem.file.endswith("feud.json") and problem.place.endswith(place) and cause in problem.message


@pytest.mark.parametrize(
    ("second", "players", "cause"),
    [("dual", ["human"], '"duel"'), ("duel", ["human"], "twice"), ("duel_again", ["easy"], "one human")],
)
def test_check_names_the_fault_in_a_campaign(tmp_path, second, players, cause):
    stops = [FEUD["missions"][0], {"mission": second, "at": [5, 5]}]
    [problem] = problems(tmp_path, DUEL, REMATCH | {"players": players}, FEUD | {"missions": stops})
    assert problem.place == "[2].missions[1].mission" and cause in problem.message


def test_a_unit_that_only_a_mission_uses_draws_no_warning(tmp_path):
    mule = {"id": "mule", "extends": "shell_dump"}
    scenario = DUEL["scenario"] | {"units": [*DUEL["scenario"]["units"], unit("mule", 0, [3, 3])]}
    assert problems(tmp_path, mule)
    assert problems(tmp_path, mule, DUEL | {"scenario": scenario}) == []


def test_the_examples_in_the_manual_are_sound_and_can_be_won_and_lost(tmp_path):
    pages = (Path(__file__).parents[2] / "docs" / name for name in ("maps.md", "campaign.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    for block in re.findall(r"```json\n(.*?)```", manual, re.DOTALL):
        if kind := re.search(r'"kind": "(mission|campaign)"', block):
            write(tmp_path / "mod", {f"{kind[1]}.json": block})
    assert check_mods([tmp_path / "mod"]) == []
    catalog = load_catalog([tmp_path / "mod"])
    mission = catalog.get(Mission, catalog.get(Campaign, "spring_push").missions[0].mission)
    assert is_won(
        mission, play(mission, catalog, start_mission(mission, catalog), make_bot("normal", catalog))
    )
    assert not is_won(mission, play(mission, catalog, start_mission(mission, catalog), Idle()))


HOLD = {"text": "", "count": "rounds", "at_least": 2}


@pytest.mark.parametrize(
    ("medal", "goal", "cause"),
    [
        ({"count": "kills", "at_least": 3}, GOAL, "only 2 enemies"),
        ({"count": "kills", "at_least": 2}, GOAL, None),
        ({"count": "kills", "at_least": 3}, HOLD, None),
        ({"count": "rounds", "at_least": 2}, GOAL, "won in fewer"),
        ({"count": "rounds", "at_least": 2}, HOLD, None),
        ({"count": "units", "prefab": "scout", "at_least": 1}, GOAL, "may not have come"),
    ],
)
def test_check_warns_of_a_medal_that_a_quick_win_forfeits(tmp_path, medal, goal, cause):
    help = WAVE | {"player": 0, "units": [{"prefab": "scout", "at": [4, 4]}]}
    found = problems(
        tmp_path, DUEL | {"goals": [goal], "medals": [{"text": ""} | medal], "waves": [WAVE, help]}
    )
    assert [(one.warning, one.place[-9:], cause in one.message) for one in found] == (
        [(True, "medals[0]", True)] if cause else []
    )


@pytest.mark.parametrize(
    ("changes", "warned"),
    [
        ({}, True),
        ({"waves": [WAVE | {"player": 0, "units": [{"prefab": "grenadier", "at": [4, 4]}]}]}, False),
        ({"veterans": [[5, 4]]}, False),
    ],
)
def test_check_warns_of_a_goal_for_a_unit_that_the_side_never_has(tmp_path, changes, warned):
    goal = {"text": "", "count": "units", "prefab": "grenadier", "at_least": 1}
    found = problems(tmp_path, DUEL | {"goals": [goal]} | changes)
    assert [(one.warning, one.place.endswith("goals[0].prefab")) for one in found] == [(True, True)] * warned


def test_check_warns_of_stores_in_a_campaign_without_medals(tmp_path):
    campaign = FEUD | {"stores": {"kit_rum": 1}}
    [problem] = problems(tmp_path, DUEL | {"medals": []}, REMATCH, campaign)
    assert problem.warning and problem.place.endswith("stores")
    assert problems(tmp_path, DUEL, REMATCH, campaign) == []


def test_a_mod_is_not_blamed_for_the_medals_of_a_released_mission(tmp_path):
    patch, heir = {"id": "three_mills", "income": [100, 50]}, {"id": "four_mills", "extends": "three_mills"}
    assert problems(tmp_path, patch, heir) == []


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"replaces": "feud"}, "replaces", "itself"),
        ({"difficulties": [{"id": "a"}, {"id": "a"}]}, "difficulties[1].id", "twice"),
        ({"difficulties": [{"id": "a", "enemy": ["nothing"]}]}, "enemy[0]", "nothing"),
        ({"stores": {"kit_rumm": 1}}, "kit_rumm", '"kit_rum"'),
        ({"missions": [{"mission": "duel", "at": [0, 0], "replaces": "x"}]}, "replaces", "needs"),
    ],
)
def test_check_names_the_fault_in_difficulties_stores_and_succession(tmp_path, changes, place, cause):
    [problem] = problems(tmp_path, DUEL, REMATCH, FEUD | changes)
    assert problem.place.endswith(place) and cause in problem.message
