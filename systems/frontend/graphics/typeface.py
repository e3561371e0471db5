"""Type, measured and drawn by Pillow, so that it is the same on every system and needs no window."""

from collections.abc import Iterator
from io import BytesIO

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from systems.frontend.graphics.quads import Glyph

LINE_HEIGHT = 1.25
_FACES = {False: "SourceSansProSemibold", True: "SourceSansProBold"}


class Typeface:
    def __init__(self, font: bytes | None = None) -> None:
        self._data = font
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}
        self._metrics: dict[Glyph, tuple[float, int, int, int, int]] = {}

    def metrics(self, glyph: Glyph) -> tuple[float, int, int, int, int]:
        """The advance, and the left, top, width and height of the ink, from the start of the baseline."""
        if (known := self._metrics.get(glyph)) is None:
            font = self._font(glyph.size, glyph.bold)
            left, top, right, bottom = map(int, font.getbbox(glyph.character, anchor="ls"))
            known = self._metrics[glyph] = (
                font.getlength(glyph.character),
                left,
                top,
                right - left,
                bottom - top,
            )
        return known

    def image(self, glyph: Glyph) -> Image.Image:
        _, left, top, width, height = self.metrics(glyph)
        mask = Image.new("L", (max(1, width), max(1, height)))
        font = self._font(glyph.size, glyph.bold)
        ImageDraw.Draw(mask).text((-left, -top), glyph.character, 255, font, anchor="ls")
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
                    space = index + 1
                elif round(used + advance) > room and index > start:
                    end = space if space > start else index
                    yield paragraph[start:end].rstrip()
                    start, used = end, self.width(paragraph[end:index], size, bold)
                used += advance
            yield paragraph[start:]

    def _font(self, size: int, bold: bool) -> ImageFont.FreeTypeFont:
        if (size, bold) not in self._fonts:
            source = BytesIO(self._data) if self._data else font_files_ttf[_FACES[bold]]
            self._fonts[size, bold] = ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)
        return self._fonts[size, bold]
