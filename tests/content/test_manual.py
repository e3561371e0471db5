"""The examples, the manual and the schema say what the loader does."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from components import Map, Ruleset
from tests.content.making import SAMPLES, picture, play, reported, unit, write
from tools.build_reference import PAGE, reference
from trench_ecs import Match
from trench_ecs.content.reading import read_json
from trench_ecs.content.schema import content_schema
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import load_catalog

EXAMPLES = DATA / "examples"
MODS = sorted(manifest.parent for manifest in EXAMPLES.glob("*/mod.json"))
BLOCKS = re.findall(r"```json ?(\S*)\n(.*?)```", (DATA / "docs" / "modding.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def schema():
    Draft202012Validator.check_schema(content_schema())
    return Draft202012Validator(content_schema())


def play_what_it_adds(mod):
    assert reported(mod) == []
    catalog, shipped = load_catalog([mod]), load_catalog().definitions
    scenario = {"ruleset": "classic"}
    for id in catalog.definitions.keys() - shipped.keys():
        if catalog.find(Ruleset, id):
            scenario["ruleset"] = id
        elif catalog.find(Map, id):
            scenario["map"] = id
        elif getattr(catalog.definitions[id], "kind", "") == "unit":
            scenario["units"] = [{"prefab": id, "player": player, "at": [9 + player, 4]} for player in (0, 1)]
    assert len(play(Match.from_scenario(scenario, [mod]))) > 20


@pytest.mark.parametrize("example", MODS, ids=lambda path: path.name)
def test_each_example_plays(example):
    play_what_it_adds(example)


def test_the_examples_do_what_they_say_together():
    units = [
        {"prefab": "landship", "player": 0, "at": [5, 4]},
        {"prefab": "gunner", "player": 1, "at": [7, 4]},
    ]
    attack = {"do": "attack", "unit": [5, 4], "target": [7, 4]}
    scenario = {
        "ruleset": "classic",
        "phase": "attack",
        "units": units,
        "trenches": [[7, 4]],
        "commands": [attack],
    }
    assert Match.from_scenario(scenario, MODS).state()["units"][1]["hp"] == 100 - 60 * 70 // 100
    player = Match.new("blitz", mods=MODS).state()["players"][0]
    assert (player["gold"], player["hq"], len(player["offers"])) == (500, 150, 5)


@pytest.mark.parametrize(("name", "block"), BLOCKS, ids=[block.split()[1] for _, block in BLOCKS])
def test_each_json_block_of_the_manual_plays(tmp_path, schema, name, block):
    pictures = dict.fromkeys(re.findall(r'"([^"]+\.png)"', block), picture())
    play_what_it_adds(write(tmp_path, {name or "block.json": block, **pictures}))
    if not name:
        schema.validate(json.loads(block))


def test_the_schema_accepts_the_shipped_content_and_the_examples(schema):
    for path in (
        *(DATA / "prefabs").rglob("*.json"),
        *(file for mod in MODS for file in mod.rglob("*.json")),
        *(file for folder in ("cookbook", "ideas") for file in (EXAMPLES / folder).rglob("*.json")),
        *SAMPLES.glob("format_[23]/*.json"),
    ):
        assert path.name == "mod.json" or schema.is_valid(read_json(path)), path


@pytest.mark.parametrize(
    "wrong",
    [
        unit(Helth={}),
        unit(Health={"max": 0}),
        unit(Health={"current": 1}),
        unit(Position={}),
        unit(Abilities={"list": [{"when": "atacked"}]}),
        unit(Abilities={"list": [{"if_": []}]}),
        unit(Abilities={"list": [{"if": [{"in_range": True, "trait": "line"}]}]}),
        unit(Abilities={"list": [{"effects": [{"effect": "heal", "pierces": True}]}]}),
        {"kind": "unti"},
    ],
)
def test_the_schema_refuses_what_the_check_does(schema, wrong):
    assert not schema.is_valid(wrong)


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run: python -m tools.build_reference"
