"""Turning parsed JSON into dataclasses, or into a list of what is wrong with it."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from trench_ecs.content.problems import BadInput, Problem

T = TypeVar("T")


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validate(shape: type[T], data: object, file: str = "", place: str = "") -> T:
    kind: Any = shape
    try:
        value: T = adapter(kind).validate_python(data)
    except ValidationError as error:
        raise BadInput(
            *(Problem(file, ".".join(map(str, (place, *e["loc"]))), e["msg"]) for e in error.errors())
        ) from None
    return value
