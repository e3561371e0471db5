"""The editor's files: maps and missions in the user's mods, and drafts where they break nothing."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from components import Catalog, Map, record
from components.base import Positive
from trench_ecs.content.mods import read_mod
from trench_ecs.content.problems import BadInput
from trench_ecs.content.stored import Unavailable, read_versioned
from trench_ecs.content.validation import validate
from trench_ecs.files import patiently, read_bytes, write_atomically
from trench_ecs.folders import home
from trench_ecs.locks import Lock
from trench_ecs.maps.writing import map_text
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import load_catalog
from trench_ecs.mods.switches import set_enabled
from trench_ecs.screens.editor.mission_files import keep_original, missions_in
from trench_ecs.screens.editor.model.draft import Draft, draft_of
from trench_ecs.screens.editor.model.plan import Plan, plain, plan_of

VERSION = 3
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = dict.fromkeys((1, 2), lambda data: data)
"""For each earlier version of a draft's file, the function that turns it into the next."""
LONGEST_STEM = 40
FIRST_UNIT_KEYS = {"prefab", "player", "at", "hp", "ap", "level", "stars", "morale"}
"""All that a unit can have in a draft of version 1 or 2."""


@record
class DraftFile:
    version: Positive
    map: Map
    mission: dict[str, Any] | None = None


class Stored(NamedTuple):
    path: Path
    id: str
    name: str
    unavailable: bool = False
    """Whether it is too new, or the disk refuses it. Then nothing may replace it."""
    kind: str = "map"
    """Or `mission`."""


def drafts_folder() -> Path:
    return home() / "drafts"


def recovery_path() -> Path:
    return home() / "unsaved_map.json"


def new_recovery_copy() -> Lock:
    """A place for one editor's unsaved work, as several copies of the game may run. Raises `OSError`."""
    numbered = (recovery_path().with_stem(f"unsaved_map-{number}") for number in count(2))
    paths = chain([recovery_path()], numbered)
    locks = (Lock(path, for_process=True) for path in paths if not path.exists())
    return next(lock for lock in locks if lock.held)


def recovery_paths() -> list[Path]:
    """Every recovery copy, the newest first. Raises `OSError`."""
    changed = {}
    for path in home().glob("unsaved_map*.json"):
        with suppress(FileNotFoundError):
            changed[path] = path.stat().st_mtime
    return sorted(changed, key=changed.__getitem__, reverse=True)


def contents(path: Path) -> bytes | None:
    """What a file holds, to tell later whether anybody else has written to it."""
    with suppress(OSError):
        return read_bytes(path)
    return None


def read_draft(path: Path) -> Map:
    """Raises `BadInput`."""
    return read_versioned(path, DraftFile, VERSION, MIGRATIONS).map


def read_work(path: Path) -> tuple[Draft, str]:
    """A draft with its mission, and its name. Raises `BadInput`."""
    held = read_versioned(path, DraftFile, VERSION, MIGRATIONS)
    plan = None if held.mission is None else plan_of(held.mission, str(path))
    return replace(draft_of(held.map), plan=plan), held.map.name


def read_map(path: Path, catalog: Catalog) -> Map:
    """One of `own_maps`, even if its faults keep it from loading as a mod. Raises `BadInput`."""
    mod = read_mod(path)
    if not mod.entries:
        raise BadInput(*mod.problems)
    heading, body = mod.entries[0].heading, mod.entries[0].body
    inherited = catalog.find(Map, heading.id) if heading.extends else None
    return inherited or validate(Map, {"id": heading.id} | body, str(path))


def write_draft(path: Path, layout: Map, plan: Plan | None = None) -> None:
    """In the oldest version that can hold it: 2 adds the map's `look`, and 3 missions and named units."""
    ground = {"id": layout.id} | plain(layout)
    is_new = plan or any(unit.keys() - FIRST_UNIT_KEYS for unit in ground.get("units", ()))
    data = {"version": 3 if is_new else 2 if layout.look else 1, "map": ground}
    data |= {"mission": plan.body} if plan else {}
    write_atomically(path, orjson.dumps(data, option=orjson.OPT_INDENT_2))


def own_drafts() -> list[Stored]:
    """One that cannot be read goes by its file's name."""
    found = []
    for path in _files_in(drafts_folder()):
        try:
            draft, name = read_work(path)
            found.append(Stored(path, path.stem, name or path.stem, kind=draft.kind))
        except BadInput as error:
            found.append(Stored(path, path.stem, path.stem, isinstance(error, Unavailable)))
    return found


def own_maps() -> list[Stored]:
    """The mods that are one new map in one file, even if broken or off. No other mod is written to."""
    found = []
    for path in _files_in(mods_folder()):
        entries = read_mod(path).entries
        if len(entries) == 1 and entries[0].heading.kind == "map":
            id = entries[0].heading.id
            if id not in load_catalog().definitions:
                found.append(Stored(path, id, str(entries[0].body.get("name") or id)))
    return found


def own_missions() -> list[Stored]:
    """The new missions in the mods that are one file, even if broken or off."""
    return [
        Stored(path, entry.heading.id, str(entry.body.get("name") or entry.heading.id), kind="mission")
        for path in _files_in(mods_folder())
        for entry in missions_in(path)
    ]


def own(kind: str) -> list[Stored]:
    return own_maps() if kind == "map" else own_missions()


def is_same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def is_needed(id: str, own: Container[Path]) -> bool:
    """Whether another mod may name this id. A zip is not looked into: an export brings all that it needs."""
    others = (path for path in mods_folder().rglob("*.json") if path not in own)
    return bool(id) and any(f'"{id}"'.encode() in (contents(path) or b"") for path in others)


def named(name: str, among: list[Stored], preferred: Container[Path] = ()) -> Stored | None:
    matches = [one for one in among if is_same_name(one.name, name) and not one.unavailable]
    return min(matches, key=lambda one: one.path not in preferred, default=None)


def new_place(name: str, folder: Path, catalog: Catalog, kind: str = "map") -> Stored:
    """A file and an id that nothing has yet."""
    taken = {_folded(path.stem) for path in folder.glob("*")} | catalog.definitions.keys()
    id = next(id for id in _ids_for(name, kind) if id not in taken)
    return Stored(folder / f"{id}.json", id, name, kind=kind)


def set_aside(path: Path, catalog: Catalog) -> None:
    """Move a file among the drafts, so that nothing writes over it."""
    drafts_folder().mkdir(parents=True, exist_ok=True)
    patiently(lambda: path.rename(new_place(path.stem, drafts_folder(), catalog).path))


def write_map(place: Stored, layout: Map) -> Path | None:
    """Gives the place of the original, if one had to be kept."""
    kept = keep_original(place.path)
    write_atomically(place.path, map_text(replace(layout, id=place.id)).encode())
    set_enabled(place.path, True)
    return kept


def _files_in(folder: Path) -> list[Path]:
    """None, if the folder may not be entered. Saving there will tell why."""
    with suppress(OSError):
        return sorted(path for path in folder.glob("*.json") if path.is_file())
    return []


def _ids_for(name: str, kind: str) -> Iterator[str]:
    # The prefix keeps a name from being a hidden file, a manifest, a device on Windows or a unit's id.
    stem = "_".join([kind, *re.findall(r"[^\W_]+", _folded(name))])[:LONGEST_STEM]
    return (stem if copy == 1 else f"{stem}_{copy}" for copy in count(1))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip().casefold())
