"""Commands from dicts."""

from collections.abc import Mapping
from dataclasses import fields
from typing import get_args

from components import Command
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.validation import validate
from trench_ecs.match.errors import IllegalCommand

BY_NAME: dict[str, type[Command]] = {
    kind.__dataclass_fields__["do"].default: kind for kind in get_args(Command)
}


def as_command(data: object, file: str = "", place: str = "") -> Command:
    """The command that a dict describes. A command object is checked, as it may hold lists for tiles."""
    if isinstance(data, Command):
        values = {field.name: getattr(data, field.name) for field in fields(data)}
        if all(map(_is_plain, values.values())):
            return data
        data = values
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


def _is_plain(value: object) -> bool:
    if type(value) is tuple:
        return len(value) == 2 and type(value[0]) is type(value[1]) is int
    return type(value) in (int, str)
