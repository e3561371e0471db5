"""The manual's example, and what `check` says of encounters that cannot work."""

import json
import re
from pathlib import Path

from tests.encounters.making import company, mission
from tools.march.playing import IDLE, fight, is_won
from trench_ecs.match import start_mission
from trench_ecs.mods.loading import read_mods, with_advice, with_mods

MANUAL = Path(__file__).parents[2] / "docs" / "encounters.md"
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])


def loaded(tmp_path, entries):
    (tmp_path / "trial.json").write_text(json.dumps(entries), encoding="utf-8")
    return with_mods(read_mods([tmp_path / "trial.json"]))


def test_the_manuals_mod_is_clean_and_is_won_by_playing_but_not_by_waiting(tmp_path):
    content = loaded(tmp_path, EXAMPLE)
    assert with_advice(content) == []
    made, catalog = mission("toll_house", strength=200, catalog=content.catalog), content.catalog
    ends = [fight(made, start_mission(made, catalog, company()), catalog, one) for one in ("normal", IDLE)]
    assert list(map(is_won, ends)) == [True, False]


def test_each_fault_is_told_at_its_place(tmp_path):
    force, good = EXAMPLE
    rows, flag = good["rows"], good["goals"][0]
    faults = {
        "rows: player 1 needs a zone": {"rows": [row.replace("r", ".") for row in rows]},
        "rows[1]: expected 12 characters": {"rows": [rows[0], rows[1] + ".", *rows[2:]]},
        "start: no unit can be at [5, 0]": {"start": [5, 0]},
        "squads[0].at: the company cannot walk to [40, 1]": {"squads": [{"at": [40, 1], "share": 9}]},
        "squads[0].round: the first squad": {"squads": [{"at": [9, 1], "share": 9, "round": 2}]},
        "goals[1].at_least: the battle ends after round 3": {"rounds": 3},
        "flags: the board has 1 flags": {"flags": [0, 1]},
        "goals: these are true at the start": {"goals": [flag], "flags": [0]},
        "goals[0].area: the company can walk to only 0": {
            "goals": [{"text": "Swim", "count": "units", "area": [[5, 0], [6, 1]], "at_least": 1}]
        },
        "units[0].at: ": {"units": [{"prefab": "march_dump", "player": 1, "at": [5, 0]}]},
    }
    bad = [good | change | {"id": f"bad_{number}"} for number, change in enumerate(faults.values())]
    said = [f"{one.place}: {one.message}" for one in loaded(tmp_path, [force, *bad]).problems]
    assert [words for words in faults if not any(words in one for one in said)] == []
    assert len(said) == len(faults)


def test_a_mod_that_breaks_the_shipped_battles_is_told_once(tmp_path):
    [problem] = loaded(tmp_path, {"id": "march_battles", "legend": {"w": None}}).problems
    assert "cannot start: rows[0]" in problem.message
    [problem] = loaded(tmp_path, {"id": "force_line", "units": {"conscript": 1}}).problems
    assert (problem.place, problem.message) == (
        "units.conscript",
        '"conscript" has no Recruit, so it has no price',
    )
