"""A mod with pictures of every kind that travels to a room's guests."""

import json
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from components import Catalog, Map, Mission, Ruleset
from trench_ecs.net.content import exported, stage_of
from trench_ecs.net.looks import packed
from trench_ecs.net.requests import Create

ROWS = ["bb....t.......rr", "bb..mmm.......rr", "bb..mmm..w....rr", "bb............rr"] * 2
LEGEND = {
    ".": {"terrain": {"grass": 1}},
    "m": {"terrain": {"moss": 1}},
    "w": {"terrain": {"woods": 1}},
    "t": {"terrain": {"ruins": 1}},
    "b": {"terrain": {"camp": 1}, "zone": 0},
    "r": {"terrain": {"camp": 1}, "zone": 1},
}
FIELD = {"kind": "map", "rows": ROWS, "legend": LEGEND, "sides": [{"hq": [0, 3]}, {"hq": [14, 3]}]}
COLOURS = {"golem": "sienna", "moss": "olive", "tower": "orange", "witch": "purple", "recruit": "cyan"}
ENTRIES = [
    {
        "id": "golem",
        "extends": "rifleman",
        "name": "Golem",
        "components": {"Health": {"max": 300}, "Sprite": {"image": "golem.png"}},
    },
    {
        "id": "moss",
        "extends": "grass",
        "name": "Moss",
        "components": {"Sprite": {"image": "moss.png"}, "Tiling": None},
    },
    {"id": "tower", "kind": "scenery", "props": "tower.png"},
    {
        "id": "witch",
        "kind": "commander",
        "name": "The Witch",
        "portrait": "witch.png",
        "roster": ["golem", "scout"],
    },
    {"id": "rifleman", "components": {"Sprite": {"image": "recruit.png"}}},
    {"id": "sniper", "for": "breakthrough", "components": {"Recruit": {"cost": 15}}},
    {"id": "breakthrough", "round_limit": 12},
    {"id": "de", "texts": {"name.golem": "Lehmriese", "setup.map": "Gekapert"}},
    FIELD
    | {
        "id": "glade",
        "name": "The Glade",
        "units": [
            {"prefab": "golem", "player": 0, "at": [3, 3]},
            {"prefab": "golem", "player": 1, "at": [12, 3]},
        ],
        "look": {"landscape": "deep_forest", "landmarks": [{"scenery": "tower", "at": [6, 0]}]},
    },
]


def png(colour: str, size: tuple[int, int] = (32, 32)) -> bytes:
    Image.new("RGBA", size, colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def glade_mod(folder: Path, *more: object) -> Path:
    folder.mkdir(parents=True)
    for name, colour in COLOURS.items():
        (folder / f"{name}.png").write_bytes(png(colour))
    (folder / "glade.json").write_text(json.dumps([*ENTRIES, *more]), encoding="utf-8")
    return folder


def upload(
    catalog: Catalog, id: str = "glade", ruleset: str = "breakthrough", **terms: Any
) -> tuple[Create, str, str]:
    """What a host sends for a map or a mission: the wish, the content and the looks."""
    mission = catalog.find(Mission, id)
    named = (mission and stage_of(mission, catalog)) or (catalog.get(Ruleset, ruleset), catalog.get(Map, id))
    stage = catalog, *named, mission
    return Create(ruleset, id, mission=bool(mission), **terms), exported(*stage), packed(*stage)
