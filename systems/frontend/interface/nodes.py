"""How a screen says what it wants shown."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Node(NamedTuple):
    prefab: str
    children: tuple["Node", ...]
    parts: tuple[object, ...]
    """Components to add to the prefab's. A `Phrase` is its caption, and an `Owner` gives team colours."""
    layout: dict[str, Any]
    """Fields of the prefab's `Layout` to change."""


def node(prefab: str, *items: object, **layout: Any) -> Node:
    """A widget. Items are child nodes and components, or lists of them; `None` and `False` are left out."""
    flat = list(_flattened(items))
    children = tuple(item for item in flat if isinstance(item, Node))
    return Node(prefab, children, tuple(item for item in flat if not isinstance(item, Node)), layout)


def _flattened(items: Any) -> Iterator[object]:
    for item in items:
        if isinstance(item, list | Iterator):
            yield from _flattened(item)
        elif item is not None and item is not False:
            yield item
