"""Making do with the room that there is: its size, scrolling, and leaves of long texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components import Phrase
from components.screen import Control, Viewport
from components.scrolling import Scroll
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources
from systems.queries.words import joined
from systems.world import single

ROOMY = 1150, 640
"""A screen that is narrower or lower than this is small."""
ENDLESS = 2**20
RIM = 48, 111
"""What a dialog's edge, title and buttons take of a small screen."""


def room() -> tuple[int, int]:
    """The screen's width and height in a widget's units. At 150 % that is at least 853 × 480."""
    viewport = single(Viewport)
    # The division can fall just short of a whole number.
    return int(viewport.width / viewport.scale + 0.01), int(viewport.height / viewport.scale + 0.01)


def is_small() -> bool:
    width, height = room()
    return width < ROOMY[0] or height < ROOMY[1]


def dialog_room() -> tuple[int, int]:
    """The most that a dialog has between its title and its buttons."""
    width, height = room()
    return width - RIM[0], height - RIM[1] - (0 if is_small() else 24)


def rows_that_fit(each: int, most: int, besides: int = 0) -> int:
    """How many rows of this height a dialog has room for, `besides` the height of its other parts."""
    return max(1, min(most, (dialog_room()[1] - besides) // each))


def scroll(name: str, *items: object, **layout: Any) -> Node:
    """A column that scrolls if it gets too little height. Its bar takes 12 units to the right of it."""
    return node("column", Scroll(name), *items, **layout)


def unlabelled(button: Node, keyed: bool = True, **layout: Any) -> Node:
    """A button that is only its icon, its extras and its key. Its label goes into its tooltip."""
    picture, label, _, *rest = button.children
    [control] = (part for part in button.parts if isinstance(part, Control))
    said = [part for part in (*label.parts, control.tooltip) if isinstance(part, Phrase)]
    shown = [child for child in rest if keyed or child.prefab != "key_cap"]
    tight = {"padding": (6, 0), "gap": 3, "justify": "centre"}
    about = replace(control, tooltip=joined("lines", said))
    return node(button.prefab, about, picture, shown, **button.layout | tight | layout)


def leaves(
    items: Sequence[Node], width: int, height: int, gap: int, resources: Resources
) -> list[list[Node]]:
    """The items in as many columns of this size as they need. There is always one."""
    found: list[list[Node]] = [[]]
    # Type is not quite in proportion at another scale, so it is measured as it will be shown.
    used, scale = 0.0, single(Viewport).scale
    for item in items:
        box = Box(node("column", item), resources, scale, resources.theme.inks.text)
        box.arrange(int(width * scale), ENDLESS)
        tall = box.children[0].height / scale
        if found[-1] and used + tall > height:
            found, used = [*found, []], 0
        found[-1].append(item)
        used += tall + gap
    return found
