"""The one layout mechanism: rows, columns and stacks. Widths are handed down, then heights come back up."""

import math
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from components import Phrase
from components.inputs import Caret
from components.screen import Caption, Control, Floating, TypedLine
from components.widgets import Colour, Layout, Text
from systems.frontend.graphics.typeface import LINE_HEIGHT
from systems.frontend.interface.nodes import Node
from systems.frontend.resources import Resources

SHARE = {"start": 0, "stretch": 0, "centre": 0.5, "end": 1}
SMALLEST = 0.8
"""How far words are shrunk before they are cut."""
LONGEST = 2000
"""No widget has room for more characters than this, so more are not even measured."""


class Box:
    """A node with its prefab's components, and its place in pixels."""

    def __init__(
        self,
        node: Node,
        resources: Resources,
        scale: float,
        colour: Colour,
        dim: bool = False,
        earlier: "Box | None" = None,
    ) -> None:
        """Whatever has not changed since the `earlier` layout of this place is taken over as it is."""
        self.node, prefab = node, resources.catalog.widget(node.prefab)
        self.parts: dict[type, Any] = {type(part): part for part in (*prefab.components, *node.parts)}
        layout: Layout = self.parts.pop(Layout, None) or Layout()
        self.layout = replace(layout, **node.layout) if node.layout else layout
        self.style: Text = self.parts.get(Text) or Text()
        self.colour = self.style.colour or colour
        self.words = _printable(resources.say(self.parts.pop(Phrase))) if Phrase in self.parts else None
        self.dim = dim or (Control in self.parts and self.parts[Control].refusal is not None)
        olds = (
            earlier.children if earlier and (earlier.colour, earlier.dim) == (self.colour, self.dim) else []
        )
        self.children: list[Box] = [
            old if old and old.node == child else Box(child, resources, scale, self.colour, self.dim, old)
            for child, old in zip(node.children, chain(olds, repeat(None)), strict=False)
        ]
        self._flowing = [child for child in self.children if Floating not in child.parts]
        self._typeface, self._scale = resources.gallery.typeface, scale
        self._size = max(1, self._pixels(self.style.size))
        self._pad = self._pixels(self.layout.padding[0]), self._pixels(self.layout.padding[1])
        self._gaps = self._pixels(self.layout.gap) * max(0, len(self._flowing) - 1)
        self._wish = self._natural_width()
        self.x = self.y = self.height = self._need = 0
        self.width = -1
        self.shown_as: int | None = None
        """The entity that is up to date with it, if there is one."""

    def arrange(self, width: int, height: int) -> None:
        """Lay out a root over the whole screen."""
        self._fit(width)
        self._place(0, 0, height, (width, height))

    def _pixels(self, length: int) -> int:
        return round(length * self._scale)

    def _capped(self, width: int) -> int:
        if self.layout.width is not None:
            return self._pixels(self.layout.width)
        return width if self.layout.max_width is None else min(width, self._pixels(self.layout.max_width))

    def _natural_width(self) -> int:
        widths = [child._wish for child in self._flowing]
        content = sum(widths) + self._gaps if self.layout.flow == "row" else max(widths, default=0)
        for line in self.words.split("\n") if self.words and TypedLine not in self.parts else ():
            content = max(content, self._typeface.width(line, self._size, self.style.bold))
        return self._capped(content + 2 * self._pad[0])

    def _fit(self, width: int) -> None:
        """Take this width, hand the children theirs, and work out the height."""
        if width == self.width:
            return
        self.width, self.shown_as = width, None
        room = max(0, width - 2 * self._pad[0])
        if self.layout.flow == "row":
            widths = self._shares(room - self._gaps)
        else:
            stretch = self.layout.align == "stretch"
            widths = [min(room, child._capped(room) if stretch else child._wish) for child in self._flowing]
        given = dict(zip(self._flowing, widths, strict=True))
        for child in self.children:
            child._fit(given.get(child, child._wish))
        heights = [child._need for child in self._flowing]
        content = sum(heights) + self._gaps if self.layout.flow == "column" else max(heights, default=0)
        if self.words is not None:
            caption = self.parts[Caption] = self._caption(self.words, width)
            content = math.ceil(len(caption.lines) * caption.size * LINE_HEIGHT)
        fixed = self.layout.height
        self._need = content + 2 * self._pad[1] if fixed is None else self._pixels(fixed)

    def _shares(self, room: int) -> list[int]:
        """Growing children share what the others leave. With nothing left, the longest one gives way."""
        growth = sum(child.layout.grow for child in self._flowing)
        spare = room - sum(child._wish for child in self._flowing if not child.layout.grow)
        elastic = [child for child in self._flowing if child.layout.width is None and not child.layout.grow]
        longest = max(elastic, key=lambda child: child._wish, default=None)

        def share(child: Box) -> int:
            if child.layout.grow:
                return child._capped(max(0, spare) * child.layout.grow // growth)
            return max(0, child._wish + min(0, spare)) if child is longest else child._wish

        return [share(child) for child in self._flowing]

    def _caption(self, words: str, room: int) -> Caption:
        if TypedLine in self.parts:
            return self._typed_caption(words, room, self.parts[TypedLine].caret)
        bold, most = self.style.bold, self.style.lines
        for size in range(self._size, max(1, math.ceil(self._size * SMALLEST)) - 1, -1):
            lines = tuple(self._typeface.wrap(words, size, bold, room))
            if len(lines) <= most:
                return Caption(lines, size, self.colour)
        last = " ".join(lines[most - 1 : most + 1])
        while last and self._typeface.width(last + "…", size, bold) > room:
            last = last[:-1]
        return Caption((*lines[: most - 1], last + "…"), size, self.colour, cut=True)

    def _typed_caption(self, words: str, room: int, caret: Caret | None) -> Caption:
        """As much as has room, scrolled no further than it takes to show the caret."""

        def fits(part: str) -> bool:
            return self._typeface.width(part, self._size, self.style.bold) <= room

        at, first = (caret.at, min(caret.first, caret.at)) if caret else (0, 0)
        while first < at and not fits(words[first:at]):
            first += 1
        while first and fits(words[first - 1 :]):
            first -= 1
        end, more = at, "" if caret or fits(words) else "…"
        while end < len(words) and fits(words[first : end + 1] + more):
            end += 1
        return Caption((words[first:end] + more,), self._size, self.colour, first=first)

    def _place(self, x: int, y: int, height: int, screen: tuple[int, int]) -> None:
        if self.shown_as is not None and (self.x, self.y, self.height) == (x, y, height):
            return
        self.x, self.y, self.height, self.shown_as = x, y, height, None
        layout, gap = self.layout, self._pixels(self.layout.gap)
        x, y = x + self._pad[0], y + self._pad[1]
        across, down = self.width - 2 * self._pad[0], height - 2 * self._pad[1]
        heights = self._heights(down)
        if layout.flow == "row":
            x += int(
                (across - self._gaps - sum(child.width for child in self._flowing)) * SHARE[layout.justify]
            )
        elif layout.flow == "column":
            y += int((down - self._gaps - sum(heights)) * SHARE[layout.justify])
        for child, tall in zip(self._flowing, heights, strict=True):
            dx = 0 if layout.flow == "row" else int((across - child.width) * SHARE[layout.align])
            vertical = layout.align if layout.flow == "row" else layout.justify
            dy = 0 if layout.flow == "column" else int((down - tall) * SHARE[vertical])
            child._place(x + dx, y + dy, tall, screen)
            x += child.width + gap if layout.flow == "row" else 0
            y += tall + gap if layout.flow == "column" else 0
        for child in self.children:
            if Floating in child.parts:
                child._float(child.parts[Floating], screen)

    def _heights(self, room: int) -> list[int]:
        children = self._flowing
        if self.layout.flow != "column":
            stretch = self.layout.align == "stretch"
            return [room if stretch and child.layout.height is None else child._need for child in children]
        growth = sum(child.layout.grow for child in children)
        spare = max(0, room - self._gaps - sum(child._need for child in children if not child.layout.grow))
        return [
            spare * child.layout.grow // growth if child.layout.grow else child._need for child in children
        ]

    def _float(self, floating: Floating, screen: tuple[int, int]) -> None:
        left, top, width, height = floating.beside
        above, below = top - self._need, top + height
        y = above if (floating.above and above >= 0) or below + self._need > screen[1] else below
        x = min(max(0, left + (width - self.width) // 2), screen[0] - self.width)
        self._place(x, max(0, y), self._need, screen)


def _printable(words: str) -> str:
    return "".join(mark if mark.isprintable() or mark == "\n" else " " for mark in words[:LONGEST])
