"""The one decoder of pictures, which `check`, the gallery and every other reader share."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageFile, ImageOps

FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "TGA")
"""TGA comes last, as it has no signature."""
MAX_SIDE = 4096

_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error)
_GREY_STEPS = {"L;2": 85, "L;4": 17}
_WITH_ALPHA = {"BGRX": "BGRA", "BGR;15": "BGRA;15", "BGRA;15Z": "BGRA;15"}


class BadPicture(ValueError):
    """A file cannot be drawn. The message says why."""


def decode_picture(data: bytes, max_side: int = MAX_SIDE, formats: tuple[str, ...] = FORMATS) -> Image.Image:
    """A file's first frame as RGBA, the right way up. Raises `BadPicture`.

    `info["animated"]` tells whether it has more. Colour profiles are ignored, so key colours stay exact.
    """
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=formats) as file:
            if max(file.size) <= max_side:
                # A camera's JPEG, which Pillow calls MPO, has its preview as a second frame.
                animated = file.format != "MPO" and getattr(file, "is_animated", False)
                picture = _as_rgba(file, data)
                with suppress(*_DAMAGE):  # Broken metadata leaves the pixels good.
                    ImageOps.exif_transpose(picture, in_place=True)
                picture.info = {"animated": animated}
                return picture
    except Image.DecompressionBombError:
        pass
    except _DAMAGE:
        cause = "this is not a PNG, BMP, GIF, JPEG, WebP or TGA picture, or it is damaged; export it as PNG"
        raise BadPicture(cause) from None
    raise BadPicture(f"the picture is too large; the limit is {max_side} × {max_side} pixels")


def _as_rgba(file: ImageFile.ImageFile, data: bytes) -> Image.Image:
    if file.format == "PNG":
        return _png_as_rgba(file)
    if file.format in ("BMP", "TGA"):
        return _bitmap_as_rgba(file, data)
    return file.convert("RGBA")


def _png_as_rgba(file: ImageFile.ImageFile) -> Image.Image:
    """Pillow clips 16-bit grey, and leaves the transparent colour at the file's depth."""
    stored, clear = str(file.tile[0][3]), file.info.get("transparency")
    if stored == "I;16B":
        wide, values = file.convert("I"), range(2**16)
        picture = wide.point([value >> 8 for value in values], "L").convert("RGBA")
        picture.putalpha(wide.point([0 if value == clear else 255 for value in values], "L"))
        return picture
    if clear and stored == "RGB;16B":
        file.info["transparency"] = tuple(value >> 8 for value in clear)
    elif clear and stored in _GREY_STEPS:
        file.info["transparency"] = clear * _GREY_STEPS[stored]
    return file.convert("RGBA")


def _bitmap_as_rgba(file: ImageFile.ImageFile, data: bytes) -> Image.Image:
    """A pixel's spare bits are its alpha, which Pillow drops or inverts, unless they are 0 throughout."""
    decoder, _, offset, layout = file.tile[0]
    if not (isinstance(layout, tuple) and layout[0] in _WITH_ALPHA):
        return file.convert("RGBA")
    picture = Image.frombytes("RGBA", file.size, data[offset:], decoder, _WITH_ALPHA[layout[0]], *layout[1:])
    if not picture.getchannel("A").getbbox():
        picture.putalpha(255)
    return picture
