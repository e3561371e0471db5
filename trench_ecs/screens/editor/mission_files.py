"""Missions in the user's mods. One is written into its own place in its file, and the rest stays."""

import json
from itertools import count
from pathlib import Path
from typing import Any

from components import Catalog, Mission
from trench_ecs.content.definitions import Body, inherited, merged
from trench_ecs.content.entries import Entry
from trench_ecs.content.mods import read_mod
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import read_json
from trench_ecs.files import read_bytes, write_atomically
from trench_ecs.folders import home
from trench_ecs.mods.loading import load_catalog
from trench_ecs.screens.editor.model.plan import plain, without

WIDTH = 110


def missions_in(path: Path) -> list[Entry]:
    """The entries of a file that make a new mission, as against changing one."""
    entries, shipped = read_mod(path).entries, load_catalog()
    ids = {one.heading.id for one in entries if one.heading.kind == "mission"}

    def is_new(entry: Entry) -> bool:
        if parent := entry.heading.extends:
            return entry.heading.id in ids or parent in ids or bool(shipped.find(Mission, parent))
        scenario = entry.body.get("scenario")
        return entry.heading.kind == "mission" and isinstance(scenario, dict) and "ruleset" in scenario

    return [entry for entry in entries if is_new(entry)]


def read_mission(path: Path, id: str, catalog: Catalog) -> Body:
    """As it is written, even if its faults keep it from loading, with what it inherits. Raises `BadInput`."""
    entry = _entry(path, id)
    if entry is None:
        raise BadInput(Problem(str(path), "", f'the mission "{id}" is no longer in this file'))
    if not entry.heading.extends:
        return entry.body
    if (parent := catalog.find(Mission, entry.heading.extends)) is None:
        raise BadInput(entry.problem(("extends",), f'the mission "{entry.heading.extends}" is not loaded'))
    return merged(inherited(as_written(parent), id), entry.body)


def as_written(mission: Mission) -> Body:
    return without(plain(mission), "id")


def write_mission(path: Path, id: str, body: Body) -> Path | None:
    """Gives the place of the original, if one had to be kept. Raises `OSError` or `BadInput`."""
    entry, data, kept = _entry(path, id), None, None
    if entry:
        data, kept = read_json(path), keep_original(path, always=bool(entry.heading.extends))
    old = (data[entry.keys[0]] if entry.keys else data) if entry and data else {}
    new = {key: old[key] for key in ("$schema",) if key in old} | {"kind": "mission", "id": id} | body
    if entry and entry.keys and data:
        data[entry.keys[0]] = new
    else:
        data = new
    write_atomically(path, (_text(data) + "\n").encode())
    return kept


def keep_original(path: Path, always: bool = False) -> Path | None:
    """Copy a file that has comments, which saving would lose, to where it is no mod. Raises `OSError`."""
    if not path.exists():
        return None
    held = read_bytes(path)
    if not always and _is_plain_json(held):
        return None
    first = home() / "originals" / path.name
    copies = (first.with_stem(f"{path.stem}-{number}") if number > 1 else first for number in count(1))
    copy = next(one for one in copies if not one.exists())
    write_atomically(copy, held)
    return copy


def _is_plain_json(held: bytes) -> bool:
    try:
        json.loads(held)
    except ValueError:
        return False
    return True


def _entry(path: Path, id: str) -> Entry | None:
    return next((entry for entry in missions_in(path) if entry.heading.id == id), None)


def _text(value: Any, indent: str = "", key: str = "") -> str:
    """JSON that a person can edit: what fits stays on one line, and a map's rows stand under each other."""
    line = json.dumps(value, ensure_ascii=False)
    is_short = indent and len(indent + key + line) <= WIDTH and '"rows"' not in key + line
    if is_short or not (value and isinstance(value, dict | list)):
        return key + line
    inner = indent + "  "
    if isinstance(value, dict):
        items = [
            _text(item, inner, json.dumps(name, ensure_ascii=False) + ": ") for name, item in value.items()
        ]
    else:
        items = [_text(item, inner) for item in value]
    return f"{key}{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{line[-1]}"
