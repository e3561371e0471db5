"""How a screen says what it wants shown."""

from typing import Any, NamedTuple


class Node(NamedTuple):
    """A widget that a panel wants shown."""

    prefab: str
    children: tuple["Node", ...]
    parts: tuple[object, ...]
    """Components to add to the prefab's. A `Phrase` is its caption, and an `Owner` gives team colours."""
    layout: dict[str, Any]
    """Fields of the prefab's `Layout` to change."""


def node(prefab: str, *items: object, **layout: Any) -> Node:
    """A widget. Items are child nodes and components, or lists of them; `None` and `False` are left out."""
    children: list[Node] = []
    parts: list[object] = []
    _sort(items, children, parts)
    return Node(prefab, tuple(children), tuple(parts), layout)


def _sort(items: Any, children: list[Node], parts: list[object]) -> None:
    for item in items:
        if isinstance(item, Node):
            children.append(item)
        elif item is None or item is False:
            continue
        elif isinstance(item, list) or hasattr(item, "__next__"):
            _sort(item, children, parts)
        else:
            parts.append(item)
