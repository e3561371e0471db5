"""Commands from dicts."""

from collections.abc import Callable, Mapping
from dataclasses import Field, asdict, fields
from functools import cache
from typing import Any, cast

from components import Command, Tile
from systems.feature import REGISTRY
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.validation import validate
from trench_ecs.engine.errors import IllegalCommand

_fields: Callable[[Any], tuple[Field[Any], ...]] = cache(fields)


def as_command(data: object, file: str = "", place: str = "") -> Command:
    """The command that a dict describes. A command object is checked, as it may hold lists for tiles."""
    if isinstance(data, Command):
        if all(_is_plain(getattr(data, field.name), field) for field in _fields(type(data))):
            return data
        data = asdict(cast(Any, data))
    name = data.get("do") if isinstance(data, Mapping) else None
    if not isinstance(name, str):
        raise IllegalCommand(Problem(file, place, 'expected a command, such as {"do": "end_turn"}'))
    if name not in (known := REGISTRY.kinds(Command)):
        hint = did_you_mean(name, known) or f"; expected one of {', '.join(known)}"
        raise IllegalCommand(Problem(file, place, f'unknown command "{name}"{hint}'))
    try:
        return validate(known[name], data, file, place)
    except BadInput as error:
        raise IllegalCommand(*error.problems) from None


def _is_plain(value: Any, field: Field[Any]) -> bool:
    """Whether the value is surely right as it is, which spares the computer players a validation."""
    if field.type == Tile:
        return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int
    return type(value) is field.type or (type(value) is str and value == field.default)
