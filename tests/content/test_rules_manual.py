"""Each example of modding the rules loads, plays, and does what the manual says."""

import re

import pytest

from components import UseSkill
from systems.combat.queries import cover
from tests.content.making import picture, play, reported, write
from tests.frontline import unit
from trench_ecs import Match
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import check_mods

PAGE = (DATA / "docs" / "modding-rules.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"## A (\w+)\n.*?```json\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture
def modded(tmp_path):
    def start(kind, *units, **keys):
        pictures = dict.fromkeys(re.findall(r'"([^"]+\.png)"', BLOCKS[kind]), picture())
        mod = write(tmp_path / "mod", {"block.json": BLOCKS[kind], **pictures})
        assert reported(mod) == []
        scenario = {"ruleset": "frontline", "map": "open", "units": list(units), **keys}
        assert len(play(Match.from_scenario(scenario, [mod]))) > 20
        return Match.from_scenario(scenario, [mod])

    return start


def test_the_skill(modded):
    enemies = unit("tank", 1, (7, 4)), unit("scout", 1, (8, 4))
    match = modded("skill", unit("sapper", 0, (5, 4), morale=60), *enemies, phase="attack")
    match.apply(UseSkill((5, 4), (7, 4)))
    assert [(one["hp"], one["movement"]) for one in match.state()["units"][1:]] == [(270, 0), (80, 0)]


def test_the_trait(modded):
    match = modded("trait", *(unit(id, 0, (5, y)) for y, id in enumerate(["rifleman", "sniper", "medic"])))
    assert [one["range"] for one in match.state()["units"]] == [5, 8, 2]


def test_the_doctrine(modded):
    assert "heavy_kit" in modded("doctrine").view(0).rules.doctrines
    [one] = modded("doctrine", unit("rifleman", 0, (5, 4)), doctrines=[["heavy_kit"], []]).state()["units"]
    assert (one["hp"], one["armour"], one["movement"]) == (120, 4, 2)


def test_the_terrain(modded):
    view = modded("terrain").view(0)
    assert {cover(view, (x, y)) for x in range(2, 20) for y in range(12)} == {0, 25}


def test_the_ruleset(modded):
    match = modded("ruleset", ruleset="storm", flags=[1, 1, 1], hq=[210, 210], round=3)
    match.apply({"do": "end_turn"})
    assert match.state()["players"][0]["hq"] == 200
    assert "doctrines" not in match.state()["players"][0]


def test_the_total_conversion_sells_only_its_own_units():
    view = Match.new("siege", mods=[DATA / "examples" / "siege"]).view(0)
    assert view.rules.rosters[0] == ("archer", "pikeman", "ram_crew")


def test_a_misspelt_skill_effect_gets_a_suggestion(tmp_path):
    (tmp_path / "a.json").write_text(
        '{"id": "dash", "components": {"Skill": {"effects": [{"effect": "heel"}]}}}'
    )
    [problem] = check_mods([tmp_path])
    assert problem.place == "components.Skill.effects[0].effect"
    assert 'did you mean "heal"' in problem.message


@pytest.mark.parametrize(
    ("skill", "warning"),
    [
        ({"morale": 150}, "none holds more than 100 morale"),
        ({"size": 0, "effects": [{"effect": "condition"}]}, "it touches nobody"),
    ],
)
def test_a_skill_that_can_do_nothing_is_warned_of(tmp_path, skill, warning):
    [problem] = check_mods([write(tmp_path, {"a.json": {"id": "rally", "components": {"Skill": skill}}})])
    assert problem.warning and warning in problem.message
