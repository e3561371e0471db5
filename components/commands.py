"""What a command is, and the two that belong to no feature."""

from dataclasses import is_dataclass
from functools import reduce
from operator import or_
from typing import Any, Literal

from components.base import OPEN_HINTS, open_schema, record

_DEFINED: dict[tuple[str, str], Any] = {}


class Command:
    """What a player asks for: the only way to change a match, and the first step of its own resolution.

    Each has a field `do`, whose one value is its name in JSON.
    """

    __slots__ = ()
    do: str

    def __init_subclass__(cls) -> None:
        _DEFINED[cls.__module__, cls.__name__] = cls

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return open_schema(cls, source, handler)


def any_command() -> Any:
    """The union of all commands that have been defined, which is what the hint `Command` means in JSON."""
    return reduce(or_, filter(is_dataclass, _DEFINED.values()))


OPEN_HINTS[Command] = any_command


@record
class Undo(Command):
    """Take back the last command."""

    do: Literal["undo"] = "undo"


@record
class Redo(Command):
    """Play again what was taken back."""

    do: Literal["redo"] = "redo"
