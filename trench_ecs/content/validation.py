"""Turning parsed JSON into dataclasses, or into a list of what is wrong with it.

Pydantic judges, in its strict JSON mode. Its errors are then put into plain words.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from numbers import Integral
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, PydanticSerializationError, to_json, to_jsonable_python

from components import Requirement
from trench_ecs.content.problems import BadInput, Fault, Keys, Problem, did_you_mean, key_path
from trench_ecs.content.shapes import Shape, shape_of
from trench_ecs.content.wording import expected, found, unknown

T = TypeVar("T")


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
    if stray := next(_stray_tags(shape, value, here), None):
        yield stray
    elif (arm := shape.arm_for(value)) is not shape:
        yield from attempt(arm.hint, value, here)[1] or [(here, error["msg"])]
    elif error["type"] in ("value_error", "assertion_error"):
        yield here, str(error["ctx"]["error"])
    elif shape.form == "record" and isinstance(value, dict) and steps:
        yield from _explain_key(shape, value, here)
    else:
        # The error of a list that is too short is at the item that is not there.
        is_short = error["type"] == "missing" and shape.form == "list"
        place = here[:-1] if is_short or here[-1:] == ("[key]",) else here
        yield place, f"expected {expected(shape)}, but found {found(value)}{_hint(shape, value)}"


def _stray_tags(shape: Shape, value: Any, keys: Keys) -> Iterator[Fault]:
    """A key that tells a union's records apart, with a word that none of them has."""
    arms = [arm for arm in shape.parts if arm.form == "record"] if shape.form == "union" else []
    if arms and isinstance(value, dict) and all(issubclass(arm.bare, Requirement) for arm in arms):
        names = [next(iter(arm.settable)) for arm in arms]
        if value.keys().isdisjoint(names):
            strays = [key for key in value if not any(key in arm.fields for arm in arms)]
            yield (*keys, *strays[:1]), unknown("condition", next(iter(strays or value), ""), names)
    for key, word in value.items() if len(arms) > 1 and isinstance(value, dict) else ():
        if all(key in arm.fields and arm.fields[key].form == "choice" for arm in arms):
            known = [tag for arm in arms for tag in arm.fields[key].args]
            if word not in known:
                yield (*keys, key), unknown(key, str(word), known)


def _explain_key(record: Shape, value: dict[str, Any], keys: Keys) -> Iterator[Fault]:
    key = str(keys[-1])
    if key not in record.fields:
        yield keys, unknown("key", key, record.settable)
        return
    meant = (did_you_mean(other, record.settable) for other in value if other not in record.fields)
    if did_you_mean(key, [key]) not in meant:
        yield keys[:-1], f'"{key}" is missing; expected {expected(record.fields[key])}'


def _hint(shape: Shape, value: Any) -> str:
    if not isinstance(value, str):
        return ""
    arms = shape.parts if shape.form == "union" else [shape]
    if value.lstrip("-").isdigit() and any(arm.form in ("whole", "number") for arm in arms):
        return "; leave out the quotes"
    return did_you_mean(value, (str(word) for arm in arms if arm.form == "choice" for word in arm.args))
