"""Editing one line of text. Each function takes a `Caret` and returns the next one."""

import re
import unicodedata
from dataclasses import replace

from components.inputs import Caret
from systems.queries.characters import clusters, is_printable, only_printable

WORD = re.compile(r"\w+")
RUN = re.compile(r"\w+|\s+|[^\w\s]+")
LONGEST_INSERTION = 10_000
"""No more of a paste than this is even looked at."""


def span(caret: Caret) -> tuple[int, int]:
    """Where the selection begins and ends."""
    return min(caret.at, caret.anchor), max(caret.at, caret.anchor)


def selected(caret: Caret) -> str:
    return caret.text[slice(*span(caret))]


def goal(caret: Caret, motion: str, shown: str) -> int:
    """Where a motion leads. Words are those of the text as `shown`, so a password is one word."""
    words = list(WORD.finditer(_as_letters(shown)))
    match motion:
        case "left":
            return max((start for start, _ in clusters(shown) if start < caret.at), default=0)
        case "right":
            return next((end for _, end in clusters(shown) if end > caret.at), len(shown))
        case "word_left":
            return max((word.start() for word in words if word.start() < caret.at), default=0)
        case "word_right":
            return next((word.end() for word in words if word.end() > caret.at), len(shown))
    return 0 if motion == "home" else len(shown)


def place(caret: Caret, at: int, extend: bool = False) -> Caret:
    """Never between a letter and its marks."""
    at = next(
        (start if at - start < end - at else end for start, end in clusters(caret.text) if start < at < end),
        at,
    )
    return replace(caret, at=at, anchor=caret.anchor if extend else at)


def move(caret: Caret, motion: str, shown: str, extend: bool) -> Caret:
    """An arrow leaves a selection at its nearer end."""
    if selected(caret) and not extend and motion in ("left", "right"):
        return place(caret, span(caret)[motion == "right"])
    return place(caret, goal(caret, motion, shown), extend)


def select_all(caret: Caret) -> Caret:
    return replace(caret, anchor=0, at=len(caret.text))


def select_word(caret: Caret, index: int, shown: str) -> Caret:
    """The word, or the run of spaces or marks, that has this character."""
    for run in RUN.finditer(_as_letters(shown)):
        if run.end() > min(index, len(shown) - 1):
            return replace(caret, anchor=run.start(), at=run.end())
    return caret


def insert(caret: Caret, typed: str, limit: int) -> Caret:
    """Put text in place of the selection. What has no room is left out, and the rest of the line stays."""
    start, end = span(caret)
    before, after = caret.text[:start], caret.text[end:]
    head = unicodedata.normalize("NFC", only_printable(before + typed))[
        : max(len(before), limit - len(after))
    ]
    if head + after == caret.text:
        return place(caret, len(head))
    earlier = replace(caret, earlier=None)
    return replace(caret, text=head + after, at=len(head), anchor=len(head), earlier=earlier)


def erase(caret: Caret, motion: str, shown: str) -> Caret:
    """Remove the selection, or else as far as the motion leads."""
    doomed = caret if selected(caret) else place(caret, goal(caret, motion, shown), extend=True)
    return insert(doomed, "", len(caret.text))


def undo(caret: Caret) -> Caret:
    """Take back the last change. A second undo brings it back."""
    return replace(caret.earlier, earlier=replace(caret, earlier=None)) if caret.earlier else caret


def _as_letters(text: str) -> str:
    """Each mark replaced by its letter, as `re` counts no mark as part of a word."""
    return "".join(text[start] * (end - start) for start, end in clusters(text))


def one_line(text: str) -> str:
    """Text as a field can hold it: line breaks and tabs inside it become spaces."""
    spaced = re.sub(r"\r\n|\s", " ", text[:LONGEST_INSERTION].strip("\r\n\t"))
    return "".join(filter(is_printable, spaced))
