"""A map from a file of its own."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from components import Map
from trench_ecs.content.mods import read_mod
from trench_ecs.content.problems import BadInput, Problem, errors_in
from trench_ecs.mods.loading import read_mods, with_mods

APART = "map from a file"
"""Its id while it loads, so that a file called `open.json` does not patch the map `open`."""


def read_map(path: Path, mods: Iterable[Path] = ()) -> Map:
    """It is checked as a mod is, and may extend a map or use the terrain of these mods. Raises `BadInput`."""
    mod = read_mod(path)
    if errors := errors_in(mod.problems):
        raise BadInput(*errors)
    if len(mod.entries) == 1 and (heading := mod.entries[0].heading).kind in (None, "map"):
        kind = heading.kind if heading.extends else "map"
        mod.entries = [replace(mod.entries[0], heading=replace(heading, id=APART, kind=kind))]
        content = with_mods([*read_mods(mods), mod])
        if errors := errors_in(content.problems):
            raise BadInput(*errors)
        if layout := content.catalog.find(Map, APART):
            return replace(layout, id=heading.id, name=mod.entries[0].body.get("name") or "")
    cause = "expected one map and nothing else; load a mod with --mod, and give --map the id of its map"
    raise BadInput(Problem(str(path), "", cause))
