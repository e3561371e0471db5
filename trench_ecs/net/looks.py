"""The pictures and texts of a room's mods: packed by its host, and checked as a mod by server and guests."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import orjson

from components import (
    Animation,
    Catalog,
    Commander,
    Doctrine,
    Language,
    Map,
    Mission,
    Prefab,
    Recruit,
    Ruleset,
)
from components.base import Asset, Definition, record
from components.maps import Landscape
from components.scenery import MapLook, Scenery
from systems.frontend.graphics.pictures import BadPicture, decode_picture
from trench_ecs.content.definitions import Body, map_marked_in, written
from trench_ecs.content.problems import BadInput, Keys, Problem, errors_in
from trench_ecs.content.reading import parse_json
from trench_ecs.content.renaming import ids_in
from trench_ecs.content.shipped import is_shipped
from trench_ecs.content.texts import WORDS
from trench_ecs.content.validation import validate
from trench_ecs.mods.loading import load_catalog, with_mods
from trench_ecs.mods.needs import words_in
from trench_ecs.net.content import FILE, MemoryPack, parts_of

LARGEST_LOOKS = 2**20
"""Bytes of the packed text, in which pictures take a third more than on disk."""
MOST_PICTURES = 256
MOST_PIXELS = 8 * 2**20
"""Of all pictures together, since a small file can unpack to a large picture."""
MAP = "map of the room"
"""The map's id among the looks, so that it patches none of the game's."""
KINDS = (*(kind for kind in Prefab.KINDS if kind != "widget"), "commander", "scenery", "landscape", "map")
"""What may travel, besides texts. A widget or a theme would change the interface."""
Texts = Mapping[str, Mapping[str, str]]
"""By language and key."""


@record
class _Packed:
    entries: tuple[dict[str, Any], ...] = ()
    pictures: dict[str, str] = field(default_factory=dict)
    texts: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Looks:
    catalog: Catalog = field(default_factory=lambda: Catalog({}, {}, {}))
    """Only what the game itself lacks."""
    map: MapLook | None = None
    texts: Texts = field(default_factory=dict)


def packed(
    catalog: Catalog, ruleset: Ruleset, layout: Map, mission: Mission | None = None, pictures: bool = True
) -> str:
    """All that a guest lacks to show this room, or without `pictures` only the texts. It may be too large."""
    parts = parts_of(catalog, ruleset, layout, mission)
    catalog, stock = catalog.under(ruleset.id), load_catalog()
    has_look = layout.look and layout != stock.find(Map, layout.id)
    roots = [replace(layout, id=MAP)] if has_look else []
    entries, files = own_entries(catalog, roots, [one.id for one, _ in parts], stock.files)
    texts = own_texts(catalog, [*entries, *(body for _, body in parts)])
    if not pictures:
        entries, files = [], {}
    encoded = {name: b64encode(data).decode() for name, data in files.items()}
    return orjson.dumps(_Packed(tuple(entries), encoded, texts)).decode() if entries or texts else ""


def own_entries(
    catalog: Catalog, roots: Iterable[Definition], ids: Iterable[str], known: Mapping[str, bytes]
) -> tuple[list[Body], dict[str, bytes]]:
    """As a mod: the roots, and what mods have added of all that they and the ids lead to.

    The pictures come by their names in that mod, but for those that are `known` by their keys.
    """
    names: dict[str, str] = {}

    def name(_: Asset, key: str, __: Keys) -> str:
        return key if key in known or not key else names.setdefault(key, f"pictures/{len(names)}.png")

    entries = {one.id: _entry(one, catalog) for one in roots}
    waiting = [*ids, *(id for body in entries.values() for id in ids_in(body["kind"], body))]
    while waiting:
        found = catalog.definitions.get(id := waiting.pop())
        can_travel = isinstance(found, Prefab | Commander | Scenery | Landscape)
        if found and can_travel and id not in entries and not is_shipped(id, catalog):
            entries[id] = body = _entry(found, catalog)
            waiting += ids_in(body["kind"], body)
    bodies = [map_marked_in(entries[id]["kind"], entries[id], Asset, name) for id in sorted(entries)]
    return bodies, {name: catalog.files[key] for key, name in names.items()}


def own_texts(catalog: Catalog, bodies: list[Body]) -> dict[str, dict[str, str]]:
    """What mods have added to the game's languages for these entries."""
    keys = {*words_in(bodies), *(f"{prefix}.{body['id']}" for body in bodies for prefix in WORDS)}
    found = {}
    for stock in load_catalog().all(Language):
        texts = catalog.get(Language, stock.id).texts
        found[stock.id] = {key: texts[key] for key in sorted(keys & texts.keys() - stock.texts.keys())}
    return {language: texts for language, texts in found.items() if texts}


@lru_cache(maxsize=2)
def opened(text: str) -> Looks:
    """Raises `BadInput` for what is past a limit, or would not load as a mod."""
    if not text:
        return Looks()
    if len(data := text.encode()) > LARGEST_LOOKS:
        raise _refusal(f"they take {len(data) // 2**10} KB, and the limit is {LARGEST_LOOKS // 2**10} KB")
    pack, stock = validate(_Packed, parse_json(data, FILE), FILE), load_catalog()
    if any(entry.get("kind") not in KINDS or "for" in entry for entry in pack.entries):
        raise _refusal("only pieces, commanders, scenery, landscapes and the map can have pictures here")
    texts = {id: own for id, own in pack.texts.items() if stock.find(Language, id)}
    entries = [*pack.entries, *({"id": id, "texts": own} for id, own in texts.items())]
    files = {**dict(_pictures(pack.pictures)), **stock.files, FILE: orjson.dumps(entries)}
    content = with_mods([MemoryPack(files).as_mod()])
    if errors := errors_in(content.problems):
        raise BadInput(*errors)
    whole = content.catalog
    new = {id: one for id, one in whole.definitions.items() if id != MAP and not is_shipped(id, whole)}
    added = {key: data for key, data in whole.files.items() if key not in stock.files}
    parents = {id: parent for id, parent in whole.parents.items() if id in new}
    layout = whole.find(Map, MAP)
    return Looks(Catalog(new, added, parents), layout.look if layout else None, texts)


def _pictures(encoded: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    if len(encoded) > MOST_PICTURES:
        raise _refusal(f"there are {len(encoded)} pictures, and the limit is {MOST_PICTURES}")
    pixels = 0
    for name, letters in encoded.items():
        try:
            picture = decode_picture(data := b64decode(letters, validate=True))
        except ValueError as error:
            raise _refusal(str(error) if isinstance(error, BadPicture) else "a picture is damaged") from None
        if (pixels := pixels + picture.width * picture.height) > MOST_PIXELS:
            raise _refusal(f"together they have more than {MOST_PIXELS // 2**20} million pixels")
        yield name, data


def _entry(definition: Definition, catalog: Catalog) -> Body:
    """It is for no ruleset's shop, and its sheets are cut already."""
    if not isinstance(definition, Prefab):
        given = {key: value for key, value in written(definition).items() if value != ""}
        return given | {"kind": definition.KINDS[0]}
    parts = (
        replace(one, rulesets=())
        if isinstance(one, Recruit | Doctrine)
        else replace(one, sheet=None, grid=None, clips=None)
        if isinstance(one, Animation)
        else one
        for one in definition.components
    )
    body: Body = written(replace(definition, components=tuple(parts)))
    parent = next((id for id in catalog.family(definition.id) if is_shipped(id, catalog)), "")
    if definition.kind == "terrain" and (stock := load_catalog().find(Prefab, parent)):
        # A landscape draws terrain as the one that it extends. Nothing else is to come from there.
        own, inherited = body["components"], written(stock)["components"]
        nulls = {
            name: dict.fromkeys(keys) | own[name] if name in own else None for name, keys in inherited.items()
        }
        body |= {"extends": parent, "components": own | nulls}
    return body


def _refusal(cause: str) -> BadInput:
    return BadInput(Problem("", "", cause))
