"""Which entries of the loaded mods a map, mission or campaign needs on another computer."""

from collections.abc import Iterator
from dataclasses import replace

from components import Language, Ruleset
from components.theme import Theme
from trench_ecs.content.assets import Assets
from trench_ecs.content.definitions import Body
from trench_ecs.content.entries import Entry
from trench_ecs.content.renaming import ids_in
from trench_ecs.content.resolving import Content
from trench_ecs.content.rules import doctrine_pool, roster
from trench_ecs.content.shipped import is_shipped
from trench_ecs.content.texts import WORDS


def needed_entries(id: str, content: Content) -> list[Entry]:
    """All that it extends and names, and their texts and sounds.

    A change to the game's own content counts only if its mod also adds something that is needed. So a
    mission does not take every balance mod along that its author happens to have.
    """
    ids, found = {id}, list[Entry]()
    while True:
        added = [one for one in ids if not is_shipped(one, content.catalog)]
        mods = [content.layers[one][0].assets for one in added]
        found = [
            entry
            for one, layers in content.layers.items()
            for entry in layers
            if one in ids and not entry.assets.trusted and (one in added or _is_among(entry, mods))
        ]
        named = {other for one in ids for other in _named_by(one, found, mods, content)}
        if not (new := named.intersection(content.lineages) - ids):
            return [*found, *_texts_and_sounds(found, added, content)]
        ids |= new


def _is_among(entry: Entry, mods: list[Assets]) -> bool:
    return any(entry.assets is mod for mod in mods)


def _named_by(id: str, found: list[Entry], mods: list[Assets], content: Content) -> set[str]:
    lineage, catalog, named = content.lineages[id], content.catalog, set[str]()

    for entry in content.layers[id]:
        if entry.assets.trusted or entry in found:
            named |= ids_in(lineage.kind, entry.body)
            named.update(filter(None, (entry.heading.extends, entry.heading.for_)))
    if isinstance(ruleset := catalog.definitions.get(id), Ruleset):
        # A unit names the shops that sell it, and not the other way round.
        for offered in (*roster(catalog, ruleset), *doctrine_pool(catalog, ruleset)):
            origin = content.layers[offered][0]
            if origin.assets.trusted or _is_among(origin, mods) or not is_shipped(id, catalog):
                named.add(offered)
    return named


def _texts_and_sounds(found: list[Entry], added: list[str], content: Content) -> Iterator[Entry]:
    """The parts of the game's languages and theme that these entries ask for by name."""
    words = {word for entry in found for word in words_in(entry.body)}
    words |= {f"{prefix}.{id}" for prefix in WORDS for id in added}
    for table in (*content.catalog.all(Language), *content.catalog.all(Theme)):
        for entry in content.layers[table.id] if is_shipped(table.id, content.catalog) else ():
            if not entry.assets.trusted and (body := _only(words, entry.body)):
                yield replace(entry, body=body)


def _only(words: set[str], body: Body) -> Body:
    tables = {
        name: {key: value for key, value in table.items() if key in words}
        for name, table in body.items()
        if isinstance(table, dict)
    }
    return {name: table for name, table in tables.items() if table}


def words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from words_in(item)
