"""Turning parsed JSON into dataclasses, or into a list of what is wrong with it.

Pydantic judges, in its strict JSON mode. Its errors are then put into plain words.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from numbers import Integral
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, PydanticSerializationError, to_json, to_jsonable_python

from trench_ecs.content.problems import BadInput, Fault, Keys, Problem, key_path
from trench_ecs.content.shapes import Shape, shape_of
from trench_ecs.content.slips import mending, naming_faults, stray_key, unknown_word
from trench_ecs.content.wording import expected, found, meant

T = TypeVar("T")
MOST_CHOICES = 8
"""A message spells out no more than these, if it has a suggestion."""


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validate(shape: type[T], data: object, file: str = "", place: str = "") -> T:
    """The data as a value of this type. Raises `BadInput` with every problem, each under `place`."""
    try:
        plain = _as_json_data(data)
        if isinstance(plain, dict) and not place:
            plain.pop("$schema", None)
        value: T
        value, faults = attempt(shape, plain)
    except (PydanticSerializationError, UnicodeError, RecursionError):
        cause = "expected only what JSON can hold: numbers, texts, lists and objects"
        raise BadInput(Problem(file, place, cause)) from None
    if faults:
        raise BadInput(*(Problem(file, key_path(keys, place), cause) for keys, cause in faults))
    return value


def attempt(hint: Any, data: Any, keys: Keys = ()) -> tuple[Any, list[Fault]]:
    """The value that JSON data describes and no faults, or `None` and the faults."""
    data = _as_json_data(data)
    try:
        return adapter(hint).validate_json(to_json(data), strict=True), []
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    # Pydantic reports a union once for each arm. One explanation serves for them all.
    stops: dict[Keys, tuple[Shape, Any, ErrorDetails]] = {}
    for error in errors:
        shape, value, steps = _follow(shape_of(hint), data, error["loc"])
        stops.setdefault(steps if shape.form == "union" else error["loc"], (shape, value, error))
    faults = [fault for steps, stop in stops.items() for fault in _explain(*stop, keys, steps)]
    return None, list(dict.fromkeys(faults))


def _as_json_data(value: Any) -> Any:
    """Python's many spellings as JSON's few: a tuple is a list, and 70.0 is 70."""
    if value is None or isinstance(value, str | bool) or type(value) is int:
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, list | tuple):
        return [_as_json_data(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _as_json_data(item) for key, item in value.items()}
    return int(value) if isinstance(value, Integral) else to_jsonable_python(value)


def _follow(shape: Shape, value: Any, location: Keys) -> tuple[Shape, Any, Keys]:
    """Go down to an error's place, as far as the data goes and no further than a union."""
    for depth, key in enumerate(location):
        child = shape.child(key)
        if child is None or key not in (value if isinstance(value, dict) else range(len(value))):
            return shape, value, location[:depth]
        if location[depth + 1 :] == ("[key]",):
            return shape.parts[0], key, location[: depth + 1]
        shape, value = child, value[key]
    return shape, value, location


def _explain(shape: Shape, value: Any, error: ErrorDetails, keys: Keys, steps: Keys) -> Iterator[Fault]:
    here = (*keys, *steps)
    if error["type"] == "too_short" and shape.form == "list" and len(value) >= shape.length[0]:
        return  # Pydantic counts only the items that are right, and the others have their own errors.
    if stray := next(naming_faults(shape, value, here), None):
        yield stray
    elif (arm := shape.arm_for(value)) is not shape:
        yield from attempt(arm.hint, value, here)[1] or [(here, error["msg"])]
    elif error["type"] in ("value_error", "assertion_error"):
        yield here, str(error["ctx"]["error"])
    elif shape.form == "record" and isinstance(value, dict) and steps:
        yield from _explain_key(shape, value, here)
    elif len(words := _vocabulary(shape)) > MOST_CHOICES and isinstance(key := here[-1] if here else 0, str):
        yield here, unknown_word(key, value, words)
    else:
        # The error of a list that is too short is at the item that is not there.
        is_short = error["type"] == "missing" and shape.form == "list"
        place = here[:-1] if is_short or here[-1:] == ("[key]",) else here
        yield place, f"expected {expected(shape)}, but found {found(value)}{mending(shape, value)}"


def _vocabulary(shape: Shape) -> list[str]:
    """The words that may be written here, if nothing else may."""
    arms = [arm for arm in shape.parts if arm.form != "null"] if shape.form == "union" else [shape]
    return [str(word) for word in arms[0].args] if [arm.form for arm in arms] == ["choice"] else []


def _explain_key(record: Shape, value: dict[str, Any], keys: Keys) -> Iterator[Fault]:
    key = str(keys[-1])
    if key not in record.fields:
        yield keys, stray_key(record, key)
    elif key not in (meant(other, record.settable) for other in value if other not in record.fields):
        yield keys[:-1], f'"{key}" is missing; expected {expected(record.fields[key])}'
