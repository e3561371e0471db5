"""What the RenderSystem hands to a canvas: textured rectangles."""

from typing import NamedTuple

from components.widgets import Colour

Tint = tuple[float, float, float, float]
PLAIN: Tint = (1, 1, 1, 1)
WHOLE, MIRRORED = (0, 0, 1, 1), (1, 0, 0, 1)


class Cel(NamedTuple):
    """One frame of a picture, in a team's colours."""

    picture: str | bytes
    frame: int | None = 0
    team: int | None = None
    bust: bool = False


FontKey = tuple[str | bytes, int]
"""A font's path or data, and the number of a face in it."""


class Glyph(NamedTuple):
    """A character of the game's fonts, or else a `font`'s glyph by its `number`."""

    character: str
    size: int
    bold: bool
    font: FontKey | None = None
    number: int = 0


Art = Cel | Glyph | None
"""`None` is plain white."""


class Quad(NamedTuple):
    art: Art
    x: float
    y: float
    width: float
    height: float
    tint: Tint = PLAIN
    crop: tuple[float, float, float, float] = WHOLE
    """Left, top, right and bottom, as shares of the art. Swap left and right to mirror it."""
    angle: float = 0
    """Clockwise about its centre, in radians."""


class Lens(NamedTuple):
    """From tiles to pixels."""

    left: float
    top: float
    tile: float


def ink(colour: Colour, opacity: float = 1, light: float = 1) -> Tint:
    return colour[0] * light / 255, colour[1] * light / 255, colour[2] * light / 255, opacity
