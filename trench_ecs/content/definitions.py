"""Between an entry's JSON and a definition: merging, building, and writing it out again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass
from typing import Any, TypeVar

from components import Component, Look, Prefab, Stat
from components.base import COMPONENTS, DEFINITIONS, Definition
from trench_ecs.content.entries import HEADING_KEYS
from trench_ecs.content.kinds import NEEDS
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.shapes import map_marked, shape_of, without_nulls
from trench_ecs.content.validation import attempt
from trench_ecs.content.wording import unknown, with_article

M = TypeVar("M")
Body = dict[str, Any]


def settable_components() -> dict[str, type[Component]]:
    """The components that a prefab may have."""
    return {name: kind for name, kind in COMPONENTS.items() if issubclass(kind, Stat | Look)}


def readable(id: str) -> str:
    """The name of a child that gives none: "storm_trooper" is "Storm Trooper"."""
    return id.replace("_", " ").title()


def inherited(body: Body, id: str) -> Body:
    """What a child starts from. It is not its parent, so it does not take the parent's words."""
    renamed = {"name": readable(id)} if body.get("name") else {}
    return {key: value for key, value in body.items() if key != "description"} | renamed


def merged(below: Body, above: Body) -> Body:
    """Objects merge key by key, and anything else replaces. A `null` is kept until the build."""
    if _get(above, "components", "Sprite", "image") is not None and _get(below, "components", "Sprite"):
        # The old strips and portrait show somebody else.
        parts = {name: part for name, part in below["components"].items() if name != "Animation"}
        if isinstance(sprite := parts["Sprite"], dict):
            parts["Sprite"] = {
                key: value for key, value in sprite.items() if key not in ("portrait", "turns")
            }
        below = below | {"components": parts}
    return _merged(below, above)  # type: ignore[no-any-return]


def map_marked_in(kind: str, body: Body, marker: type[M], change: Callable[[M, str, Keys], str]) -> Body:
    """`map_marked` for a definition of this kind, and for its components."""
    changed: Body = map_marked(shape_of(DEFINITIONS[kind]), body, marker, change)
    if _has_components(kind) and isinstance(parts := body.get("components"), dict):
        components = {
            name: map_marked(shape_of(COMPONENTS.get(name, Any)), part, marker, change, ("components", name))
            for name, part in parts.items()
        }
        return changed | {"components": components}
    return changed


def build(id: str, kind: str, body: Body) -> tuple[Definition | None, list[Fault]]:
    """The definition, or `None` and all that is wrong with it."""
    shape = shape_of(DEFINITIONS[kind])
    faults: list[Fault] = [((key,), _unknown_key(key, kind)) for key in body if key not in shape.settable]
    given = {key: value for key, value in body.items() if key in shape.settable and value is not None}
    implied = {"id": id, "kind": kind}
    data = {key: value for key, value in implied.items() if key in shape.fields} | given
    if not _has_components(kind):
        definition, more = attempt(shape.hint, without_nulls(shape, data))
        return None if faults else definition, faults + more
    values = {"components": tuple(_components(data.pop("components", {}), faults))}
    for key, value in data.items():
        values[key], more = attempt(shape.fields[key].hint, value, (key,))
        faults += more
    return None if faults else shape.bare(**values), faults


def written(value: Any, keys_of: Callable[[Any], Iterable[str]] | None = None) -> Any:
    """A definition, or a part of one, as the JSON data that would define it.

    `keys_of` chooses the keys that are written of each record. Without it, all are.
    """
    if isinstance(value, dict):
        return {key: written(item, keys_of) for key, item in value.items()}
    if isinstance(value, tuple):
        return [written(item, keys_of) for item in value]
    if not is_dataclass(value):
        return value
    shape = shape_of(type(value))
    items = (
        (key, getattr(value, shape.attributes[key]))
        for key in (keys_of(value) if keys_of else shape.settable)
    )
    data = {key: written(item, keys_of) for key, item in items if item is not None}
    if isinstance(value, Prefab):
        data["components"] = {type(part).__name__: written(part, keys_of) for part in value.components}
    return data


def _components(parts: Any, faults: list[Fault]) -> Iterator[Component]:
    if not isinstance(parts, dict):
        faults.append((("components",), 'expected an object such as {"Health": {"max": 70}}'))
        return
    for name, data in parts.items():
        keys, kind = ("components", name), COMPONENTS.get(name)
        if kind is None:
            faults.append((keys, unknown("component", name, settable_components())))
        elif not issubclass(kind, Stat | Look):
            faults.append((keys, f"the game adds {name} during play; a prefab cannot have it"))
        elif data is not None:
            shape = shape_of(kind)
            in_play = [
                key for key in shape.fields if key not in shape.settable and _get(data, key) is not None
            ]
            faults += [((*keys, key), "the game sets this during play; a prefab cannot") for key in in_play]
            part, more = attempt(kind, without_nulls(shape, data), keys)
            faults += more
            yield part


def _unknown_key(key: str, kind: str) -> str:
    names = {name.casefold(): name for name in settable_components()} if _has_components(kind) else {}
    if key in names.values() or (key == "abilities" and names):
        return f'{names[key.casefold()]} is a component, so it belongs inside "components"'
    for part in NEEDS.get(kind, ())[:1]:
        if key in shape_of(part).settable:
            return f'unknown key "{key}" here; it belongs inside "components": {{"{part.__name__}": {{...}}}}'
    if key == "components" and "abilities" in shape_of(DEFINITIONS[kind]).settable:
        return f'{with_article(kind)} has no "components"; its abilities go in "abilities": {{"list": [...]}}'
    homes = [other for other, made in DEFINITIONS.items() if key in shape_of(made).settable]
    message = unknown("key", key, {*HEADING_KEYS, *shape_of(DEFINITIONS[kind]).settable})
    return f'unknown key "{key}" for the kind {kind}; is "kind": "{homes[0]}" missing?' if homes else message


def _has_components(kind: str) -> bool:
    return issubclass(DEFINITIONS[kind], Prefab)


def _merged(below: Any, above: Any) -> Any:
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    return below | {key: _merged(below.get(key), item) for key, item in above.items()}


def _get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
