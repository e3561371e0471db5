"""A room's map as a mod for a guest to keep: with what it needs, under ids that replace nothing."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count

import orjson

from components import Catalog, Map
from trench_ecs.content.mods import FORMAT, MANIFEST
from trench_ecs.content.renaming import with_ids
from trench_ecs.file_names import portable_name
from trench_ecs.maps.recognising import TAG
from trench_ecs.mods.exporting import ENTRIES, zipped
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client_parts.room_content import Stage
from trench_ecs.net.looks import own_entries, own_texts


def has_map(own: Catalog, stage: Stage) -> bool:
    """Whether the player has this board already, under whatever name."""
    wanted = _board(stage.layout)
    return any(one.rows == stage.layout.rows and _board(one) == wanted for one in own.all(Map))


def map_file(stage: Stage, own: Catalog, is_taken: Callable[[str], bool]) -> tuple[str, bytes]:
    """The name and the bytes of a zip like an export's. `is_taken` tells of a file's name."""
    catalog = stage.lent_to(load_catalog()).under(stage.ruleset.id)
    stem = portable_name(stage.layout.id.split(TAG)[0])[:60]
    id = _free(stem, lambda one: one in own.definitions or one in catalog.definitions or is_taken(_file(one)))
    names, title = {one.name for one in own.all(Map)}, stage.layout.name or stem
    name = _free(title, names.__contains__, " ({})")
    entries, files = own_entries(catalog, [replace(stage.layout, id=id, name=name, look=stage.look)], (), {})
    entries += ({"id": language, "texts": texts} for language, texts in own_texts(catalog, entries).items())
    brought = {body["id"] for body in entries if "kind" in body}
    moved = {
        old: _free(old, lambda one: one in own.definitions or one in brought)
        for old in brought & own.definitions.keys()
    }
    bodies = [
        with_ids(body.get("kind", "language"), body, lambda one: moved.get(one, one))
        | {"id": moved.get(body["id"], body["id"])}
        for body in entries
    ]
    manifest = {"name": f"{name} (map)", "format": FORMAT, "exported": True}
    texts = {MANIFEST: orjson.dumps(manifest), ENTRIES: orjson.dumps(bodies, option=orjson.OPT_INDENT_2)}
    return _file(id), zipped(texts | files)


def _file(id: str) -> str:
    return f"{id}.map.zip"


def _free(wanted: str, is_taken: Callable[[str], bool], ending: str = "_{}") -> str:
    numbered = (wanted + ending.format(number) if number > 1 else wanted for number in count(1))
    return next(one for one in numbered if not is_taken(one))


def _board(layout: Map) -> bytes:
    """All that is played on, without the numbers that keeping may have added to ids."""
    parts = layout.legend, layout.sides, layout.units
    return re.sub(rb'(_\d+)+"', b'"', orjson.dumps(parts, option=orjson.OPT_SORT_KEYS))
