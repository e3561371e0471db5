"""The JSON Schema of a content file, for editors.

It is looser than the definitions: a patch or a child may leave out any key, or remove it with `null`.
"""

from dataclasses import MISSING
from typing import Any

from components import Prefab
from components.base import DEFINITIONS
from trench_ecs.content.changing import CHANGEABLE
from trench_ecs.content.definitions import settable_components, written
from trench_ecs.content.descriptions import field_descriptions, summary
from trench_ecs.content.entries import Heading
from trench_ecs.content.shapes import Shape, default_of, shape_of

Schema = dict[str, Any]

_TYPES = {"text": "string", "whole": "integer", "number": "number", "flag": "boolean", "null": "null"}
_LIMITS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


def content_schema() -> Schema:
    records: dict[str, Schema] = {}
    kinds = {
        f"kind_{made.KINDS[0]}": _definition(made, records) for made in dict.fromkeys(DEFINITIONS.values())
    }
    entry = {
        "type": "object",
        "properties": {"kind": {"enum": list(DEFINITIONS)}},
        # A patch or a child need not say its kind, so an entry without one may be any of them.
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in kinds],
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Trench ECS content",
        "anyOf": [{"$ref": "#/$defs/entry"}, {"type": "array", "items": {"$ref": "#/$defs/entry"}}],
        "$defs": {"entry": entry, **kinds, **records},
    }


def _definition(made: Any, records: dict[str, Schema]) -> Schema:
    schema = _record(shape_of(made), records, without=("id", "kind", "components"))
    heading = _record(shape_of(Heading), records)["properties"]
    heading["kind"] = {"enum": list(made.KINDS), "description": heading["kind"]["description"]}
    if set(made.KINDS).isdisjoint(CHANGEABLE):
        del heading["for"]
    schema["properties"] = {"$schema": {"type": "string"}, **heading, **schema["properties"]}
    if issubclass(made, Prefab):
        parts = {
            name: _removable(_value(shape_of(kind), records)) | {"description": summary(kind)}
            for name, kind in settable_components().items()
        }
        schema["properties"]["components"] = _object(parts, "What it is made of. null removes one.")
    return schema


def _record(shape: Shape, records: dict[str, Schema], without: tuple[str, ...] = ()) -> Schema:
    properties = {}
    for name, field in shape.settable.items():
        if name not in without:
            properties[name] = _removable(_value(shape.fields[name], records))
            if description := field_descriptions(shape.bare).get(name):
                properties[name]["description"] = description
            if (default := default_of(field)) not in (MISSING, None):
                properties[name]["default"] = written(default)
    return _object(properties, summary(shape.bare))


def _value(shape: Shape, records: dict[str, Schema]) -> Schema:
    match shape.form:
        case "record":
            name = shape.bare.__name__
            if name not in records:
                records[name] = {}  # A record may hold its own kind.
                records[name] = _record(shape, records)
            return {"$ref": f"#/$defs/{name}"}
        case "union":
            return {"anyOf": [_value(arm, records) for arm in shape.parts]}
        case "choice":
            return {"enum": list(shape.args)}
        case "table":
            keys = _value(shape.parts[0], records) if shape.parts[0].form in ("text", "choice") else {}
            values = _removable(_value(shape.parts[1], records))
            return {"type": "object", "propertyNames": keys, "additionalProperties": values}
        case "list":
            items = [_value(part, records) for part in shape.parts]
            held = {"prefixItems": items} if shape.is_fixed else {"items": items[0]}
            return {"type": "array", **held, **_length(shape, "Items")}
        case "any":
            return {}
    limits = {word: shape.bound(name) for name, word in _LIMITS.items() if shape.bound(name) is not None}
    return {"type": _TYPES[shape.form], **limits, **_length(shape, "Length")}


def _length(shape: Shape, unit: str) -> Schema:
    return {f"{end}{unit}": limit for end, limit in zip(("min", "max"), shape.length, strict=True) if limit}


def _removable(schema: Schema) -> Schema:
    arms, null = schema.get("anyOf", [schema]), {"type": "null"}
    return {"anyOf": arms if null in arms else [*arms, null]}


def _object(properties: Schema, description: str) -> Schema:
    return {
        "type": "object",
        "description": description,
        "properties": properties,
        "additionalProperties": False,
    }
