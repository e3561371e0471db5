"""A type hint seen as JSON. Messages, saves, the schema and the manual are all read off these."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from components import Requirement
from components.base import OPEN_HINTS, Ref, json_key
from trench_ecs.content.problems import Keys

M = TypeVar("M")

Form = Literal["record", "table", "list", "union", "choice", "text", "whole", "number", "flag", "null", "any"]

_FORMS: dict[Any, Form] = {
    **dict.fromkeys((dict, Mapping), "table"),
    **dict.fromkeys((tuple, list, frozenset, Sequence), "list"),
    **dict.fromkeys((Union, UnionType), "union"),
    Literal: "choice",
    str: "text",
    int: "whole",
    float: "number",
    bool: "flag",
    NoneType: "null",
}
_JSON_TYPES: dict[Form, tuple[type, ...]] = {
    "record": (dict,),
    "table": (dict,),
    "list": (list,),
    "text": (str,),
    "whole": (int, float),
    "number": (int, float),
    "flag": (bool,),
    "null": (NoneType,),
}


class Shape:
    """What may be written where a field has this hint."""

    def __init__(self, hint: Any) -> None:
        self.hint = hint = OPEN_HINTS[hint]() if hint in OPEN_HINTS else hint
        self.bare, *self.marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        self.args = get_args(self.bare)
        origin = get_origin(self.bare) or self.bare
        self.form: Form = "record" if is_dataclass(origin) else _FORMS.get(origin, "any")

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        hints = get_type_hints(self.bare, include_extras=True)
        return {json_key(field.name): shape_of(hints[field.name]) for field in fields(self.bare)}

    @cached_property
    def tags(self) -> dict[str, object]:
        """A record's fields that have only one value, such as a command's `do`. They tell classes apart."""
        inner = self.fields.items() if self.form == "record" else ()
        return {name: one.args[0] for name, one in inner if one.form == "choice" and len(one.args) == 1}

    @cached_property
    def settable(self) -> dict[str, Field[Any]]:
        """A record's fields, without those that only the rules may set."""
        inherited_last = sorted(fields(self.bare), key=lambda field: bool(field.kw_only))
        return {json_key(field.name): field for field in inherited_last if not field.metadata.get("in_play")}

    @cached_property
    def attributes(self) -> dict[str, str]:
        """A record's field for each of its keys in JSON."""
        return {json_key(field.name): field.name for field in fields(self.bare)}

    @cached_property
    def parts(self) -> list["Shape"]:
        """A union's arms, a table's key and value, or a list's items."""
        return [shape_of(arg) for arg in self.args if arg is not ...] or [shape_of(Any)] * 2

    @cached_property
    def is_fixed(self) -> bool:
        """Whether this is a list in which each place has its own shape, as a tile has."""
        return get_origin(self.bare) is tuple and ... not in self.args

    @cached_property
    def within(self) -> set["Shape"]:
        """This shape and all under it."""
        seen, waiting = {self}, [self]
        while waiting:
            shape = waiting.pop()
            parts = shape.parts if shape.form in ("union", "list", "table") else []
            inner = set(shape.fields.values() if shape.form == "record" else parts) - seen
            seen |= inner
            waiting += inner
        return seen

    @cached_property
    def markers(self) -> set[type]:
        """The types of all markers in or under this shape."""
        return {type(mark) for shape in self.within for mark in shape.marks}

    @property
    def length(self) -> tuple[int, int | None]:
        if self.is_fixed:
            return len(self.args), len(self.args)
        return self.bound("min_length") or 0, self.bound("max_length")

    def bound(self, name: str) -> Any:
        """The limit of this name (`ge`, `max_length`, ...) that a marker sets, or `None`."""
        limits = (getattr(mark, name, None) for mark in reversed(self.marks))
        return next((limit for limit in limits if limit is not None), None)

    def mark(self, kind: type[M]) -> M | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    def fits(self, value: Any) -> bool:
        """Whether the value is of the right sort, whatever is wrong inside it."""
        if self.form == "union":
            return any(arm.fits(value) for arm in self.parts)
        if self.form == "choice":
            return value in self.args
        return self.form == "any" or type(value) in _JSON_TYPES[self.form]

    def arm_for(self, value: Any) -> "Shape":
        """Of a union, the arm that the writer most likely meant. Otherwise, or if none fits, this shape."""
        if self.form != "union":
            return self
        arms = [arm for arm in self.parts if arm.fits(value)]
        if len(arms) == 1:
            return arms[0].arm_for(value)
        return max(arms, key=lambda arm: arm._likeness(value)).arm_for(value) if arms else self

    def child(self, key: Any) -> "Shape | None":
        """The shape of what a record, table or list holds under this key."""
        if self.form == "record":
            return self.fields.get(key)
        if self.form == "table":
            return self.parts[1]
        if self.is_fixed:
            return self.parts[key] if key < len(self.parts) else None
        return self.parts[0] if self.form == "list" else None

    def _likeness(self, value: Any) -> tuple[bool, int, int]:
        """The key that names it counts first, then choices that agree, then known keys."""
        if self.form != "record":
            return False, 0, 0
        first = next(iter(self.settable), None)
        is_named = (
            self.tags.items() <= value.items()
            if self.tags
            else first in value and issubclass(self.bare, Requirement)
        )
        known = [(self.fields[key], item) for key, item in value.items() if key in self.fields]
        agreed = sum(1 if tag.fits(item) else -1 for tag, item in known if tag.form == "choice")
        return is_named, agreed, len(known)


_known = cache(Shape)
shape_of: Callable[[Any], Shape] = _known
forget_shapes = _known.cache_clear
"""Call it when a hint in `OPEN_HINTS` has come to mean something else."""


def default_of(field: Field[Any]) -> Any:
    """The field's default, or `MISSING`."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def map_marked(
    shape: Shape | None, value: Any, kind: type[M], change: Callable[[M, str, Keys], str], keys: Keys = ()
) -> Any:
    """The data with each text that has a marker of this kind passed through `change`."""
    if shape is None or kind not in shape.markers or not (shape := shape.arm_for(value)).fits(value):
        return value
    if isinstance(value, str):
        mark = shape.mark(kind)
        return value if mark is None else change(mark, value, keys)
    if isinstance(value, list):
        return [map_marked(shape.child(i), item, kind, change, (*keys, i)) for i, item in enumerate(value)]
    if isinstance(value, dict):
        key_shape = shape.parts[0] if shape.form == "table" else None
        return {
            map_marked(key_shape, key, kind, change, (*keys, key)): map_marked(
                shape.child(key), item, kind, change, (*keys, key)
            )
            for key, item in value.items()
        }
    return value


def without_nulls(shape: Shape, value: Any) -> Any:
    """The data without the keys that `null` has removed. An unknown key stays, to be reported."""
    if not isinstance(value, dict) or (shape := shape.arm_for(value)).form not in ("record", "table"):
        return value
    kept = {}
    for key, item in value.items():
        child = shape.child(key)
        if child is None:
            kept[key] = item
        elif item is not None or child.fits(None):
            kept[key] = without_nulls(child, item)
    return kept


def references_in(value: Any, shape: Shape | None = None) -> Iterator[tuple[str, str]]:
    """The kind and id of each definition that a record names, however deep."""
    if is_dataclass(value):
        shape = shape_of(type(value))
    if shape is None or Ref not in shape.markers:
        return
    if is_dataclass(value):
        for key, name in shape.attributes.items():
            yield from references_in(getattr(value, name), shape.fields[key])
    elif shape.form == "union":
        yield from (named for arm in shape.parts for named in references_in(value, arm))
    elif isinstance(value, tuple) and shape.form == "list":
        yield from (named for item in value for named in references_in(item, shape.parts[0]))
    elif isinstance(value, Mapping) and shape.form == "table":
        for key, item in value.items():
            yield from (*references_in(key, shape.parts[0]), *references_in(item, shape.parts[1]))
    elif isinstance(value, str) and (ref := shape.mark(Ref)):
        yield ref.kind, value
