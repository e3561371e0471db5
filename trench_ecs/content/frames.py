"""Where the frames of a sprite sheet lie, whichever tool made it."""

from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image

from components.looks import MAX_SHEET_FRAMES, SheetGrid
from systems.frontend.graphics.gallery import clear_magenta
from trench_ecs.content.problems import BadInput, Problem

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


@dataclass(frozen=True, slots=True)
class Frame:
    box: Box
    """Its pixels in the picture."""
    size: tuple[int, int]
    """The size of its canvas, before any trimming."""
    at: tuple[int, int] = (0, 0)
    """Where the pixels lie on that canvas."""
    milliseconds: int = 0
    """How long it is shown, if the sheet says so."""


@dataclass(frozen=True, slots=True)
class Tag:
    """A named run of frames, in the order of playing."""

    name: str
    frames: tuple[Frame, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    frames: tuple[Frame, ...]
    """By their numbers."""
    tags: tuple[Tag, ...]
    untagged: tuple[Frame, ...]
    """What a sheet with no tags plays."""
    doubts: tuple[str, ...] = ()


def refusal(cause: str) -> BadInput:
    """An error for whoever named the file to put in its place."""
    return BadInput(Problem("", "", cause))


def grid_layout(grid: SheetGrid, picture: Image.Image) -> Layout:
    """A grid's cells, row by row. Empty cells at the end of a row are not played. Raises `BadInput`."""
    width, height = grid.frame
    lefts, tops = (_starts(whole, side, grid) for whole, side in zip(picture.size, grid.frame, strict=True))
    whole = f"the picture, which is {picture.width} × {picture.height}"
    if not (lefts and tops):
        raise refusal(f"no frame of {width} × {height} fits into {whole}")
    if len(lefts) * len(tops) > MAX_SHEET_FRAMES:
        raise refusal(f"this grid has {len(lefts) * len(tops):,} frames; the limit is {MAX_SHEET_FRAMES:,}")
    if len(grid.rows) > len(tops):
        raise refusal(f"the grid names {len(grid.rows)} rows, but there is room for {len(tops)} in {whole}")
    cleared = picture.copy()
    clear_magenta(cleared)
    ink = cleared.getchannel("A")
    rows = [[Frame((x, y, x + width, y + height), grid.frame) for x in lefts] for y in tops]
    played = [_without_empty_end(row, ink) for row in rows]
    tags = [Tag(name, row) for name, row in zip(grid.rows, played, strict=False) if name]
    if empty := next((tag for tag in tags if not tag.frames), None):
        raise refusal(f'the row "{empty.name}" is empty')
    frames = tuple(frame for row in rows for frame in row)
    # Something is left over on the right or below, beyond a margin or a last gap.
    rests = picture.width - frames[-1].box[2], picture.height - frames[-1].box[3]
    is_uneven = max(rests) > grid.margin + grid.spacing
    doubts = [f'frames of {width} × {height} do not fill {whole}; check "frame", "margin" and "spacing"']
    untagged = tuple(frame for row in played for frame in row) or frames[:1]
    return Layout(frames, tuple(tags), untagged, tuple(doubts if is_uneven else ()))


def _starts(whole: int, side: int, grid: SheetGrid) -> range:
    return range(grid.margin, whole - side + 1, side + grid.spacing)


def _without_empty_end(row: Iterable[Frame], ink: Image.Image) -> tuple[Frame, ...]:
    kept = list(row)
    while kept and not ink.crop(kept[-1].box).getbbox():
        kept.pop()
    return tuple(kept)
