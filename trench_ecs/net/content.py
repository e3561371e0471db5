"""A room's rule content: picked out of its host's catalog, and checked by the server as a mod is."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from components import Catalog, Commanded, Commander, Doctrine, Map, Prefab, Recruit, Rules, Ruleset, View
from components.base import Definition, Ref, package_of
from trench_ecs.checks.soundness import unsound
from trench_ecs.content.assets import Assets
from trench_ecs.content.definitions import Body, map_marked_in, written
from trench_ecs.content.mods import Mod, read_files
from trench_ecs.content.packs import Pack
from trench_ecs.content.problems import BadInput, Keys, errors_in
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
from trench_ecs.engine.encoding import encode
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.released_keys import RELEASED_KEYS
from trench_ecs.plugins import plugins_in

FILE = "content"


class _Upload(Pack):
    """A mod of one file, in memory. No path in it leads anywhere."""

    def __init__(self, text: str) -> None:
        super().__init__(Path())
        self._text = text

    def names(self, folder: str = "") -> list[str]:
        return [FILE]

    def listing(self, folder: str) -> Iterable[str]:
        return ()

    def read(self, name: str, limit: int) -> bytes:
        return self._text.encode()


def exported(catalog: Catalog, ruleset: Ruleset, layout: Map) -> str:
    """A mod that stands alone: the ruleset, the map, and all that they can bring into play, with no looks."""
    return orjson.dumps([entry for _, entry in _parts(catalog, ruleset, layout)]).decode()


def plugins_for(catalog: Catalog, ruleset: Ruleset, layout: Map) -> tuple[str, ...]:
    """The plug-ins without which a server cannot read what `exported` gives."""
    return plugins_in([definition for definition, _ in _parts(catalog, ruleset, layout)])


def has_rules_of(catalog: Catalog, view: View) -> bool:
    """Whether this content would give the rules that a room plays by."""
    theirs, own = view.rules, catalog.find(Ruleset, view.ruleset.id)
    leaders = [seat[Commanded].commander if Commanded in seat else None for seat in view.players]
    ids = {*theirs.prefabs, *theirs.terrain}.difference(leaders)
    if own is None or not all(catalog.find(Prefab, id) for id in ids):
        return False
    if not all(catalog.find(Commander, id) for id in leaders if id):
        return False
    return _in_play(rules_for(catalog, own, len(leaders), ids, leaders)) == _in_play(theirs)


def _in_play(rules: Rules) -> bytes:
    """The rules without what an upload spells out in another way. Their rosters and doctrines tell that."""

    def anywhere(prefab: Prefab) -> Prefab:
        parts = prefab.components
        plain = (replace(one, rulesets=()) if isinstance(one, Recruit | Doctrine) else one for one in parts)
        return replace(prefab, components=tuple(plain))

    pool = rules.ruleset.doctrines and replace(rules.ruleset.doctrines, pool=None)
    ruleset = replace(rules.ruleset, map="", roster=None, doctrines=pool)
    prefabs = {id: anywhere(prefab) for id, prefab in rules.prefabs.items()}
    return encode(replace(rules, ruleset=ruleset, prefabs=prefabs))


def _alone(catalog: Catalog, ruleset: Ruleset, layout: str) -> Ruleset:
    """What the ruleset has by inheritance is spelt out, as its parents stay behind."""
    pool = ruleset.doctrines and replace(ruleset.doctrines, pool=doctrine_pool(catalog, ruleset))
    return replace(ruleset, map=layout, roster=roster(catalog, ruleset), doctrines=pool)


def _parts(catalog: Catalog, ruleset: Ruleset, layout: Map) -> list[tuple[Definition, Body]]:
    """Each definition that is uploaded, with its JSON, by id."""
    catalog = catalog.under(ruleset.id)
    rules = rules_for(catalog, ruleset, len(layout.sides))
    wanted = [*rules.prefabs, *rules.terrain]
    if ruleset.commanders:
        # Each player may choose any of them.
        wanted += active_commanders(catalog)

    def follow(ref: Ref, id: str, _: Keys) -> str:
        if ref.kind not in ("ruleset", "map"):
            wanted.append(id)
        return ruleset.id if ref.kind == "ruleset" else id

    def part(definition: Definition) -> tuple[Definition, Body]:
        kind = definition.kind if isinstance(definition, Prefab) else definition.KINDS[0]
        return definition, map_marked_in(kind, written(definition, _keys) | {"kind": kind}, Ref, follow)

    parts = {
        ruleset.id: part(_alone(catalog, ruleset, layout.id)),
        layout.id: part(replace(layout, look=None)),
    }
    while wanted:
        if (id := wanted.pop()) in parts:
            continue
        if isinstance(found := prefab_or_commander(catalog, id), Commander):
            parts[id] = part(replace(found, portrait="", idle="", run=""))
        else:
            parts[id] = part(without_looks(found))
    return [parts[id] for id in sorted(parts)]


def _keys(record: Any) -> list[str]:
    """A key that a released server would refuse is written only if it is needed."""
    kind, known = type(record), []
    if package_of(kind.__module__) == "components":
        known = RELEASED_KEYS.get(kind.__name__, [])
    others = ((key, field) for key, field in shape_of(kind).settable.items() if key not in known)
    return [*known, *(key for key, field in others if getattr(record, field.name) != default_of(field))]


def checked(text: str) -> Catalog:
    """Raises `BadInput` with every error."""
    mod = read_files(Mod(Path(FILE), Assets(_Upload(text))), [FILE])
    if changes := [entry for entry in mod.entries if entry.heading.for_]:
        raise BadInput(
            changes[0].problem(("for",), "a room has one ruleset; send its prefabs as it has them")
        )
    content = resolve(Content(), [mod])
    if errors := errors_in([*content.problems, *unsound(content, Catalog({}, {}, {}))]):
        raise BadInput(*errors)
    return content.catalog


def is_shipped(text: str, ruleset: str, layout: str) -> bool:
    known = load_catalog().find(Ruleset, ruleset) and load_catalog().find(Map, layout)
    return bool(known) and text == _shipped(ruleset, layout)


@cache
def _shipped(ruleset: str, layout: str) -> str:
    catalog = load_catalog()
    return exported(catalog, catalog.get(Ruleset, ruleset), catalog.get(Map, layout))
