"""A room's rule content: picked out of its host's catalog, and checked by the server as a mod is."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import orjson

from components import Catalog, Map, Prefab, Ruleset
from components.base import Definition, Ref
from trench_ecs.checks.soundness import unsound
from trench_ecs.content.assets import Assets
from trench_ecs.content.definitions import Body, map_marked_in, written
from trench_ecs.content.mods import Mod, read_files
from trench_ecs.content.packs import Pack
from trench_ecs.content.problems import BadInput, Keys, errors_in
from trench_ecs.content.resolving import Content, resolve
from trench_ecs.content.rules import doctrine_pool, roster, rules_for, without_looks
from trench_ecs.mods.loading import load_catalog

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
    # What the ruleset has by inheritance is spelt out, as its parents stay behind.
    pool = ruleset.doctrines and replace(ruleset.doctrines, pool=doctrine_pool(catalog, ruleset))
    alone = replace(ruleset, map=layout.id, roster=roster(catalog, ruleset), doctrines=pool)
    rules = rules_for(catalog, ruleset, len(layout.sides))
    wanted = [*rules.prefabs, *rules.terrain]

    def follow(ref: Ref, id: str, _: Keys) -> str:
        if ref.kind not in ("ruleset", "map"):
            wanted.append(id)
        return ruleset.id if ref.kind == "ruleset" else id

    def entry(definition: Definition) -> Body:
        kind = definition.kind if isinstance(definition, Prefab) else definition.KINDS[0]
        return map_marked_in(kind, written(definition) | {"kind": kind}, Ref, follow)

    entries = {ruleset.id: entry(alone), layout.id: entry(layout)}
    while wanted:
        if (id := wanted.pop()) not in entries:
            entries[id] = entry(without_looks(catalog.get(Prefab, id)))
    return orjson.dumps([entries[id] for id in sorted(entries)]).decode()


def checked(text: str) -> Catalog:
    """Raises `BadInput` with every error."""
    mod = read_files(Mod(Path(FILE), Assets(_Upload(text))), [FILE])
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
