"""What all components and definitions share: how they are declared, and the types of their fields.

A field's docstring is its entry in the JSON Schema and in the manual.
"""

import sys
from collections.abc import Callable, Container
from dataclasses import dataclass, field, fields, make_dataclass
from functools import cache, reduce
from operator import attrgetter, or_
from typing import Annotated, Any, ClassVar, Literal, TypeVar, dataclass_transform

from annotated_types import Interval, Len
from pydantic import TypeAdapter
from pydantic_core import core_schema, to_json

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Make a frozen, slotted dataclass. Snapshots share such values instead of copying them."""
    cls.__pydantic_config__ = {"extra": "forbid", "alias_generator": json_key}  # type: ignore[attr-defined]
    made = dataclass(frozen=True, slots=not issubclass(cls, Extensible))(cls)
    RECORDS.append(made)
    _enter(made)
    return made


def json_key(name: str) -> str:
    """A field's key in JSON. One that Python reserves, such as `if`, ends in an underscore in the code."""
    return name.removesuffix("_")


def opens(base: type[T]) -> type[T]:
    """Mark a class whose hint means, in JSON, any record that extends it. So a plug-in can add one."""
    OPEN_HINTS[base] = lambda: reduce(or_, members_of(base))
    return base


def members_of(base: type[T]) -> list[type[T]]:
    """The records that extend a class, without those that only hold keywords for others to inherit."""
    kinds: list[Any] = [kind for kind in RECORDS if issubclass(kind, base)]
    return [kind for kind in kinds if not all(one.kw_only for one in fields(kind))]


def open_schema(kind: type, source: Any, handler: Any) -> Any:
    """What pydantic is to make of a class that may be in `OPEN_HINTS`."""
    return handler.generate_schema(OPEN_HINTS[kind]()) if kind in OPEN_HINTS else handler(source)


def shared_schema(kind: type, source: Any, handler: Any) -> Any:
    """The same for a large union. It is built once, and not again in each record that holds it."""
    if kind not in OPEN_HINTS:
        return handler(source)
    return core_schema.no_info_plain_validator_function(
        lambda data: _adapter(kind, len(RECORDS)).validate_json(to_json(data), strict=True)
    )


@cache
def _adapter(kind: type, records: int) -> TypeAdapter[Any]:
    return TypeAdapter(OPEN_HINTS[kind]())


def _enter(kind: type) -> None:
    if issubclass(kind, Component):
        COMPONENTS[kind.__name__] = kind
    if issubclass(kind, Definition):
        DEFINITIONS.update(dict.fromkeys(kind.KINDS, kind))


def forget_records(packages: Container[str], kinds: Container[type] = ()) -> None:
    """Take these packages and these records out of mods and saves, and give back any name that they took."""
    RECORDS[:] = [
        kind for kind in RECORDS if package_of(kind.__module__) not in packages and kind not in kinds
    ]
    COMPONENTS.clear()
    DEFINITIONS.clear()
    for kind in RECORDS:
        _enter(kind)


def package_of(module: str) -> str:
    return module.partition(".")[0]


class Extensible:
    """A record to which a feature may add a field, with `add_field`."""

    __slots__ = ()


def add_field(owner: type[Extensible], name: str, hint: Any, default: Any, doc: str) -> Callable[[Any], Any]:
    """Give a record one more field, and return the function that reads it.

    The field is then checked, saved and documented like the others. Its default must mean "switched off".
    """
    if hasattr(owner, name) or name in owner.__annotations__:
        raise TypeError(f"{owner.__name__} already has the field {name}")
    caller = package_of(sys._getframe(1).f_globals["__name__"])
    added = name, hint, field(default=default, metadata={"doc": doc, "added_by": caller})
    wider = make_dataclass(owner.__name__, [added], bases=(owner,), frozen=True)
    for member in (name, "__init__", "__repr__", "__eq__", "__hash__", "__dataclass_fields__"):
        setattr(owner, member, getattr(wider, member))
    owner.__annotations__[name] = hint
    return attrgetter(name)


class Component:
    """Data on an entity. Prefabs and snapshots know a component by its class name."""

    __slots__ = ()


class Stat(Component):
    """Set by a prefab, read by the rules, and stored in snapshots."""

    __slots__ = ()


class State(Component):
    """Made by the rules during play, and stored in snapshots. No prefab has one."""

    __slots__ = ()


class Look(Component):
    """Set by a prefab, for the screen alone. It never enters a match or its hash."""

    __slots__ = ()


class Definition:
    """One entry of a content file. Its `kind` chooses the class."""

    __slots__ = ()
    KINDS: ClassVar[tuple[str, ...]]
    id: str


RECORDS: list[type] = []
OPEN_HINTS: dict[Any, Callable[[], Any]] = {}
"""Hints that features add to, each with the function that gives the union or the choice so far."""
COMPONENTS: dict[str, type[Component]] = {}
DEFINITIONS: dict[str, type[Definition]] = {}

IN_PLAY: dict[str, Any] = {"in_play": True}
"""Field metadata: the rules set this field, and a prefab may not."""


@record
class Ref:
    """Marks a string as the id of a definition of this kind."""

    kind: str


@record
class Asset:
    """Marks a string as a file's path. Once loaded, it is a key of `Catalog.files`."""

    kind: Literal["picture", "font", "sound", "sheet"]


Tile = tuple[int, int]
Amount = Annotated[int, Interval(ge=0, le=1_000_000)]
Positive = Annotated[int, Interval(ge=1, le=1_000_000)]
Few = Annotated[int, Interval(ge=0, le=100)]
Percent = Annotated[int, Interval(ge=0, le=100)]
Scale = Annotated[int, Interval(ge=0, le=1000)]
"""A percentage that may pass 100."""
Reach = Annotated[int, Interval(ge=0, le=256)]
Picture = Annotated[str, Asset("picture")]
Pictures = Picture | Annotated[tuple[Picture, ...], Len(1, 4)]
"""One picture for every team, or a list with one for each."""
