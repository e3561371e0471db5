"""Which protocol brought each message and key, so that nobody is sent what they cannot read."""

from dataclasses import field, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

T = TypeVar("T")


def since(protocol: int, default: T) -> T:
    """The default of a key that came with this protocol. On the key `type`, it dates the whole message."""
    return field(default=default, metadata={"since": protocol})


def needed_for(value: object) -> int:
    """The oldest protocol that can say all of a message. A record may tell more in `needs`."""
    if isinstance(value, tuple):
        return max(map(needed_for, value), default=1)
    needs = [getattr(value, "needs", 1) if _keys(value) else 1]
    for one in _keys(value):
        part = getattr(value, one.name)
        if one.name == "type" or part != one.default:
            needs += one.metadata.get("since", 1), needed_for(part)
    return max(needs)


def is_known_in(protocol: int, message: object) -> bool:
    return all(one.metadata.get("since", 1) <= protocol for one in _keys(message) if one.name == "type")


def cut_down(protocol: int, value: T) -> T:
    """A message whose newer keys have their defaults, and so are not written."""
    if isinstance(value, tuple):
        return cast(T, tuple(cut_down(protocol, one) for one in value))
    parts = {
        one.name: one.default
        if one.metadata.get("since", 1) > protocol
        else cut_down(protocol, getattr(value, one.name))
        for one in _keys(value)
    }
    return cast(T, replace(cast(Any, value), **parts)) if parts else value


def _keys(value: object) -> tuple[Any, ...]:
    """Only the protocol's own records have dated keys."""
    is_own = is_dataclass(value) and type(value).__module__.startswith(__package__)
    return fields(cast(Any, value)) if is_own else ()
