"""A map as the text of a file that a person can edit."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from components import Map
from trench_ecs.content.shapes import default_of


def map_text(layout: Map) -> str:
    """JSON with a line for each row, legend entry, side and unit. What is as usual is left out."""
    data = {"kind": "map", "id": layout.id} | ({"name": layout.name} if layout.name else {}) | _plain(layout)
    return "{\n" + ",\n".join(f"  {_line(key)}: {_lines(value)}" for key, value in data.items()) + "\n}\n"


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        items = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: _plain(item) for field, item in items if item != default_of(field)}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _lines(value: Any) -> str:
    if not (value and isinstance(value, dict | list)):
        return _line(value)
    opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
    return f"{opening}\n    " + ",\n    ".join(_items(value)) + f"\n  {closing}"


def _line(value: Any) -> str:
    if isinstance(value, dict | list):
        return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(_items(value))
    return json.dumps(value, ensure_ascii=False)


def _items(value: dict[str, Any] | list[Any]) -> list[str]:
    if isinstance(value, dict):
        return [f"{_line(key)}: {_line(item)}" for key, item in value.items()]
    return [_line(item) for item in value]
