"""The way back from `encoding.encode`, by type hints. What does not fit raises ValueError.

Unlike `content.validation`, this ignores the bounds on what people write: play can take a stat past them,
and an old save must open after one has been tightened.
"""

from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from components import MATCH_UID, Command, Component, Entity, Event, Rules, View
from components.base import COMPONENTS
from systems.feature import REGISTRY
from trench_ecs.engine.encoding import Parts, tags

T = TypeVar("T")
Reader = Callable[[Any], Any]


def decode(shape: type[T], data: object) -> T:
    hint: Any = shape
    value: T = _reader(hint)(data)
    return value


def decode_snapshot(data: object, rules: Rules) -> View:
    entities = {entity.uid: entity for entity in map(Entity, decode(list[Parts], data))}
    return View(entities | {MATCH_UID: entities[MATCH_UID].having(rules)})


@cache
def _reader(hint: Any) -> Reader:
    origin, args = get_origin(hint), get_args(hint)
    if hint == Parts:
        return lambda data: tuple(map(_component, _only(dict, data).items()))
    if hint in (int, str, bool, NoneType):
        return lambda data: data if type(data) is hint else _misfit(hint.__name__, data)
    if hint is bytes:
        return lambda data: b64decode(_only(str, data))
    if hint is datetime:
        return lambda data: datetime.fromisoformat(_only(str, data))
    if hint in (Command, Event):
        return _first_that_fits(tuple(REGISTRY.kinds(hint).values()))
    if is_dataclass(hint):
        return lambda data: _record(hint, data)
    if origin is Literal:
        return lambda data: data if data in args else _misfit(f"one of {args}", data)
    if origin in (Union, UnionType):
        return _first_that_fits(args)
    if origin in (dict, Mapping) and args[0] is str:
        read = _reader(args[1])
        return lambda data: {key: read(item) for key, item in _only(dict, data).items()}
    if origin is tuple and args[-1] is not ...:
        readers = [_reader(arg) for arg in args]
        return lambda data: tuple(read(item) for read, item in zip(readers, _only(list, data), strict=True))
    if origin in (tuple, list, frozenset):
        read = _reader(args[0])
        return lambda data: origin(map(read, _only(list, data)))
    raise NotImplementedError(f"a save cannot hold a field of type {hint}")


def _component(named: tuple[str, object]) -> Component:
    name, data = named
    if name not in COMPONENTS:
        raise ValueError(f'unknown component "{name}"')
    part: Component = _record(COMPONENTS[name], data)
    return part


def _record(kind: Any, data: object) -> Any:
    readers = _field_readers(kind)
    try:
        return kind(**{name: readers[name](item) for name, item in _only(dict, data).items()})
    except KeyError as error:
        raise ValueError(f"{kind.__name__} has no field {error}") from None
    except TypeError as error:
        raise ValueError(error) from None


@cache
def _field_readers(kind: Any) -> dict[str, Reader]:
    hints = get_type_hints(kind)
    return {field.name: _reader(hints[field.name]) for field in fields(kind)}


def _first_that_fits(hints: tuple[Any, ...]) -> Reader:
    options = [(tags(hint).items(), _reader(hint)) for hint in hints]

    def read(data: Any) -> Any:
        for tag, option in options:
            if not tag or (type(data) is dict and tag <= data.items()):
                try:
                    return option(data)
                except ValueError:
                    continue
        return _misfit("something that this version knows", data)

    return read


def _only(kind: type, data: object) -> Any:
    return data if type(data) is kind else _misfit(kind.__name__, data)


def _misfit(expected: str, data: object) -> Any:
    raise ValueError(f"expected {expected}, but found {data!r:.60}")
