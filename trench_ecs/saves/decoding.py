"""The way back from `encoding.encode`, by type hints. What does not fit raises ValueError.

Unlike `content.validation`, this ignores the bounds on what people write: play can take a stat past them,
and an old save must open after one has been tightened.
"""

from base64 import b64decode
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, get_origin

from components import MATCH_UID, Command, Component, Entity, Event, Rules, View
from components.base import COMPONENTS
from systems.feature import REGISTRY
from trench_ecs.content.shapes import Shape, shape_of
from trench_ecs.engine.encoding import Parts

T = TypeVar("T")
Reader = Callable[[Any], Any]


def decode(shape: type[T], data: object) -> T:
    hint: Any = shape
    value: T = _reader(shape_of(hint))(data)
    return value


def decode_snapshot(data: object, rules: Rules) -> View:
    entities = {entity.uid: entity for entity in map(Entity, decode(list[Parts], data))}
    return View(entities | {MATCH_UID: entities[MATCH_UID].having(rules)})


def check_storable(kind: type) -> None:
    """Raise `NotImplementedError` if a field of this record, however deep, could not be read back."""
    for shape in shape_of(kind).within - {shape_of(Component)}:
        _reader(shape)


@cache
def _reader(shape: Shape) -> Reader:
    hint, form = shape.bare, shape.form
    if hint == Parts:
        return lambda data: tuple(map(_component, _only(dict, data).items()))
    if form in ("whole", "text", "flag", "null"):
        return lambda data: data if type(data) is hint else _misfit(hint.__name__, data)
    if hint is bytes:
        return lambda data: b64decode(_only(str, data))
    if hint is datetime:
        return lambda data: datetime.fromisoformat(_only(str, data))
    for base in (Command, Event):
        if shape is shape_of(base):
            return _first_that_fits(map(shape_of, REGISTRY.kinds(base).values()))
    if form == "record":
        return lambda data: _record(shape, data)
    if form == "choice":
        return lambda data: data if data in shape.args else _misfit(f"one of {shape.args}", data)
    if form == "union":
        return _first_that_fits(shape.parts)
    if form == "table" and shape.parts[0].form == "text":
        read = _reader(shape.parts[1])
        return lambda data: {key: read(item) for key, item in _only(dict, data).items()}
    if shape.is_fixed:
        readers = list(map(_reader, shape.parts))
        return lambda data: tuple(read(item) for read, item in zip(readers, _only(list, data), strict=True))
    if (container := get_origin(hint)) in (tuple, list, frozenset):
        read = _reader(shape.parts[0])
        return lambda data: container(map(read, _only(list, data)))
    raise NotImplementedError(f"a save cannot hold a field of type {hint}")


def _component(named: tuple[str, object]) -> Component:
    name, data = named
    if name not in COMPONENTS:
        raise ValueError(f'unknown component "{name}"')
    part: Component = _record(shape_of(COMPONENTS[name]), data)
    return part


def _record(shape: Shape, data: object) -> Any:
    kind, readers, names = shape.bare, _field_readers(shape), shape.attributes
    try:
        return kind(**{names[key]: readers[key](item) for key, item in _only(dict, data).items()})
    except KeyError as error:
        raise ValueError(f"{kind.__name__} has no field {error}") from None
    except TypeError as error:
        raise ValueError(error) from None


@cache
def _field_readers(shape: Shape) -> dict[str, Reader]:
    return {name: _reader(inner) for name, inner in shape.fields.items()}


def _first_that_fits(shapes: Iterable[Shape]) -> Reader:
    options = [(shape.tags.items(), _reader(shape)) for shape in shapes]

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
