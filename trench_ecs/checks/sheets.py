"""Telling from a picture's pixels how its frames are laid out."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from PIL import Image, ImageChops

from systems.frontend.graphics.gallery import clear_magenta
from systems.frontend.graphics.pictures import decode_picture

SMALLEST_FRAME = 16


@dataclass(frozen=True, slots=True)
class Sheet:
    """What a picture seems to hold."""

    width: int
    height: int
    columns: int
    rows: int
    """How many figures stand side by side, and below each other, with gaps between them."""
    is_cut: bool
    """Whether squares would cut through a figure, where its columns do not."""
    is_gapless: bool
    """Whether it has no gap or margin from top to bottom, so that rows would not show."""
    is_animated: bool


def sheet_of(data: bytes) -> Sheet:
    picture = decode_picture(data)
    width, height = picture.size
    across, down = _ink(picture).getprojection()
    columns, rows = _figures(across), _figures(down)
    is_cut = _cuts(across, height) and not _cuts(across, width // columns)
    return Sheet(width, height, columns, rows, is_cut, len(set(down)) == 1, picture.info["animated"])


def _cuts(inked: list[int], step: int) -> bool:
    return any(inked[place - 1] and inked[place] for place in range(step, len(inked), step))


def _ink(picture: Image.Image) -> Image.Image:
    """A mask of what is not background. An opaque picture's background has the colour of its corner."""
    clear_magenta(picture)
    alpha = picture.getchannel("A")
    if alpha.histogram()[0]:
        return alpha
    return ImageChops.difference(picture, picture.crop((0, 0, 1, 1)).resize(picture.size)).convert("RGB")


def _figures(inked: list[int]) -> int:
    """How many stretches of ink there are, if they are evenly spread. Otherwise 1."""
    runs = [list(run) for has_ink, run in groupby(range(len(inked)), inked.__getitem__) if has_ink]
    longest = max(map(len, runs), default=0)
    # Sparks and shadows are no figures.
    middles = [run[len(run) // 2] for run in runs if len(run) * 3 >= longest]
    steps = [after - before for before, after in pairwise(middles)]
    if not steps or len(inked) < SMALLEST_FRAME * len(middles) or max(steps) > 8 * longest:
        return 1
    # Any two are evenly spread, so they must also have a half each.
    is_even = 2 * max(steps) <= 3 * min(steps) if steps[1:] else middles[0] < len(inked) / 2 < middles[1]
    return len(middles) if is_even else 1
