"""Finding the pictures, fonts and sounds that a mod names, and making sure that they open."""

from dataclasses import dataclass, field
from hashlib import blake2b
from io import BytesIO
from pathlib import PurePosixPath

from components.base import Asset
from systems.frontend.graphics.pictures import BadPicture, decode_picture
from trench_ecs.content.packs import Pack
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.reading import MAX_JSON_BYTES, MEGABYTE
from trench_ecs.content.sounds import BadSound, check_sound

MAX_ASSET_BYTES = 80 * MEGABYTE
"""Room for the largest picture as a 32-bit BMP."""

Extent = tuple[int, int]

# Keys hold a digest of the bytes, so a reload decodes only the files that have changed.
_opened: dict[tuple[str, str], Extent | None] = {}


@dataclass(frozen=True, slots=True)
class File:
    key: str
    data: bytes
    extent: Extent | None
    """A picture's width and height, if it was opened."""


@dataclass
class Assets:
    """The files that one mod uses, each read once."""

    pack: Pack
    trusted: bool = False
    """The game's own files keep their names as keys, and are not opened, for a quick start."""
    used: dict[tuple[str, str], File] = field(default_factory=dict)
    """By name and kind."""

    def fetch(self, asset: Asset, written: str, beside: str) -> File:
        """The file at a path that the file `beside` wrote. Raises `BadInput`."""
        name = self.pack.find(written, beside)
        if (name, asset.kind) not in self.used:
            self.used[name, asset.kind] = self._read(asset, name)
        return self.used[name, asset.kind]

    def _read(self, asset: Asset, name: str) -> File:
        data = self.pack.read(name, MAX_JSON_BYTES if asset.kind == "sheet" else MAX_ASSET_BYTES)
        if self.trusted:
            return File(name, data, None)
        key = f"mods/{blake2b(data, digest_size=8).hexdigest()}/{PurePosixPath(name).name}"
        if asset.kind == "sheet":
            return File(key, data, None)  # It is opened with its picture, in `sheet_files`.
        if asset.kind == "picture" and name.lower().endswith(".json"):
            raise _refusal('this is no picture; the JSON of a sheet goes in "Animation": {"sheet": ...}')
        if (key, asset.kind) not in _opened:
            _opened[key, asset.kind] = _OPENERS[asset.kind](data)
        return File(key, data, _opened[key, asset.kind])


def _open_picture(data: bytes) -> Extent:
    try:
        return decode_picture(data).size
    except BadPicture as error:
        raise _refusal(str(error)) from None


def _open_font(data: bytes) -> None:
    from PIL import ImageFont

    try:
        ImageFont.truetype(BytesIO(data))
    except (OSError, ValueError):
        raise _refusal("this is not a TrueType or OpenType font, or it is damaged") from None


def _open_sound(data: bytes) -> None:
    try:
        check_sound(data)
    except BadSound as error:
        raise _refusal(str(error)) from None


def _refusal(cause: str) -> BadInput:
    return BadInput(Problem("", "", cause))


_OPENERS = {"picture": _open_picture, "font": _open_font, "sound": _open_sound}
