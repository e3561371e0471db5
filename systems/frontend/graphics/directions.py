"""The order in which a line is drawn if some of it is written from right to left."""

import re
import unicodedata
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from components import Phrase

LEFTWARDS = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
"""Finds a character of a script that runs from right to left."""
CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
OPEN, CLOSE, MARKS = "\u2066\u2067", "\u2069", "\u200e\u200f"
"""Unicode's isolates and marks of direction, for rightwards and leftwards. No other control is obeyed."""
_ISOLATE = re.compile(f"[{OPEN}][^{CLOSE}]*{CLOSE}?")
_STAND_INS = {
    "L": "a",
    "R": "\u05d0",
    "AL": "\u0627",
    "EN": "1",
    "AN": "\u0661",
    "NSM": "\u0300",
    "BN": "\u0300",
}
_STAND_INS |= {"ES": "+", "ET": "%", "CS": ",", "WS": " "}


class Run(NamedTuple):
    start: int
    end: int
    level: int
    """Odd if it runs from right to left."""


def isolated(message: Phrase) -> Phrase:
    """The phrase with each value fenced in, so that a name cannot reorder the words around it."""

    def fenced(value: Phrase | str | int) -> Phrase | str | int:
        if isinstance(value, Phrase) and value.key:
            return isolated(value)
        words = CONTROLS.sub("", str((value.default or "") if isinstance(value, Phrase) else value))
        return OPEN[runs_leftwards(words)] + words + CLOSE if LEFTWARDS.search(words) else words

    return replace(message, values=tuple((name, fenced(value)) for name, value in message.values))


def runs_leftwards(paragraph: str) -> bool:
    """Its first letter decides."""
    kinds = map(unicodedata.bidirectional, _ISOLATE.sub("", paragraph))
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def lead_in(paragraph: str, start: int) -> str:
    """What a line that starts here must begin with, to be ordered as it would be in the whole paragraph."""
    if not (start and LEFTWARDS.search(paragraph)):
        return ""
    unclosed = [found[0][0] for found in _ISOLATE.finditer(paragraph) if found.start() < start < found.end()]
    return MARKS[runs_leftwards(paragraph)] + "".join(unclosed)


def runs(line: str) -> list[Run]:
    """Its stretches of one direction, from left to right."""
    if not LEFTWARDS.search(line):
        return [Run(0, len(line), 0)]
    levels = _levels(_ISOLATE.sub(lambda found: "*" * len(found[0]), line), runs_leftwards(line))
    for found in _ISOLATE.finditer(line):
        above = levels[found.start()] // 2 * 2 + 2
        levels[found.start() : found.end()] = [
            above + one for one in _levels(found[0], found[0][0] == OPEN[1])
        ]
    order: list[Run] = []
    for level, alike in groupby(levels):
        start = order[-1].end if order else 0
        order.append(Run(start, start + len(list(alike)), level))
    for level in range(max(levels), 0, -1):
        groups = groupby(order, key=lambda run: run.level >= level)
        order = [run for turns, group in groups for run in list(group)[:: -1 if turns else 1]]
    return order


def _levels(line: str, leftwards: bool) -> list[int]:
    """By Unicode's algorithm. The library is given stand-ins, as it refuses classes that it does not know."""
    from bidi import algorithm

    storage = algorithm.get_empty_storage() | {"base_level": int(leftwards), "base_dir": "LR"[leftwards]}
    algorithm.get_embedding_levels(
        "".join(_STAND_INS.get(unicodedata.bidirectional(one), "*") for one in line), storage
    )
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [one["level"] for one in storage["chars"]]
