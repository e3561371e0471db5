"""Sharing long texts out over the room that there is."""

from collections.abc import Sequence

from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources


def leaves(
    items: Sequence[Node], width: int, height: int, gap: int, resources: Resources
) -> list[list[Node]]:
    """The items in as many columns of this size as they need. There is always one."""
    found: list[list[Node]] = [[]]
    used = 0
    for item in items:
        box = Box(node("column", item), resources, 1, resources.theme.inks.text)
        box.arrange(width, height)
        if found[-1] and used + box.children[0].height > height:
            found, used = [*found, []], 0
        found[-1].append(item)
        used += box.children[0].height + gap
    return found
