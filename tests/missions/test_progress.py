import orjson
import pytest

from components import Buy, Mission, NextPhase
from trench_ecs.match import start_mission
from trench_ecs.missions.checking import problems_of
from trench_ecs.missions.progress import played_in, progress
from trench_ecs.mods.loading import check_mods, load_catalog

DRILL = {
    "kind": "mission",
    "id": "drill",
    "scenario": {"ruleset": "classic", "offers": ["gunner", "gunner", "grenadier"]},
    "objectives": [{"text": "Buy two Gunners", "when": {"event": "bought", "prefab": "gunner"}, "times": 2}],
    "triggers": [
        {"say": "one", "expect": {"do": "buy", "offer": 0}},
        {"say": "two", "when": {"event": "bought", "at": [1, 7]}, "expect": {"do": "next_phase"}},
    ],
}


@pytest.fixture
def write(tmp_path):
    def written(**changes):
        (tmp_path / "drill.json").write_bytes(orjson.dumps(DRILL | changes))
        return [tmp_path / "drill.json"]

    return written


def test_progress_follows_the_commands_forwards_and_back(write):
    catalog = load_catalog(write())
    mission = catalog.get(Mission, "drill")
    match = start_mission(mission, catalog)

    def now():
        reached = progress(mission, played_in(match))
        return reached.trigger.say, reached.expected, reached.counts, reached.complete

    assert now() == ("one", Buy(0), (0,), False)
    match.apply(Buy(0))
    assert now() == ("one", None, (1,), False)
    match.apply(Buy(1))
    assert now() == ("two", NextPhase(), (2,), True)
    match.apply({"do": "undo"})
    assert now() == ("one", None, (1,), False)


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"scenario": {"ruleset": "clasic"}}, "scenario.ruleset", 'did you mean "classic"'),
        ({"objectives": [{"text": "", "when": {"event": "dugg"}}]}, "objectives[0].when.event", '"dug"'),
        (
            {"objectives": [{"text": "", "when": {"event": "dug", "playr": 0}}]},
            "objectives[0].when.playr",
            '"player"',
        ),
        ({"triggers": [{"say": "", "expect": {"do": "bye"}}]}, "triggers[0].expect", "unknown command"),
        ({"players": ["human", "os:abort"]}, "players[1]", "unknown player"),
    ],
)
def test_check_names_what_is_wrong_with_a_mission(write, changes, place, cause):
    [problem] = check_mods(write(**changes))
    assert problem.file.endswith("drill.json")
    assert problem.place == place
    assert cause in problem.message


def test_the_shipped_missions_are_sound():
    catalog = load_catalog()
    assert catalog.all(Mission)
    assert [problem for one in catalog.all(Mission) for problem in problems_of(one, catalog, one.id)] == []
