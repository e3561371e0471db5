"""Shaping and drawing with HarfBuzz, for letters that join, stack or change places, and for system fonts.

Pillow can shape only where the system has FriBiDi, which its wheels leave out.
"""

import math
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import uharfbuzz as hb
from PIL import Image

from systems.frontend.graphics.quads import FontKey, Glyph

FINE = 64
"""HarfBuzz counts in whole numbers, so it is given this many for a pixel."""
WIDEST, HIGHEST = 12, 4
"""In sizes of the type. A larger glyph is left out, so that no font can flood the screen or the atlas."""


class Shaped(NamedTuple):
    """One glyph of a run, in pixels."""

    number: int
    cluster: int
    """The first of the characters that it stands for."""
    advance: float
    x: float
    y: float


class Ink(NamedTuple):
    left: int
    top: int
    picture: Image.Image
    coloured: bool


def shape(font: FontKey, size: int, text: str, start: int, end: int, leftwards: bool) -> list[Shaped]:
    """The glyphs of a part of a text, from left to right."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(one) for one in text], start, end - start)
    buffer.direction, buffer.language = "rtl" if leftwards else "ltr", "und"
    buffer.guess_segment_properties()
    hb.shape(_font(font, size), buffer)
    return [
        Shaped(info.codepoint, info.cluster, at.x_advance / FINE, at.x_offset / FINE, -at.y_offset / FINE)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
    ]


@lru_cache(maxsize=4096)
def draws(font: FontKey, character: str) -> bool:
    """Whether the letter has ink. A font may be damaged, or of a kind that HarfBuzz cannot draw."""
    size = 16
    index = _font(font, size).get_nominal_glyph(ord(character))
    return bool(index) and ink_of(Glyph("", size, False, font, index)) is not None


@lru_cache(maxsize=4096)
def ink_of(glyph: Glyph) -> Ink | None:
    assert glyph.font
    font = _font(glyph.font, glyph.size)
    box = font.get_glyph_extents(glyph.number)
    if not box or max(abs(box.width) / WIDEST, abs(box.height) / HIGHEST) > glyph.size * FINE:
        return None
    ink = _bitmap(font, glyph.number, box) or _outline(font, glyph.number, box)
    return ink if ink and ink.picture.getbbox() else None


def _bitmap(font: Any, index: int, box: Any) -> Ink | None:
    """Google's and Apple's emoji are PNGs."""
    if font.face.has_color_png and (data := font.get_glyph_color_png(index).data):
        size = max(1, round(abs(box.width) / FINE)), max(1, round(abs(box.height) / FINE))
        with (
            suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError),
            Image.open(BytesIO(data), formats=["PNG"]) as file,
        ):
            picture = file.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
            return Ink(round(box.x_bearing / FINE), -round(box.y_bearing / FINE), picture, True)
    return None


def _outline(font: Any, index: int, box: Any) -> Ink | None:
    left, bottom = math.floor(box.x_bearing / FINE), math.floor((box.y_bearing + box.height) / FINE)
    size = math.ceil((box.x_bearing + box.width) / FINE) - left, math.ceil(box.y_bearing / FINE) - bottom
    if min(size) <= 0:
        return None
    coloured = bool(font.face.glyph_has_color_paint(index) or font.face.get_glyph_color_layers(index))
    raster = hb.RasterPaint() if coloured else hb.RasterDraw()
    raster.scale_factor, raster.extents = (FINE, FINE), hb.RasterExtents(left, bottom, *size, 0)
    (raster.paint_glyph if coloured else raster.draw_glyph)(font, index)
    if not (drawn := raster.render()):
        return None
    # Its rows run from the bottom up.
    if coloured:
        picture = Image.frombytes("RGBA", size, drawn.buffer, "raw", "BGRa", drawn.extents.stride, -1)
    else:
        picture = Image.new("RGBA", size, "white")
        picture.putalpha(Image.frombytes("L", size, drawn.buffer, "raw", "L", drawn.extents.stride, -1))
    return Ink(left, -bottom - size[1], picture, coloured)


@lru_cache(maxsize=128)
def _font(key: FontKey, size: int) -> Any:
    font = hb.Font(_face(key))
    font.scale = size * FINE, size * FINE
    if isinstance(key[0], str) and font.get_style_value(hb.StyleTag.WEIGHT) < 500:
        # The game's own type is semibold, which few system fonts come in.
        font.synthetic_bold = 0.015, 0.015, True
    return font


@lru_cache(maxsize=32)
def _face(key: FontKey) -> Any:
    """A file that has gone gives an empty face."""
    source, index = key
    try:
        return hb.Face(source if isinstance(source, bytes) else hb.Blob.from_file_path(source), index)
    except hb.HarfBuzzError:
        return hb.Face(b"")
