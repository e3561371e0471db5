"""A snapshot as plain JSON data, and its hash."""

from dataclasses import fields, is_dataclass
from hashlib import blake2b
from typing import Any

import orjson

from components import Component, View


def plain(value: Any) -> Any:
    """JSON data with defaults left out, so that a new field changes no earlier hash."""
    if not is_dataclass(value):
        return value
    items = ((field, getattr(value, field.name)) for field in fields(value))
    return {field.name: plain(item) for field, item in items if item != field.default}


def plain_components(components: Any) -> dict[str, Any]:
    return {type(part).__name__: plain(part) for part in components if isinstance(part, Component)}


def plain_entities(view: View) -> list[dict[str, Any]]:
    """Every entity's components by name, in uid order. The rules are not among them."""
    return [plain_components(view.entities[uid].parts.values()) for uid in sorted(view.entities)]


def state_hash(view: View) -> str:
    return blake2b(
        orjson.dumps(plain_entities(view), option=orjson.OPT_SORT_KEYS), digest_size=16
    ).hexdigest()
