"""Events in words, for the battle log and for the forecast."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import singledispatch
from typing import Any

from components import Event, Phrase, View
from systems.queries.naming import name_in
from systems.queries.soldiers import own_name
from systems.queries.words import phrase, team_name, verbatim

PREFABS = {"prefab": "unit", "skill": "skill", "doctrine": "doctrine", "terrain": "terrain"}
"""The fields of an event that name a prefab, and their placeholders."""
FORESEEN: dict[type[Event], str] = {}
"""The events that a forecast lists, each with its icon. Harm is added up, and told apart from these."""
SUMMARIES: list[Callable[[list[Event]], Iterable[Event]]] = []
"""Each may shorten the events of one forecast."""


@singledispatch
def told(event: Event, view: View) -> Phrase | None:
    """An event in one line: the text `log.<event>`, with its numbers and names."""
    return log_line(event, view)


@singledispatch
def foretold(event: Event, view: View) -> Phrase | None:
    """The same for the forecast. The view is the one that the command would lead to."""
    return told(event, view)


def log_line(event: Any, view: View, key: str = "", **more: Phrase | str | int) -> Phrase:
    parts: Mapping[str, Any] = {one.name: getattr(event, one.name) for one in fields(event)}
    values: dict[str, Phrase | str | int] = {name: one for name, one in parts.items() if type(one) is int}
    values |= {word: name_in(parts[name], view.rules) for name, word in PREFABS.items() if name in parts}
    # Where a unit changes its kind, the new kind is the news.
    if "unit" in values and "was" not in parts and (name := own_name(view, parts.get("uid"))):
        values["unit"] = verbatim(name)
    if parts.get("player") is not None:
        values["team"] = team_name(parts["player"])
    return phrase(key or f"log.{event.event}", **values | more)
