"""Changing the ids that an entry has, extends and names."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from components.base import Ref
from systems.queries.memo import IdentityKey
from trench_ecs.content.definitions import Body, map_marked_in
from trench_ecs.content.entries import Entry
from trench_ecs.content.texts import WORDS

Rename = Callable[[str], str]

FREE_FORM = {
    "mission": ("scenario", "rules", "players", "objectives", "triggers"),
    "puzzle": ("rules", "solution"),
    "encounter_rules": ("rules",),
}
"""By kind, the keys whose contents no declaration describes."""
NO_IDS = ("event", "do", "phase", "cause", "text", "say", "by")
"""The keys in the free-form parts whose words are no ids, or are declared as ids."""


def renamed(entry: Entry, kind: str, rename: Rename) -> Entry:
    """The entry with each id passed through `rename`, or the very same one if that changes nothing."""
    old = entry.heading
    parent, ruleset = (id and rename(id) for id in (old.extends, old.for_))
    heading = replace(old, id=rename(old.id), extends=parent, for_=ruleset)
    body = with_ids(kind, entry.body, rename)
    if (heading, body) == (old, entry.body):
        return entry
    return replace(entry, heading=heading, body=body, written_id=entry.written_id or old.id)


def with_ids(kind: str, body: Body, rename: Rename) -> Body:
    """A definition's JSON with each id that it names passed through `rename`. It need not be valid."""
    body = map_marked_in(kind, body, Ref, lambda _, id, __: rename(id))
    if kind == "language" and isinstance(texts := body.get("texts"), dict):
        return body | {"texts": {_text_key(key, rename): text for key, text in texts.items()}}
    return body | {key: _loose(body[key], key, rename) for key in FREE_FORM.get(kind, ()) if key in body}


def ids_in(kind: str, body: Body) -> frozenset[str]:
    """The ids that a definition's JSON names, and any word in the free-form parts that may be one."""
    return _ids_in(kind, IdentityKey(body))


@lru_cache(maxsize=4096)
def _ids_in(kind: str, body: IdentityKey[Body]) -> frozenset[str]:
    """The shipped bodies are the same in every load, and walking them all would be most of a check."""
    found: set[str] = set()

    def note(id: str) -> str:
        found.add(id)
        return id

    with_ids(kind, body.value, note)
    return frozenset(found)


def _text_key(key: str, rename: Rename) -> str:
    prefix, _, id = key.partition(".")
    if prefix == "about" and "." in id and rename(id) == id:
        return ".".join((prefix, *map(rename, id.rsplit(".", 1))))  # As one ruleset describes it.
    return f"{prefix}.{rename(id)}" if prefix in WORDS else key


def _loose(value: Any, key: str, rename: Rename) -> Any:
    """A free-form part: a scenario, changes to a ruleset, or a pattern of an event or command."""
    if isinstance(value, list):
        return [_loose(item, key, rename) for item in value]
    if not isinstance(value, dict):
        return rename(value) if isinstance(value, str) and key not in NO_IDS else value
    if key in ("rules", "map"):
        return with_ids("ruleset" if key == "rules" else "map", value, rename)
    return {inner: _loose(item, inner, rename) for inner, item in value.items()}
