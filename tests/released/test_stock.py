"""Clients and agents get the Classic and Frontline of release 0.1.0, which made the sample."""

import json
from pathlib import Path

from tests.content.making import write
from tests.features.copies import copied, python
from tests.released.stock import digests

FROZEN = json.loads((Path(__file__).with_name("samples") / "stock" / "digests.json").read_bytes())
HIDE = {"effects": [{"effect": "hide"}]}
LENT = {"Abilities": {"list": ["a_knack"]}}
UNUSED = [
    {"id": "a_skill", "extends": "rally", "components": {"Skill": {"charges": 1}}},
    {"id": "a_trait", "extends": "line", "components": LENT},
    {"id": "a_cloud", "extends": "fire", "components": LENT},
    {"id": "a_terrain", "extends": "ruins", "components": LENT | {"Building": {}}},
    {"id": "a_knack", "kind": "ability", "components": {"Ability": HIDE}},
    {"id": "a_counter", "kind": "counter", "components": {"Count": {"scope": "match"}}},
    {"id": "a_leader", "extends": "commander_ashby", "abilities": {"list": [HIDE]}, "roster": ["tank"]},
    {"id": "a_ruleset", "extends": "frontline", "commanders": True},
    {"id": "a_unit", "extends": "rifleman", "components": LENT | {"Recruit": {"rulesets": ["a_ruleset"]}}},
]


def test_uploads_messages_and_observations_are_the_releases():
    assert digests() == FROZEN


def test_a_mod_that_they_do_not_use_changes_none_of_them(tmp_path):
    assert digests([write(tmp_path, {"unused.json": UNUSED})]) == FROZEN


def test_nor_does_new_shipped_content(tmp_path):
    project = write(copied(tmp_path), {"prefabs/unused.json": UNUSED})
    code = "from trench_ecs.mods.loading import load_catalog; print('a_skill' in load_catalog().definitions)"
    assert python(project, "-c", code).stdout.strip() == "True"
    assert json.loads(python(project, "-m", "tests.released.stock").stdout) == FROZEN
