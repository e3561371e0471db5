"""A snapshot as JSON, and its hash. Type hints drive it, so a new component needs no work here."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from hashlib import blake2b
from typing import Any

import orjson

from components import Component, View
from components.base import json_key
from trench_ecs.content.shapes import default_of, shape_of

Parts = tuple[Component, ...]
"""The hint of a field that holds any components. It is written as an object, by class name."""
_LAYOUTS: dict[type, list[tuple[str, str, object, bool]]] = {}


def encode(value: object) -> bytes:
    """JSON with sorted keys and without defaults, so that a new field changes no earlier hash."""
    return orjson.dumps(value, _plain, orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_SORT_KEYS)


def entities_of(view: View) -> list[dict[str, Component]]:
    """Every entity's components by name, in uid order. The rules are not among them."""
    return [by_name(view.entities[uid].parts.values()) for uid in sorted(view.entities)]


def state_hash(view: View) -> str:
    return blake2b(encode(entities_of(view)), digest_size=16).hexdigest()


def _plain(value: Any) -> object:
    """One level of a value that orjson does not write by itself."""
    if (layout := _LAYOUTS.get(value.__class__)) is None:
        if isinstance(value, bytes):
            return b64encode(value).decode()
        if not hasattr(value, "__dataclass_fields__"):
            return dict(value) if isinstance(value, Mapping) else sorted(value)
        layout = _LAYOUTS[value.__class__] = _layout(value.__class__)
    plain = {}
    for key, name, default, holds_parts in layout:
        if (item := getattr(value, name)) != default:
            plain[key] = by_name(item) if holds_parts else item
    return plain


def _layout(kind: Any) -> list[tuple[str, str, object, bool]]:
    """Each field's key and name, the value that is left out, and whether it holds components."""
    shape = shape_of(kind)
    return [
        (
            json_key(one.name),
            one.name,
            MISSING if one.name in shape.tags else default_of(one),
            shape.fields[json_key(one.name)].bare == Parts,
        )
        for one in fields(kind)
    ]


def by_name(parts: Iterable[object]) -> dict[str, Component]:
    return {type(part).__name__: part for part in parts if isinstance(part, Component)}
