"""Views on the wire: whole at first, and then only what has changed."""

from collections.abc import Mapping
from typing import Any

from components import MATCH_UID, Component, Entity, Event, Rules, View
from components.base import COMPONENTS
from trench_ecs.net.replies import Patch, WholeView
from trench_ecs.saves.decoding import decode


def difference(before: Mapping[int, Entity], after: Mapping[int, Entity]) -> Patch:
    patch: Patch = {str(uid): None for uid in before.keys() - after.keys()}
    for uid, entity in after.items():
        if (earlier := before.get(uid)) is not entity:
            old, new = earlier.parts if earlier else {}, entity.parts
            changed: dict[str, Any] = {}
            for kind, part in new.items():
                if (was := old.get(kind)) is not part and was != part and issubclass(kind, Component):
                    changed[kind.__name__] = part
            for kind in old.keys() - new.keys():
                if issubclass(kind, Component):
                    changed[kind.__name__] = None
            if changed:
                patch[str(uid)] = changed
    return patch


def first_view(position: WholeView) -> View:
    return patched({}, position.entities, decode(Rules, position.rules))


def patched(before: Mapping[int, Entity], patch: Patch, rules: Rules) -> View:
    """Raises `ValueError` or `KeyError` if the patch does not fit."""
    entities = dict(before)
    for key, changed in patch.items():
        earlier = entities.pop(int(key), None)
        if changed is not None:
            parts = dict(earlier.parts) if earlier else {}
            for name, data in changed.items():
                parts[COMPONENTS[name]] = None if data is None else decode(COMPONENTS[name], data)
            entities[int(key)] = Entity(part for part in parts.values() if part is not None)
    if Rules not in entities[MATCH_UID]:
        entities[MATCH_UID] = entities[MATCH_UID].having(rules)
    return View(entities)


def events_in(data: object) -> list[Event]:
    return decode(list[Event], data)
