import json
import re
from pathlib import Path

from components import Map
from tests.ai.positions import play, write_mod
from trench_ecs import Match
from trench_ecs.maps.brief import Brief
from trench_ecs.maps.generator import generate
from trench_ecs.mods.loading import check_mods, load_catalog

PAGE = (Path(__file__).parents[2] / "docs" / "maps.md").read_text(encoding="utf-8")
EXAMPLES = {
    found["id"]: found
    for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    if "id" in (found := json.loads(block))
}


def test_the_example_maps_are_sound_and_play(tmp_path):
    mod = write_mod(tmp_path, EXAMPLES["mill_race"], EXAMPLES["pond"])
    assert check_mods([mod]) == []
    for id in ("mill_race", "pond"):
        match = Match.new(map=id, mods=[mod])
        play(["normal", "normal"], match, 2)
        assert any(flag.owner is not None for flag in match.snapshot.flags)


def test_the_example_landscape_is_painted(tmp_path):
    mod = write_mod(tmp_path, EXAMPLES["stony_heath"])
    assert check_mods([mod]) == []
    brief = Brief(landscape="stony_heath", mix={"roads": 0, "villages": 0})
    rows = "".join(generate(brief, load_catalog([mod])).rows)
    assert ("x" in rows, "=" in rows) == (False, True)


def test_the_page_lists_every_shipped_map():
    assert [layout.id for layout in load_catalog().all(Map) if f"`{layout.id}`" not in PAGE] == []
