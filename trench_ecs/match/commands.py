"""Commands from dicts."""

from collections.abc import Mapping
from dataclasses import Field, asdict, fields
from typing import Any, get_args

from components import Command, Tile
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.validation import validate
from trench_ecs.match.errors import IllegalCommand

BY_NAME: dict[str, type[Command]] = {
    kind.__dataclass_fields__["do"].default: kind for kind in get_args(Command)
}
_FIELDS = {kind: fields(kind) for kind in BY_NAME.values()}


def as_command(data: object, file: str = "", place: str = "") -> Command:
    """The command that a dict describes. A command object is checked, as it may hold lists for tiles."""
    if isinstance(data, Command):
        if all(_is_plain(getattr(data, field.name), field) for field in _FIELDS[type(data)]):
            return data
        data = asdict(data)
    name = data.get("do") if isinstance(data, Mapping) else None
    if not isinstance(name, str):
        raise IllegalCommand(Problem(file, place, 'expected a command, such as {"do": "end_turn"}'))
    if name not in BY_NAME:
        hint = did_you_mean(name, BY_NAME) or f"; expected one of {', '.join(BY_NAME)}"
        raise IllegalCommand(Problem(file, place, f'unknown command "{name}"{hint}'))
    try:
        return validate(BY_NAME[name], data, file, place)
    except BadInput as error:
        raise IllegalCommand(*error.problems) from None


def _is_plain(value: Any, field: Field[Any]) -> bool:
    """Whether the value is surely right as it is, which spares the computer players a validation."""
    if field.type == Tile:
        return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int
    return type(value) is field.type or (type(value) is str and value == field.default)
