"""Fitting words into a width."""

import math

from components.inputs import Caret
from components.screen import Caption
from components.widgets import Colour
from systems.frontend.graphics.typeface import Typeface

SMALLEST = 0.8
"""How far words are shrunk before they are cut."""
LONGEST = 2000
"""No widget has room for more characters than this, so more are not even measured."""


def printable(words: str) -> str:
    return "".join(mark if mark.isprintable() or mark == "\n" else " " for mark in words[:LONGEST])


def fitted(
    words: str, typeface: Typeface, full_size: int, bold: bool, colour: Colour, room: int, most: int
) -> Caption:
    """Wrapped onto at most so many lines, then shrunk, then cut."""
    for size in range(full_size, max(1, math.ceil(full_size * SMALLEST)) - 1, -1):
        lines = tuple(typeface.wrap(words, size, bold, room))
        if len(lines) <= most:
            return Caption(lines, size, colour)
    last = " ".join(lines[most - 1 : most + 1])
    while last and typeface.width(last + "…", size, bold) > room:
        last = last[:-1]
    return Caption((*lines[: most - 1], last + "…"), size, colour, cut=True)


def typed(
    words: str, typeface: Typeface, size: int, bold: bool, colour: Colour, room: int, caret: Caret | None
) -> Caption:
    """As much as has room, scrolled no further than it takes to show the caret."""

    def fits(part: str) -> bool:
        return typeface.width(part, size, bold) <= room

    at, first = (caret.at, min(caret.first, caret.at)) if caret else (0, 0)
    while first < at and not fits(words[first:at]):
        first += 1
    while first and fits(words[first - 1 :]):
        first -= 1
    end, more = at, "" if caret or fits(words) else "…"
    while end < len(words) and fits(words[first : end + 1] + more):
        end += 1
    return Caption((words[first:end] + more,), size, colour, first=first)
