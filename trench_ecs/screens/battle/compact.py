"""Fitting the battle's buttons and notes into little room. Lengths are in the interface's units."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from components import Phrase
from components.screen import Control, Viewport
from systems.frontend.interface.layout import Box
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, space, text
from systems.frontend.resources import Resources
from systems.queries.words import joined
from systems.world import single

GAP = 3
UNBOUNDED = 4000
REMEMBERED = 24
"""Measurements of each kind of widget. The widgets are built again whenever the pointer changes tile."""
Measured = deque[tuple[Node, tuple[int, int]]]


def size_of(widget: Node, width: int | None = None) -> tuple[int, int]:
    """The room that a widget takes at this width, or else at the width that it would like."""
    resources, scale = single(Resources), single(Viewport).scale
    known = _measurements(resources, scale)[widget.prefab, width]
    if found := next((size for earlier, size in known if earlier == widget), None):
        return found
    holder = column(sized(widget, grow=0), align="stretch" if width else "start")
    box = Box(holder, resources, scale, resources.theme.inks.text)
    box.arrange(round((width or UNBOUNDED) * scale), UNBOUNDED)
    size = math.ceil(box.children[0].width / scale), math.ceil(box.children[0].height / scale)
    known.appendleft((widget, size))
    return size


@lru_cache(maxsize=2)
def _measurements(resources: Resources, scale: float) -> dict[tuple[str, int | None], Measured]:
    return defaultdict(lambda: deque(maxlen=REMEMBERED))


def sized(widget: Node, **layout: object) -> Node:
    return widget._replace(layout={**widget.layout, **layout})


def control_of(widget: Node) -> Control | None:
    return next((part for part in widget.parts if isinstance(part, Control)), None)


def action_of(widget: Node) -> str:
    return control.action.name if (control := control_of(widget)) else ""


def gap(width: int, height: int) -> Node:
    return node("hud_gap", width=width, height=height)


def vacancy(width: int, height: int, *parts: object) -> Node:
    """The place of a button that is not shown. A click too many there does not reach a zoomed board."""
    return node("hud_vacancy", *parts, width=width, height=height)


def share(length: int, count: int) -> int:
    """The length of each of so many cells, with gaps between them."""
    return max(1, (length - GAP * (count - 1)) // max(1, count))


def grid(cells: Sequence[Node], columns: int) -> Node:
    rows = [row(list(cells[at : at + columns]), gap=GAP) for at in range(0, len(cells), max(1, columns))]
    return column(rows, gap=GAP)


def flowed(items: Sequence[Node], width: int, spacing: int = GAP) -> list[list[Node]]:
    """The items in as many lines of this width as they need."""
    lines: list[list[Node]] = []
    left = -1
    for item in items:
        if (needed := size_of(item)[0]) > left:
            lines, left = [*lines, []], width
        lines[-1].append(item)
        left -= needed + spacing
    return lines


def fitted(button: Node, width: int, height: int) -> Node:
    """A button with as much on it as has room. One that cannot be used is a plain label."""
    icon, label, extras, key = _pieces(button)
    if (control := control_of(button)) and control.refusal:
        button, key = button._replace(prefab="hud_quiet"), []
    little = [sized(one, width=16, height=16) for one in icon]
    large, small = ([text(style, label)] if label else [] for style in ("label", "strong"))
    roomy = [[*icon, *large, space(), *extras, *key]] if height >= 36 else []
    named = [*roomy, [*little, *small, space(), *extras, *key], [*small, space(), *extras, *key]]
    if action_of(button) == "aim":
        # Many skills have the same icon.
        named.append(small)
    for children in (*named, [*little, *extras, *key], [*little, *key], [*little, *extras], little or small):
        layout = {"padding": (10 if children in roomy else 6, 0), "gap": 3, "justify": "centre"}
        tried = Node(button.prefab, tuple(children), button.parts, layout | {"max_width": None})
        if size_of(tried)[0] <= width:
            break
    return sized(tried if children in named else _named(tried, label), width=width, height=height, grow=0)


def tool(button: Node, width: int, height: int, labelled: bool) -> Node:
    """A small button with its icon and key. Its name is below them if there is room, and in its tooltip."""
    icon, label, extras, key = _pieces(button)
    little = [sized(one, width=16, height=16) for one in icon]
    # A count, such as that of unread messages, matters more than the key.
    beside = extras[:1] or [sized(cap, padding=(2, 0), height=15) for cap in key]
    beside = [one for one in beside if size_of(one)[0] <= width - 2 - 18 * labelled]
    name = text("caption", label, max_width=width - 6) if label and labelled else None
    if name and size_of(sized(name, max_width=None))[0] * 0.88 <= width - 6:
        lines = [row(little, beside, gap=2, height=16), name]
    else:
        lines = [*little, *beside]
    layout = {"flow": "column", "justify": "centre", "align": "centre", "padding": (1, 0), "gap": 0}
    shown = Node(button.prefab, tuple(lines), button.parts, layout)
    return sized(_named(shown, label), width=width, height=height)


def _pieces(button: Node) -> tuple[list[Node], Phrase | None, list[Node], list[Node]]:
    """Its icon, label, extras and key."""
    rest = [child for child in button.children if child.prefab != "space"]
    icon = [rest.pop(0)] if rest and rest[0].prefab in ("icon", "big_icon") else []
    words = rest.pop(0).parts if rest and rest[0].prefab.startswith("text_") else ()
    key = [rest.pop()] if rest and rest[-1].prefab == "key_cap" else []
    label = next((part for part in words if isinstance(part, Phrase)), None)
    if action_of(button) == "aim":
        # What looks like a key on a power is the count of its uses.
        return icon, label, rest + key, []
    return icon, label, rest, key


def _named(button: Node, label: Phrase | None) -> Node:
    """With its label at the head of its tooltip. A power's tooltip has that already."""
    control = control_of(button)
    if control is None or label is None or control.action.name == "aim":
        return button
    named = replace(control, tooltip=joined("lines", [label, *filter(None, [control.tooltip])]))
    return button._replace(parts=tuple(named if part is control else part for part in button.parts))
