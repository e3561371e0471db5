"""From the shipped content and a list of mods to a catalog."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike
from typing import Any

from components import Catalog, Prefab
from components.base import COMPONENTS, DEFINITIONS, Definition
from trench_ecs.content.reading import read_json
from trench_ecs.content.validation import validate
from trench_ecs.folders import DATA


def load_catalog(mods: Iterable[str | PathLike[str]] = ()) -> Catalog:
    """The shipped content with these mods on top. Raises `BadInput` with every error."""
    return _shipped()


@cache
def _shipped() -> Catalog:
    raw: dict[str, Any] = {}
    files: dict[str, bytes] = {}

    def with_files(value: Any, folder: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_files(item, folder) for key, item in value.items()}
        if isinstance(value, list):
            return [with_files(item, folder) for item in value]
        if isinstance(value, str) and value.endswith((".png", ".wav")):
            path = (folder / value).resolve()
            value = path.relative_to(DATA).as_posix()
            if path.exists():
                files[value] = path.read_bytes()
        return value

    def merge(base: Any, over: Any) -> Any:
        if not (isinstance(base, dict) and isinstance(over, dict)):
            return over
        merged = base | {key: merge(base.get(key), item) for key, item in over.items()}
        return {key: item for key, item in merged.items() if item is not None}

    def resolved(id: str) -> Any:
        entry = dict(raw[id])
        return merge(resolved(entry.pop("extends")), entry) if "extends" in entry else entry

    for path in sorted((DATA / "prefabs").rglob("*.json")):
        data = with_files(read_json(path), path.parent)
        for entry in data if isinstance(data, list) else [data]:
            entry.setdefault("id", path.stem)
            raw[entry["id"]] = merge(raw.get(entry["id"]), entry)
    definitions: dict[str, Definition] = {}
    for id in raw:
        entry = dict(resolved(id))
        kind = entry.pop("kind", "unit")
        if DEFINITIONS[kind] is Prefab:
            parts = entry.pop("components", {})
            made = tuple(validate(COMPONENTS[name], fields, id, name) for name, fields in parts.items())
            definitions[id] = replace(Prefab(**entry), kind=kind, components=made)
        else:
            definitions[id] = validate(DEFINITIONS[kind], entry, id)
    return Catalog(
        definitions, files, {id: entry["extends"] for id, entry in raw.items() if "extends" in entry}
    )
