"""Turning the game's own JSON into dataclasses without pydantic, whose schemas take long to build.

Only keys and types are looked at. Limits are left to `trench-ecs check`, and a test holds that both ways
give the same definitions.
"""

from typing import Any, get_origin

from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.shapes import Shape, shape_of
from trench_ecs.content.validation import as_json_data, attempt


def attempt_trusted(hint: Any, data: Any, keys: Keys = ()) -> tuple[Any, list[Fault]]:
    """As `attempt`, which has the last word on whatever does not plainly fit."""
    try:
        return _construct(shape_of(hint), data), []
    except (TypeError, ValueError, LookupError, AssertionError):
        return attempt(hint, data, keys)


def _construct(shape: Shape, value: Any) -> Any:
    shape = shape.arm_for(value)
    if not shape.fits(value):
        raise TypeError
    match shape.form:
        case "record":
            names, shapes = shape.attributes, shape.fields
            return shape.bare(**{names[key]: _construct(shapes[key], item) for key, item in value.items()})
        case "table":
            key_shape, item_shape = shape.parts
            return {_construct(key_shape, key): _construct(item_shape, item) for key, item in value.items()}
        case "list" if get_origin(shape.bare) is tuple:
            parts = shape.parts if shape.is_fixed else shape.parts[:1] * len(value)
            return tuple(_construct(part, item) for part, item in zip(parts, value, strict=True))
        case "number":
            return float(value)
        case "any" if shape.bare is Any:
            return as_json_data(value)
        case "text" | "whole" | "choice" | "flag" | "null" if not isinstance(value, float):
            return value
    raise TypeError
