"""Setting a line in any script, in pieces of one direction, font and script that are shaped alone."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from systems.frontend.graphics import shaping
from systems.frontend.graphics.directions import Run, runs
from systems.frontend.graphics.lines import Line, Stamp
from systems.frontend.graphics.quads import FontKey, Glyph
from systems.queries.characters import clusters

MOST_IN_CLUSTER = 8
"""Further marks on one letter are left out, or they would pile up over the lines above."""
FontChoice = Callable[[str, bool, FontKey | None], FontKey | None]
"""From a cluster, whether it runs leftwards, and the font before it. `None` leaves it to `plain`."""


class Piece(NamedTuple):
    start: int
    end: int
    font: FontKey | None


def set_line(text: str, size: int, font_for: FontChoice, plain: Callable[[str], Line]) -> Line:
    """`plain` sets letters one by one, as the game's own texts are."""
    stamps: list[Stamp] = []
    spans = [(0.0, 0.0)] * len(text)
    pen, text = 0.0, _thinned(text)
    for run in runs(text):
        for start, end, font in list(_pieces(text, run, font_for))[:: -1 if run.level % 2 else 1]:
            if font:
                part = _shaped(text, Piece(start, end, font), size, bool(run.level % 2))
            elif run.level % 2:
                part = plain(text[start:end][::-1])
                part = part._replace(spans=tuple((right, left) for left, right in reversed(part.spans)))
            else:
                part = plain(text[start:end])
            stamps += [stamp._replace(left=pen + stamp.left) for stamp in part.stamps]
            spans[start:end] = [(pen + begins, pen + ends) for begins, ends in part.spans]
            pen += part.width
    return Line(tuple(stamps), tuple(spans), pen)


def _thinned(text: str) -> str:
    def thin(cluster: str) -> str:
        extra = ("\u200b" if unicodedata.combining(one) else one for one in cluster[MOST_IN_CLUSTER:])
        return cluster[:MOST_IN_CLUSTER] + "".join(extra)

    return "".join(thin(text[start:end]) for start, end in clusters(text))


def _pieces(text: str, run: Run, font_for: FontChoice) -> Iterator[Piece]:
    found: list[tuple[tuple[FontKey | None, str], int]] = []
    words, earlier = text[run.start : run.end], None
    for start, end in clusters(words):
        font = font_for(words[start:end], bool(run.level % 2), earlier)
        # Unicode begins each letter's name with its script's.
        script = unicodedata.name(words[start], "").partition(" ")[0] if words[start].isalpha() else ""
        found.append(((font, script if font else ""), run.start + end))
        earlier = font or earlier
    start = run.start
    for (font, _), group in groupby(found, key=lambda one: one[0]):
        end = list(group)[-1][1]
        yield Piece(start, end, font)
        start = end


def _shaped(text: str, piece: Piece, size: int, leftwards: bool) -> Line:
    assert piece.font
    stamps, pen = [], 0.0
    extents: dict[int, tuple[float, float]] = {}
    for one in shaping.shape(piece.font, size, text, piece.start, piece.end, leftwards):
        glyph = Glyph("", size, False, piece.font, one.number)
        if ink := shaping.ink_of(glyph):
            place = pen + one.x + ink.left, round(one.y) + ink.top
            stamps.append(Stamp(glyph, *place, *ink.picture.size, ink.coloured))
        advance = max(0, min(one.advance, shaping.WIDEST * size))
        extents[one.cluster] = extents.get(one.cluster, (pen, pen))[0], pen + advance
        pen += advance
    spans: list[tuple[float, float]] = []
    for first, after in pairwise(sorted({piece.start, *extents, piece.end})):
        # The characters of a ligature share its width.
        begins, ends = extents.get(first, (0, 0))[:: -1 if leftwards else 1]
        spans += pairwise(
            begins + (ends - begins) * step / (after - first) for step in range(after - first + 1)
        )
    return Line(tuple(stamps), tuple(spans), pen)
