"""Type that needs no window. What the game's fonts have is the same on every system.

Pillow draws it letter by letter. Only a line with other letters, or in a script that needs shaping,
loads HarfBuzz.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial
from io import BytesIO

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from systems.frontend.graphics.directions import LEFTWARDS, lead_in
from systems.frontend.graphics.lines import Line, Stamp
from systems.frontend.graphics.quads import FontKey, Glyph
from systems.frontend.graphics.system_fonts import SYSTEM_FONTS, SystemFonts
from systems.queries.characters import clusters

LINE_HEIGHT = 1.25
_FACES = {False: "SourceSansProSemibold", True: "SourceSansProBold"}
_NO_LETTER = "\U0010ffff"
"""No font has this, so it shows what a font draws for a letter that it lacks."""
_SAMPLE_SIZE = 24
_JOINING = re.compile("[\u0900-\u109f\u1100-\u11ff\u1700-\u1cff\u200c\u200d\U0001f000-\U0001faff]")
"""The scripts of South and South-East Asia, Korean in parts, the joiners, and emoji."""
_FIRST_WIDE = "\u2e80"


class Typeface:
    """A language's font, with the game's own for the letters that it lacks, and the system's for the rest."""

    def __init__(self, font: bytes | None = None, system: SystemFonts = SYSTEM_FONTS) -> None:
        self._data, self._system = font, system
        self._plain: set[str] = set()
        self._line = lru_cache(maxsize=1024)(self._set)
        self._width = lru_cache(maxsize=4096)(self._measure)
        self._fonts: dict[tuple[bytes | str, int], ImageFont.FreeTypeFont] = {}
        self._known: dict[tuple[bytes | str, str], bool] = {}
        self._metrics: dict[Glyph, tuple[float, int, int, int, int]] = {}

    @property
    def edition(self) -> int:
        """When this changes, more fonts have been found, and all text must be set again."""
        return int(self._system.came_late)

    def lacks(self, character: str) -> bool:
        """Whether it is drawn as a box on a computer that has no font for it."""
        return _blank(character) is None and self._source(character, bold=False) is None

    def metrics(self, glyph: Glyph) -> tuple[float, int, int, int, int]:
        """The advance, and the left, top, width and height of the ink, from the start of the baseline."""
        if (known := self._metrics.get(glyph)) is None:
            font, text = self._drawn_as(glyph)
            left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
            known = self._metrics[glyph] = (font.getlength(text), left, top, right - left, bottom - top)
        return known

    def image(self, glyph: Glyph) -> Image.Image:
        if glyph.font:
            from systems.frontend.graphics.shaping import ink_of

            return ink.picture if (ink := ink_of(glyph)) else Image.new("RGBA", (1, 1))
        _, left, top, width, height = self.metrics(glyph)
        mask = Image.new("L", (max(1, width), max(1, height)))
        font, text = self._drawn_as(glyph)
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
        image = Image.new("RGBA", mask.size, "white")
        image.putalpha(mask)
        return image

    def line(self, text: str, size: int, bold: bool) -> Line:
        """The text as it is drawn, in any script that there is a font for."""
        return self._line(text, size, bold, self.edition)

    def width(self, text: str, size: int, bold: bool) -> int:
        return self._width(text, size, bold, self.edition)

    def _measure(self, text: str, size: int, bold: bool, edition: int) -> int:
        if self._is_plain(text):
            return round(sum(self.metrics(Glyph(character, size, bold))[0] for character in text))
        return round(self.line(text, size, bold).width)

    def wrap(self, text: str, size: int, bold: bool, room: int) -> Iterator[str]:
        """Lines that fit, broken at spaces, between ideographs, or inside a word that is too long."""
        for paragraph in text.split("\n"):
            start, space, used, at_space = 0, 0, 0.0, 0.0
            for index, advance in self._steps(paragraph, size, bold):
                character = paragraph[index]
                if character >= _FIRST_WIDE and character.isalpha() and _is_wide(character):
                    space, at_space = index, used
                if character == " ":
                    # A number keeps its percent sign.
                    if not paragraph.startswith("%", index + 1):
                        space, at_space = index + 1, used + advance
                elif round(used + advance) > room and index > start:
                    end, used = (space, round(used - at_space)) if space > start else (index, 0)
                    yield lead_in(paragraph, start) + paragraph[start:end].rstrip()
                    start = end
                used += advance
            yield lead_in(paragraph, start) + paragraph[start:]

    def _steps(self, text: str, size: int, bold: bool) -> list[tuple[int, float]]:
        """The start and width of each part that stays on one line."""
        if self._is_plain(text):
            return [(index, self.metrics(Glyph(one, size, bold))[0]) for index, one in enumerate(text)]
        widths = [abs(end - start) for start, end in self.line(text, size, bold).spans]
        return [(start, sum(widths[start:end])) for start, end in clusters(text)]

    def _is_plain(self, text: str) -> bool:
        """Whether the game's fonts can draw it letter by letter."""
        if text.isascii() or self._plain.issuperset(text):
            return True
        self._plain.update(one for one in set(text) - self._plain if not (_is_shaped(one) or self.lacks(one)))
        return self._plain.issuperset(text)

    def _set(self, text: str, size: int, bold: bool, edition: int) -> Line:
        if self._is_plain(text):
            return self._set_plainly(size, bold, text)
        from systems.frontend.graphics.typesetting import set_line

        return set_line(text, size, partial(self._font_for, bold), partial(self._set_plainly, size, bold))

    def _set_plainly(self, size: int, bold: bool, text: str) -> Line:
        stamps, spans, pen = [], [], 0.0
        for character in text:
            advance, left, top, width, height = self.metrics(glyph := Glyph(character, size, bold))
            if height:
                stamps.append(Stamp(glyph, round(pen) + left, top, width, height))
            spans.append((pen, pen + advance))
            pen += advance
        return Line(tuple(stamps), tuple(spans), pen)

    def _font_for(self, bold: bool, cluster: str, leftwards: bool, earlier: FontKey | None) -> FontKey | None:
        """The game's fonts come first, then the one that the line already uses, then the system's best."""
        from systems.frontend.graphics.shaping import draws

        letters = "".join(one for one in cluster if _blank(one) is None)
        if not letters or (self._is_plain(cluster) and not (leftwards and unicodedata.mirrored(letters[0]))):
            return None
        emoji = "\ufe0f" in cluster or "\U0001f000" <= letters[0] <= "\U0001faff"
        usual = [(source, 0) for source in (self._data, font_files_ttf[_FACES[bold]]) if source]
        for wanted in letters, letters[0]:
            for font in [] if emoji else [*usual, *filter(None, [earlier])]:
                if all(draws(font, one) for one in wanted):
                    return font
            for font in self._system.having(wanted, bold, emoji):
                if draws(font, wanted[0]):
                    return font
        return None

    def _drawn_as(self, glyph: Glyph) -> tuple[ImageFont.FreeTypeFont, str]:
        source, blank = self._source(glyph.character, glyph.bold), _blank(glyph.character)
        text = glyph.character if blank is None or (source and blank) else blank
        return self._font(source or font_files_ttf[_FACES[glyph.bold]], glyph.size), text

    def _source(self, character: str, bold: bool) -> bytes | str | None:
        """The first font that has this character."""
        sources = self._data, font_files_ttf[_FACES[bold]]
        return next((source for source in sources if source and self._has(source, character)), None)

    def _has(self, source: bytes | str, character: str) -> bool:
        if (source, character) not in self._known:
            try:
                font = self._font(source, _SAMPLE_SIZE)
                self._known[source, character] = _sample(font, character) != _sample(font, _NO_LETTER)
            except (OSError, Image.DecompressionBombError):  # A font can open, and have damaged letters.
                self._known[source, character] = False
        return self._known[source, character]

    def _font(self, source: bytes | str, size: int) -> ImageFont.FreeTypeFont:
        if (source, size) not in self._fonts:
            file = BytesIO(source) if isinstance(source, bytes) else source
            self._fonts[source, size] = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
        return self._fonts[source, size]


def _sample(font: ImageFont.FreeTypeFont, character: str) -> tuple[float, bytes]:
    return font.getlength(character), bytes(font.getmask(character))


def _blank(character: str) -> str | None:
    """What stands in for a character that has no ink: a space, or nothing. `None` for any other."""
    kind = unicodedata.category(character)
    if kind == "Zs" or character == "\t":
        return " "
    is_invisible = kind in ("Cc", "Cf", "Zl", "Zp") or "VARIATION SELECTOR" in unicodedata.name(character, "")
    return "" if is_invisible else None


def _is_shaped(character: str) -> bool:
    """Whether its look or its place depends on its neighbours."""
    return unicodedata.category(character)[0] == "M" or bool(
        LEFTWARDS.match(character) or _JOINING.match(character)
    )


def _is_wide(character: str) -> bool:
    """Chinese and Japanese have no spaces. Korean has."""
    return unicodedata.east_asian_width(character) == "W" and not "\uac00" <= character <= "\ud7a3"
