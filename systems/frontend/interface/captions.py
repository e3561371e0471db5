"""Fitting words into a width."""

import math
from bisect import bisect

from components.inputs import Caret
from components.screen import Caption
from components.widgets import Colour
from systems.frontend.graphics.directions import CLOSE, MARKS, OPEN
from systems.frontend.graphics.typeface import Typeface
from systems.queries.characters import clusters, is_printable

SMALLEST = 0.8
"""How far words are shrunk before they are cut."""
LONGEST = 2000
"""No widget has room for more characters than this, so more are not even measured."""
_KEPT = "\n" + OPEN + CLOSE + MARKS


def printable(words: str) -> str:
    words = words[:LONGEST]
    if words.isprintable():
        return words
    return "".join(mark if is_printable(mark) or mark in _KEPT else " " for mark in words)


def fitted(
    words: str, typeface: Typeface, full_size: int, bold: bool, colour: Colour, room: int, most: int
) -> Caption:
    """Wrapped onto at most so many lines, then shrunk, then cut."""
    for size in range(full_size, max(1, math.ceil(full_size * SMALLEST)) - 1, -1):
        lines = tuple(typeface.wrap(words, size, bold, room))
        if len(lines) <= most:
            return Caption(lines, size, colour)
    last = " ".join(lines[most - 1 : most + 1])
    ends = [end for _, end in clusters(last)]
    count = bisect(ends, room, key=lambda end: typeface.width(last[:end] + "…", size, bold))
    last = last[: ends[count - 1]] if count else ""
    return Caption((*lines[: most - 1], last + "…"), size, colour, cut=True)


def typed(
    words: str, typeface: Typeface, size: int, bold: bool, colour: Colour, room: int, caret: Caret | None
) -> Caption:
    """As much as has room, scrolled no further than it takes to show the caret."""

    def fits(part: str) -> bool:
        return typeface.width(part, size, bold) <= room

    at, first = (caret.at, min(caret.first, caret.at)) if caret else (0, 0)
    stops, more = [0, *(end for _, end in clusters(words))], "" if caret or fits(words) else "…"

    def earliest(end: int) -> int:
        return stops[bisect(stops, False, key=lambda start: fits(words[start:end]))]

    first = min(max(first, earliest(at)), earliest(len(words)), at)
    end = max(at, stops[max(0, bisect(stops, False, key=lambda end: not fits(words[first:end] + more)) - 1)])
    return Caption((words[first:end] + more,), size, colour, first=first)
