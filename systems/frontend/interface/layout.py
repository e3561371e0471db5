"""The one layout mechanism: rows, columns and stacks. Widths are handed down, then heights come back up.

A box that gets less than its own `width` is squeezed, with all that is in it: wide parts give way, a line
may break once more, and a row that still has no room wraps. In a column that is too low, spare height
goes first, and then a `Scroll` scrolls.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from components import Phrase
from components.screen import Caption, Control, Floating, TypedLine
from components.scrolling import Clipped, Scroll, Scrolling
from components.widgets import Colour, Layout, Text
from systems.frontend.graphics.typeface import LINE_HEIGHT
from systems.frontend.interface import captions
from systems.frontend.interface.floating import Rect, places
from systems.frontend.interface.nodes import Node
from systems.frontend.interface.sharing import Claim, breaks, give_way
from systems.frontend.resources import Resources

SHARE = {"start": 0, "stretch": 0, "centre": 0.5, "end": 1}
NARROW = 160
"""No fixed width and no paragraph is squeezed to less than this."""
STUB = 60
"""The least that is left of a slider, a field, a user's text or a `Scroll`."""
BAR_GAP, BAR_WIDTH, RIM = 3, 9, 3
"""A scroll bar lies to the right of its column. The rim leaves room for the ring of the focus."""
PLAIN_LAYOUT, PLAIN_TEXT = Layout(), Text()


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
        layout: Layout = self.parts.pop(Layout, None) or PLAIN_LAYOUT
        self.layout = replace(layout, **node.layout) if node.layout else layout
        self.style: Text = self.parts.get(Text) or PLAIN_TEXT
        self.colour = self.style.colour or colour
        said: Phrase | None = self.parts.pop(Phrase, None)
        self.words = None if said is None else captions.printable(resources.say(said))
        self._is_verbatim = said is not None and not said.key
        self.dim = dim or (Control in self.parts and self.parts[Control].refusal is not None)
        olds = (
            earlier.children if earlier and (earlier.colour, earlier.dim) == (self.colour, self.dim) else []
        )
        self.children: list[Box] = [
            old if old and old.node == child else Box(child, resources, scale, self.colour, self.dim, old)
            for child, old in zip(node.children, chain(olds, repeat(None)), strict=False)
        ]
        self._flowing = [child for child in self.children if Floating not in child.parts]
        self.loose: bool = (
            Floating in self.parts or Scroll in self.parts or any(child.loose for child in self.children)
        )
        """Whether it, or anything in it, floats or scrolls."""
        self._lines = [self._flowing]
        self._typeface, self._scale = resources.gallery.typeface, scale
        self._size = max(1, self._pixels(self.style.size))
        self._pad = self._pixels(self.layout.padding[0]), self._pixels(self.layout.padding[1])
        self._gap = self._pixels(self.layout.gap)
        self._wish = self._natural_width()
        self.x = self.y = self.height = 0
        self._need = self._low = 0
        """The height that it wants, and the least that it can do with."""
        self.width, self._in_squeeze = -1, False
        self.shown_as: int | None = None
        """The entity that is up to date with it, if there is one."""

    def arrange(self, width: int, height: int, offsets: Mapping[str, int] | None = None) -> None:
        """Lay out a root over the whole screen. `offsets` are how far each `Scroll` has been scrolled."""
        self._fit(width, False)
        self._place(0, 0, height, None, offsets or {})
        place_floats([self], offsets=offsets)

    def loose_boxes(self) -> Iterator["Box"]:
        """Those that float or scroll, back to front."""
        if Floating in self.parts or Scroll in self.parts:
            yield self
        for child in self.children:
            if child.loose:
                yield from child.loose_boxes()

    def _pixels(self, length: int) -> int:
        return round(length * self._scale)

    def _along(self, lengths: Sequence[int]) -> int:
        return sum(lengths) + self._gap * max(0, len(lengths) - 1)

    def _capped(self, width: int) -> int:
        if self.layout.width is not None:
            return self._pixels(self.layout.width)
        return width if self.layout.max_width is None else min(width, self._pixels(self.layout.max_width))

    def _natural_width(self) -> int:
        widths = [child._wish for child in self._flowing]
        content = self._along(widths) if self.layout.flow == "row" else max(widths, default=0)
        for line in self.words.split("\n") if self.words and TypedLine not in self.parts else ():
            content = max(content, self._typeface.width(line, self._size, self.style.bold))
        return self._capped(content + 2 * self._pad[0])

    @cached_property
    def _least(self) -> int:
        """The width that it can be squeezed to."""
        layout, widths = self.layout, [child._least for child in self._flowing]
        if self.words is None and not widths:
            return self._wish or self._pixels(STUB) * (Control in self.parts)
        if TypedLine in self.parts:
            return self._pixels(STUB)
        if self.words is None:
            content = self._along(widths) if layout.flow == "row" and not layout.wrap else max(widths)
            least = content + 2 * self._pad[0]
        elif self.style.lines > 1:
            least = self._pixels(NARROW)
        else:
            least = 2 * self._pixels(STUB) if self._is_verbatim else self._wish
        return min(self._wish, least if layout.width is None else max(least, self._pixels(NARROW)))

    def _fit(self, width: int, in_squeeze: bool) -> None:
        """Take this width, hand the children theirs, and work out the height."""
        if (width, in_squeeze) == (self.width, self._in_squeeze):
            return
        self.width, self._in_squeeze, self.shown_as = width, in_squeeze, None
        layout, room = self.layout, max(0, width - 2 * self._pad[0])
        squeezed = in_squeeze or (layout.width is not None and width < self._wish)
        if layout.flow == "row":
            self._lines = self._wrapped(room, squeezed)
            widths = [one for line in self._lines for one in self._shares(line, room, squeezed)]
        else:
            stretch = layout.align == "stretch"
            widths = [min(room, child._capped(room) if stretch else child._wish) for child in self._flowing]
        for child, given in zip(self._flowing, widths, strict=True):
            child._fit(given, squeezed)
        need, low = self._content_height(low=False), self._content_height(low=True)
        if self.words is not None:
            caption = self.parts[Caption] = self._caption(self.words, width, in_squeeze)
            need = low = math.ceil(len(caption.lines) * caption.size * LINE_HEIGHT)
        need, low = need + 2 * self._pad[1], low + 2 * self._pad[1]
        if layout.height is not None:
            need = max(self._pixels(layout.height), need if squeezed else 0)
            # A button or a picture has its height for a reason. A mere holder has it to look steady.
            low = min(low, need) if self._flowing and Control not in self.parts else need
        self._need, self._low = need, min(low, self._pixels(STUB)) if Scroll in self.parts else low

    def _content_height(self, low: bool) -> int:
        heights = [[child._low if low else child._need for child in line] for line in self._lines]
        return self._along(
            heights[0] if self.layout.flow == "column" else [max(line, default=0) for line in heights]
        )

    def _wrapped(self, room: int, squeezed: bool) -> list[list["Box"]]:
        children = self._flowing
        if not (squeezed or self.layout.wrap):
            return [children]
        widths = [child._wish if self.layout.wrap else child._least for child in children]
        # The parts of a button stay together, and its label breaks instead.
        is_whole = Control in self.parts and not self.layout.wrap
        return [children] if is_whole else [children[part] for part in breaks(widths, self._gap, room)]

    def _shares(self, line: list["Box"], room: int, squeezed: bool) -> list[int]:
        """Growing children share what the others leave. With nothing left, the longest one gives way."""
        room -= self._along([0] * len(line))
        if squeezed and sum(child._least for child in line) <= room:
            claims = [
                Claim(one._wish, one._least, one.layout.grow * (one.layout.width is None)) for one in line
            ]
            return [min(child._capped(n), n) for child, n in zip(line, give_way(claims, room), strict=True)]
        growth = sum(child.layout.grow for child in line)
        spare = room - sum(child._wish for child in line if not child.layout.grow)
        elastic = [child for child in line if child.layout.width is None and not child.layout.grow]
        longest = max(elastic or (line if squeezed else ()), key=lambda child: child._wish, default=None)

        def share(child: Box) -> int:
            if child.layout.grow:
                return child._capped(max(0, spare) * child.layout.grow // growth)
            return max(0, child._wish + min(0, spare)) if child is longest else child._wish

        return [share(child) for child in line]

    def _caption(self, words: str, room: int, in_squeeze: bool) -> Caption:
        look = words, self._typeface, self._size, self.style.bold, self.colour, room
        if TypedLine in self.parts:
            return captions.typed(*look, self.parts[TypedLine].caret)
        # A word that is broken in two reads worse than a smaller one.
        may_break = in_squeeze and not self._is_verbatim and " " in words
        return captions.fitted(*look, self.style.lines * (2 if may_break else 1))

    def _place(self, x: int, y: int, height: int, clip: Clipped | None, offsets: Mapping[str, int]) -> None:
        before = self.x, self.y, self.height, self.parts.get(Clipped)
        if self.shown_as is not None and before == (x, y, height, clip):
            return
        self.x, self.y, self.height, self.shown_as = x, y, height, None
        self.parts.pop(Clipped, None)
        self.parts.pop(Scrolling, None)
        if clip:
            self.parts[Clipped] = clip
        x, y, down = x + self._pad[0], y + self._pad[1], height - 2 * self._pad[1]
        if Scroll in self.parts and (most := self._content_height(low=True) - down) > 0:
            offset, clip = self._scroll(most, clip, offsets)
            y, down = y - offset, down + most
        for child, left, top, tall in self._spots(self.width - 2 * self._pad[0], down):
            child._place(x + left, y + top, tall, clip, offsets)

    def _scroll(self, most: int, outer: Clipped | None, offsets: Mapping[str, int]) -> tuple[int, Clipped]:
        name, rim = self.parts[Scroll].name, self._pixels(RIM)
        bar = self.x + self.width + self._pixels(BAR_GAP), self.y, self._pixels(BAR_WIDTH), self.height
        offset = min(offsets.get(name, 0), most)
        self.parts[Scrolling] = Scrolling(name, offset, most, bar)
        top, bottom = self.y - rim, self.y + self.height + rim
        return offset, Clipped(max(top, outer.top), min(bottom, outer.bottom)) if outer else Clipped(
            top, bottom
        )

    def _spots(self, across: int, down: int) -> Iterator[tuple["Box", int, int, int]]:
        """Each child with its left, top and height, counted from the inner corner."""
        layout, y = self.layout, 0
        if layout.flow == "column":
            heights = self._heights(down)
            y = int((down - self._along(heights)) * SHARE[layout.justify])
            for child, tall in zip(self._flowing, heights, strict=True):
                yield child, int((across - child.width) * SHARE[layout.align]), y, tall
                y += tall + self._gap
            return
        bands = [down]
        if self._lines[1:]:
            claims = [Claim(max(c._need for c in line), max(c._low for c in line)) for line in self._lines]
            bands = give_way(claims, down - self._along([0] * len(claims)))
        for line, band in zip(self._lines, bands, strict=True):
            x = int((across - self._along([child.width for child in line])) * SHARE[layout.justify])
            for child in line:
                stretch = layout.align == "stretch" and child.layout.height is None
                tall = band if stretch else max(child._low, min(child._need, band))
                if layout.flow == "row":
                    yield child, x, y + int((band - tall) * SHARE[layout.align]), tall
                    x += child.width + self._gap
                else:
                    left = int((across - child.width) * SHARE[layout.align])
                    yield child, left, int((band - tall) * SHARE[layout.justify]), tall
            y += band + self._gap

    def _heights(self, room: int) -> list[int]:
        children = self._flowing
        room -= self._along([0] * len(children))
        growth = sum(child.layout.grow for child in children)
        spare = room - sum(child._need for child in children if not child.layout.grow)
        if spare < 0 or (self._in_squeeze and growth):
            return give_way([Claim(one._need, one._low, one.layout.grow) for one in children], room)
        return [
            spare * child.layout.grow // growth if child.layout.grow else child._need for child in children
        ]


def place_floats(
    roots: Sequence[Box], taken: Sequence[Rect] = (), offsets: Mapping[str, int] | None = None
) -> None:
    """Place all that floats in these arranged trees, clear of each other and of what is `taken`."""
    floats = [
        box for root in roots for box in root.loose_boxes() if Floating in box.parts and box is not root
    ]
    if not floats:
        return
    width, height = roots[0].width, roots[0].height
    for box in floats:
        box._fit(min(box._wish, width), False)
    wanted = [(box.parts[Floating], (box.width, max(box._low, min(box._need, height)))) for box in floats]
    for box, (x, y, _, tall) in zip(floats, places(wanted, (width, height), taken), strict=True):
        box._place(x, y, tall, None, offsets or {})
