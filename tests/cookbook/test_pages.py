"""The manual shows the mods as they are, and each is clean and plays."""

import re

import pytest

from components import Recruit, Ruleset
from components.abilities import TRIGGERS
from components.base import members_of
from components.effects import Effect
from tests.abilities.arena import COOKBOOK
from tests.content.making import reported
from trench_ecs.content.rules import roster
from trench_ecs.content.shapes import shape_of
from trench_ecs.folders import DATA
from trench_ecs.mods.loading import load_catalog

COOKBOOK_PAGE, ABILITIES_PAGE = (
    (DATA / "docs" / name).read_text("utf-8") for name in ("cookbook.md", "abilities.md")
)
RECIPES = sorted(COOKBOOK.iterdir())
IDEAS = sorted((DATA / "examples" / "ideas").iterdir())


def test_the_cookbook_shows_its_twenty_mods_as_they_are_and_names_each_idea():
    files = [file for folder in RECIPES for file in folder.glob("*.json") if file.name != "mod.json"]
    blocks = re.findall(r"```json\n(.*?)```", COOKBOOK_PAGE, re.DOTALL)
    assert sorted(blocks) == sorted(file.read_text("utf-8") for file in files)
    assert (len(files), len(IDEAS)) == (20, 18)
    assert all(f"ideas/{idea.name}" in COOKBOOK_PAGE for idea in IDEAS)


@pytest.mark.parametrize("mod", [*RECIPES, *IDEAS], ids=lambda path: path.stem)
def test_check_has_nothing_to_say_of_each(mod):
    assert reported(mod) == []


@pytest.mark.parametrize("block", re.findall(r"```json\n(.*?)```", ABILITIES_PAGE, re.DOTALL))
def test_each_block_of_the_manual_is_a_whole_mod(block, tmp_path):
    (tmp_path / "block.json").write_text(block, "utf-8")
    assert reported(tmp_path / "block.json") == []


def test_the_manual_names_every_trigger_and_effect():
    effects = [
        shape_of(kind).tags["effect"]
        for kind in members_of(Effect)
        if kind.__module__.startswith("components")
    ]
    assert [word for word in (*TRIGGERS, *effects) if f"`{word}`" not in ABILITIES_PAGE] == []


def test_frontline_sells_every_new_unit_that_has_a_price():
    catalog, shipped = load_catalog([*RECIPES, *IDEAS]), load_catalog().definitions
    new = {unit.id for unit in catalog.prefabs("unit") if unit.id not in shipped and unit.get(Recruit)}
    assert len(new) > 25 and new <= {*roster(catalog, catalog.get(Ruleset, "frontline"))}
