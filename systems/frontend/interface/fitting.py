"""Making do with the room that there is: its size, scrolling, and leaves of long texts."""

from collections.abc import Sequence
from typing import Any

from components.screen import Viewport
from components.scrolling import Scroll
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources
from systems.world import single

ROOMY = 1150, 640
"""A screen that is narrower or lower than this is small."""


def room() -> tuple[int, int]:
    """The screen's width and height in a widget's units. At 150 % that is at least 853 × 480."""
    viewport = single(Viewport)
    return int(viewport.width / viewport.scale), int(viewport.height / viewport.scale)


def is_small() -> bool:
    width, height = room()
    return width < ROOMY[0] or height < ROOMY[1]


def scroll(name: str, *items: object, **layout: Any) -> Node:
    """A column that scrolls if it gets too little height. Its bar takes 15 units to the right of it."""
    return node("column", Scroll(name), *items, **layout)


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
