"""Type, measured and drawn by Pillow, so that it is the same on every system and needs no window."""

import unicodedata
from collections.abc import Iterator
from io import BytesIO

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from systems.frontend.graphics.quads import Glyph

LINE_HEIGHT = 1.25
_FACES = {False: "SourceSansProSemibold", True: "SourceSansProBold"}
_NO_LETTER = "\U0010ffff"
"""No font has this, so it shows what a font draws for a letter that it lacks."""
_SAMPLE_SIZE = 24


class Typeface:
    """A language's font, with the game's own for the letters that it lacks."""

    def __init__(self, font: bytes | None = None) -> None:
        self._data = font
        self._fonts: dict[tuple[bytes | str, int], ImageFont.FreeTypeFont] = {}
        self._known: dict[tuple[bytes | str, str], bool] = {}
        self._metrics: dict[Glyph, tuple[float, int, int, int, int]] = {}

    def lacks(self, character: str) -> bool:
        """Whether it is drawn as a box."""
        return _blank(character) is None and self._source(character, bold=False) is None

    def metrics(self, glyph: Glyph) -> tuple[float, int, int, int, int]:
        """The advance, and the left, top, width and height of the ink, from the start of the baseline."""
        if (known := self._metrics.get(glyph)) is None:
            font, text = self._drawn_as(glyph)
            left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
            known = self._metrics[glyph] = (font.getlength(text), left, top, right - left, bottom - top)
        return known

    def image(self, glyph: Glyph) -> Image.Image:
        _, left, top, width, height = self.metrics(glyph)
        mask = Image.new("L", (max(1, width), max(1, height)))
        font, text = self._drawn_as(glyph)
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
        image = Image.new("RGBA", mask.size, "white")
        image.putalpha(mask)
        return image

    def width(self, text: str, size: int, bold: bool) -> int:
        return round(sum(self.metrics(Glyph(character, size, bold))[0] for character in text))

    def wrap(self, text: str, size: int, bold: bool, room: int) -> Iterator[str]:
        """Lines that fit the room, broken at spaces, or inside a word that is too long by itself."""
        for paragraph in text.split("\n"):
            start, space, used = 0, 0, 0.0
            for index, character in enumerate(paragraph):
                advance = self.metrics(Glyph(character, size, bold))[0]
                if character == " ":
                    # A number keeps its percent sign.
                    space = space if paragraph.startswith("%", index + 1) else index + 1
                elif round(used + advance) > room and index > start:
                    end = space if space > start else index
                    yield paragraph[start:end].rstrip()
                    start, used = end, self.width(paragraph[end:index], size, bold)
                used += advance
            yield paragraph[start:]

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
