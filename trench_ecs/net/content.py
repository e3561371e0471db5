"""A room's rule content: picked out of its host's catalog, and checked by the server as a mod is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from components import (
    Catalog,
    Commander,
    Map,
    Mission,
    Prefab,
    Ruleset,
)
from components.base import Definition, Ref, package_of
from trench_ecs.checks.soundness import unsound
from trench_ecs.content.assets import Assets
from trench_ecs.content.definitions import Body, map_marked_in, written
from trench_ecs.content.mods import Mod, read_files
from trench_ecs.content.packs import Pack
from trench_ecs.content.problems import BadInput, Keys, errors_in
from trench_ecs.content.renaming import ids_in
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.content.rules import (
    active_commanders,
    doctrine_pool,
    prefab_or_commander,
    roster,
    rules_for,
    without_looks,
)
from trench_ecs.content.shapes import default_of, shape_of
from trench_ecs.maps.recognising import written_map
from trench_ecs.missions.opening import mission_catalog
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.released_keys import RELEASED_KEYS
from trench_ecs.plugins import plugins_in

FILE = "content"


class MemoryPack(Pack):
    """A mod in memory. No path in it leads anywhere but to one of these files."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(Path())
        self._files = files

    def names(self, folder: str = "") -> list[str]:
        return [FILE]

    def listing(self, folder: str) -> Iterable[str]:
        return ()

    def find(self, written: str, beside: str) -> str:
        return written if written in self._files and written != FILE else super().find(written, beside)

    def read(self, name: str, limit: int) -> bytes:
        return self._files[name]

    def as_mod(self) -> Mod:
        return read_files(Mod(Path(FILE), Assets(self)), [FILE])


def exported(catalog: Catalog, ruleset: Ruleset, layout: Map, mission: Mission | None = None) -> str:
    """A mod that stands alone: the ruleset, the map, and all that they can bring into play, with no looks."""
    return orjson.dumps([entry for _, entry in parts_of(catalog, ruleset, layout, mission)]).decode()


def plugins_for(
    catalog: Catalog, ruleset: Ruleset, layout: Map, mission: Mission | None = None
) -> tuple[str, ...]:
    """The plug-ins without which a server cannot read what `exported` gives."""
    return plugins_in([definition for definition, _ in parts_of(catalog, ruleset, layout, mission)])


def stage_of(mission: Mission, catalog: Catalog) -> tuple[Ruleset, Map] | None:
    """The ruleset and the map that a mission names. A map that is written inside it gets an id."""
    if (ruleset := catalog.find(Ruleset, str(mission.scenario.get("ruleset")))) is None:
        return None
    given = mission.scenario.get("map") or mission.rules.get("map") or ruleset.map
    if isinstance(given, str):
        layout = catalog.find(Map, given)
    elif layout := written_map(given):
        layout = replace(layout, id=f"{mission.id}_field", name=mission.name)
    return (ruleset, layout) if layout else None


def spelt_out(catalog: Catalog, ruleset: Ruleset, layout: str) -> Ruleset:
    """What the ruleset has by inheritance is spelt out, as its parents stay behind."""
    pool = ruleset.doctrines and replace(ruleset.doctrines, pool=doctrine_pool(catalog, ruleset))
    return replace(ruleset, map=layout, roster=roster(catalog, ruleset), doctrines=pool)


def parts_of(
    catalog: Catalog, ruleset: Ruleset, layout: Map, mission: Mission | None = None
) -> list[tuple[Definition, Body]]:
    """Each definition that is uploaded, with its JSON, by id."""
    catalog = catalog.under(ruleset.id)
    wanted: list[str] = []
    for one in (ruleset, *([mission_catalog(mission, catalog).get(Ruleset, ruleset.id)] if mission else [])):
        rules = rules_for(catalog, one, len(layout.sides))
        # Each player may choose any commander.
        wanted += [*rules.prefabs, *rules.terrain, *(active_commanders(catalog) if one.commanders else ())]

    def follow(ref: Ref, id: str, _: Keys) -> str:
        if ref.kind not in ("ruleset", "map"):
            wanted.append(id)
        return ruleset.id if ref.kind == "ruleset" else id

    def part(definition: Definition) -> tuple[Definition, Body]:
        kind = definition.kind if isinstance(definition, Prefab) else definition.KINDS[0]
        return definition, map_marked_in(kind, written(definition, _keys) | {"kind": kind}, Ref, follow)

    parts = {
        ruleset.id: part(spelt_out(catalog, ruleset, layout.id)),
        layout.id: part(replace(layout, look=None)),
    }
    if mission:
        scenario = mission.scenario | {"ruleset": ruleset.id, "map": layout.id}
        rest = {key: value for key, value in mission.rules.items() if key != "map"}
        parts[mission.id] = _, body = part(replace(mission, scenario=scenario, rules=rest, veterans=()))
        wanted += (id for id in ids_in("mission", body) if _is_in_play(catalog.definitions.get(id)))
    while wanted:
        if (id := wanted.pop()) in parts:
            continue
        if isinstance(found := prefab_or_commander(catalog, id), Commander):
            parts[id] = part(replace(found, portrait="", idle="", run=""))
        else:
            parts[id] = part(without_looks(found))
    return [parts[id] for id in sorted(parts)]


def _is_in_play(found: Definition | None) -> bool:
    """Any word in a scenario may be an id, also that of a widget."""
    is_piece = isinstance(found, Prefab) and found.kind not in ("widget", "effect")
    return is_piece or isinstance(found, Commander)


def _keys(record: Any) -> list[str]:
    """A key that a released server would refuse is written only if it is needed."""
    kind, known = type(record), []
    if package_of(kind.__module__) == "components":
        known = RELEASED_KEYS.get(kind.__name__, [])
    others = ((key, field) for key, field in shape_of(kind).settable.items() if key not in known)
    return [*known, *(key for key, field in others if getattr(record, field.name) != default_of(field))]


def checked(text: str) -> Catalog:
    """Raises `BadInput` with every error."""
    mod = MemoryPack({FILE: text.encode()}).as_mod()
    if changes := [entry for entry in mod.entries if entry.heading.for_]:
        raise BadInput(
            changes[0].problem(("for",), "a room has one ruleset; send its prefabs as it has them")
        )
    content = resolve(Content(), [mod])
    if errors := errors_in([*content.problems, *unsound(content, Catalog({}, {}, {}))]):
        raise BadInput(*errors)
    return content.catalog


def is_shipped(text: str, ruleset: str, layout: str, is_mission: bool = False) -> bool:
    """For a mission, `layout` is the mission's id."""
    catalog = load_catalog()
    if is_mission:
        return bool(catalog.find(Mission, layout)) and text == _shipped_mission(layout)
    known = catalog.find(Ruleset, ruleset) and catalog.find(Map, layout)
    return bool(known) and text == _shipped(ruleset, layout)


@cache
def _shipped(ruleset: str, layout: str) -> str:
    catalog = load_catalog()
    return exported(catalog, catalog.get(Ruleset, ruleset), catalog.get(Map, layout))


@cache
def _shipped_mission(id: str) -> str:
    catalog = load_catalog()
    stage = stage_of(mission := catalog.get(Mission, id), catalog)
    return exported(catalog, *stage, mission) if stage else ""
