"""A snapshot as JSON, and its hash. Type hints drive it, so a new component needs no work here."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from hashlib import blake2b
from typing import Any, Literal, get_args, get_origin, get_type_hints

import orjson

from components import Component, View

Parts = tuple[Component, ...]
"""The hint of a field that holds any components. It is written as an object, by class name."""


def encode(value: object) -> bytes:
    """JSON with sorted keys and without defaults, so that a new field changes no earlier hash."""
    return orjson.dumps(value, _plain, orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_SORT_KEYS)


def entities_of(view: View) -> list[dict[str, Component]]:
    """Every entity's components by name, in uid order. The rules are not among them."""
    return [_by_name(view.entities[uid].parts.values()) for uid in sorted(view.entities)]


def state_hash(view: View) -> str:
    return blake2b(encode(entities_of(view)), digest_size=16).hexdigest()


@cache
def tags(kind: Any) -> dict[str, object]:
    """The fields that can have only one value, such as a command's `do`. They tell classes apart."""
    hints = get_type_hints(kind) if is_dataclass(kind) else {}
    literals = {name: hint for name, hint in hints.items() if get_origin(hint) is Literal}
    return {name: get_args(hint)[0] for name, hint in literals.items() if len(get_args(hint)) == 1}


def _plain(value: Any) -> object:
    """One level of a value that orjson does not write by itself."""
    if not hasattr(value, "__dataclass_fields__"):
        if isinstance(value, bytes):
            return b64encode(value).decode()
        return dict(value) if isinstance(value, Mapping) else sorted(value)
    return {
        name: _by_name(item) if holds_parts else item
        for name, default, holds_parts in _layout(value.__class__)
        if (item := getattr(value, name)) != default
    }


@cache
def _layout(kind: Any) -> list[tuple[str, object, bool]]:
    """Each field's name, the value that is left out, and whether it holds components."""
    hints, layout = get_type_hints(kind), []
    for field in fields(kind):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        layout.append(
            (field.name, MISSING if field.name in tags(kind) else default, hints[field.name] == Parts)
        )
    return layout


def _by_name(parts: Iterable[object]) -> dict[str, Component]:
    return {type(part).__name__: part for part in parts if isinstance(part, Component)}
