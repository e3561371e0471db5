"""A line of type that has been set: its glyphs, and where each of its characters lies."""

from typing import NamedTuple

from systems.frontend.graphics.quads import Glyph


class Stamp(NamedTuple):
    """A glyph's ink, in pixels from the start of the baseline."""

    glyph: Glyph
    left: float
    top: int
    width: int
    height: int
    coloured: bool = False
    """Whether it has colours of its own, as an emoji has."""


class Line(NamedTuple):
    stamps: tuple[Stamp, ...]
    spans: tuple[tuple[float, float], ...]
    """Where each character begins and ends. From right to left, the end is the smaller."""
    width: float

    def caret_at(self, index: int) -> float:
        """The place after so many characters."""
        if not self.spans:
            return 0
        return self.spans[min(index, len(self.spans)) - 1][1] if index > 0 else self.spans[0][0]

    def index_at(self, x: float) -> float:
        """How many characters come before this place."""
        x = max(0, min(x, self.width))
        for index, (start, end) in enumerate(self.spans):
            if start != end and min(start, end) <= x <= max(start, end):
                return index + (x - start) / (end - start)
        return len(self.spans) if x else 0

    def stretches(self, first: int, end: int) -> list[tuple[float, float]]:
        """The left and right of each part of a selection. With both directions in it, there are several."""
        found: list[tuple[float, float]] = []
        for left, right in sorted((min(span), max(span)) for span in self.spans[max(0, first) : max(0, end)]):
            found.append((found.pop()[0] if found and left - found[-1][1] < 1 else left, right))
        return found
