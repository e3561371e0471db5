"""Pictures, decoded when first needed, cut into frames and put into team colours."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageChops

from components.theme import Shades
from components.widgets import Colour
from systems.frontend.graphics.pictures import BadPicture, decode_picture
from systems.frontend.graphics.quads import Art, Cel, Glyph
from systems.frontend.graphics.typeface import Typeface

OWN_FILES = "assets/"
"""The keys of the game's own pictures begin so."""
MAGENTA = (255, 0, 255)
LARGEST = 512
"""Taller pictures are scaled down to this, so that no mod can fill the atlas by itself."""
WIDEST = 2**17
"""A strip that was cut from a sheet may be wider than a mod's own picture."""


class Gallery:
    def __init__(
        self, files: Mapping[str, bytes], key: Shades, teams: Sequence[Shades], typeface: Typeface
    ) -> None:
        self._files, self._key, self._teams, self.typeface = files, key, teams, typeface
        self._sheet = lru_cache(maxsize=2048)(self._decode)

    def size(self, picture: str | bytes) -> tuple[int, int]:
        return self._sheet(picture, None).size

    def frames(self, picture: str | bytes) -> int:
        """How many square frames it has. A picture that is no strip has one."""
        width, height = self.size(picture)
        return width // height if width % height == 0 else 1

    def image(self, art: Art) -> Image.Image:
        if art is None:
            return Image.new("RGBA", (1, 1), "white")
        if isinstance(art, Glyph):
            return self.typeface.image(art)
        cel = self._cel(art)
        return _bust(cel) if art.bust else cel

    def _cel(self, cel: Cel) -> Image.Image:
        sheet = self._sheet(cel.picture, cel.team)
        if cel.frame is None:
            return sheet
        width, side = sheet.size
        if width % side == 0:
            left = cel.frame % (width // side) * side
            return sheet.crop((left, 0, left + side, side))
        # An odd still stands on the floor of a square frame.
        square = max(width, side)
        left = (width - square) // 2
        return sheet.crop((left, side - square, left + square, side))

    def _decode(self, picture: str | bytes, team: int | None) -> Image.Image:
        if team is not None:
            plain, sheet = self._sheet(picture, None), self._sheet(picture, None).copy()
            for key, shade in zip(self._key, self._teams[team % len(self._teams)], strict=True):
                sheet.paste(shade, mask=_where(plain, key))
            sheet.putalpha(plain.getchannel("A"))
            return sheet
        if isinstance(picture, bytes):
            return _prepared(picture)
        return (_own_picture if picture.startswith(OWN_FILES) else _prepared)(self._files[picture])


def _prepared(data: bytes) -> Image.Image:
    sheet = decode_picture(data, WIDEST)
    clear_magenta(sheet)
    width, height = sheet.size
    is_strip = width % height == 0
    if (longest := height if is_strip else max(width, height)) > LARGEST:
        across, down = max(1, width * LARGEST // longest), max(1, height * LARGEST // longest)
        # Rounding must not turn a still into a strip.
        across -= not is_strip and across > down and across % down == 0
        return sheet.resize((across, down), Image.Resampling.NEAREST)
    return sheet


_own_picture = cache(_prepared)
"""The game's own pictures outlast a gallery, so that reloading a mod does not decode them again."""


@lru_cache(maxsize=64)
def is_picture(data: bytes) -> bool:
    """Whether these bytes, which came with a save, are a small PNG that decodes."""
    try:
        decode_picture(data, LARGEST, ("PNG",))
    except BadPicture:
        return False
    return True


def clear_magenta(picture: Image.Image) -> None:
    picture.paste((0, 0, 0, 0), mask=_where(picture, MAGENTA))


def _where(image: Image.Image, colour: Colour) -> Image.Image:
    """A mask of the pixels that have exactly this colour."""
    apart = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, colour))
    # The least difference in any band makes a pixel white.
    return ImageChops.invert(apart.convert("L", (255, 255, 255, 0)))


def _bust(figure: Image.Image) -> Image.Image:
    """The upper three quarters of a figure, as a square."""
    left, top, right, bottom = figure.getchannel("A").getbbox() or (0, 0, *figure.size)
    side = max(1, max(right - left, bottom - top) * 3 // 4)
    left = (left + right - side) // 2
    return figure.crop((left, top, left + side, top + side))
