"""A picture as a sparse map of palette keys, and the filters that a layer can apply to one."""

from collections.abc import Callable

Point = tuple[int, int]
# Each pixel is a palette key and an opacity in percent. Nothing blends, so every colour stays in the palette.
Picture = dict[Point, tuple[str, int]]

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
OUTLINE = "k"
SHADOW = "-"
NINE_SLICE_SIDE = 48


def pair(text: str) -> Point:
    first, second = text.split(",")
    return int(first), int(second)


def extent(picture: Picture) -> Point:
    return max(x for x, _ in picture) + 1, max(y for _, y in picture) + 1


def shift(picture: Picture, dx: int, dy: int) -> Picture:
    return {(x + dx, y + dy): pixel for (x, y), pixel in picture.items()}


def outline(picture: Picture, key: str) -> Picture:
    rim = {(x + dx, y + dy): (key or OUTLINE, 100) for x, y in picture for dx, dy in SIDES}
    return rim | picture


def flip(picture: Picture, width: str) -> Picture:
    return {(int(width) - 1 - x, y): pixel for (x, y), pixel in picture.items()}


def turn(picture: Picture, side: str) -> Picture:
    """A quarter turn anticlockwise, within a square."""
    return {(y, int(side) - 1 - x): pixel for (x, y), pixel in picture.items()}


def swap(picture: Picture, keys: str) -> Picture:
    old, new = keys.split(">")
    table = dict(zip(old, new, strict=True))
    swapped = {point: (table.get(key, key), opacity) for point, (key, opacity) in picture.items()}
    return {point: pixel for point, pixel in swapped.items() if pixel[0] != "."}


def fade(picture: Picture, percent: str) -> Picture:
    return {point: (key, opacity * int(percent) // 100) for point, (key, opacity) in picture.items()}


def centre(picture: Picture, side: str) -> Picture:
    left, top = min(x for x, _ in picture), min(y for _, y in picture)
    right, bottom = extent(picture)
    return shift(picture, (int(side) - left - right) // 2, (int(side) - top - bottom) // 2)


def tile(picture: Picture, size: str) -> Picture:
    (width, height), (step_x, step_y) = pair(size), extent(picture)
    sources = {(x, y): (x % step_x, y % step_y) for x in range(width) for y in range(height)}
    return {point: picture[source] for point, source in sources.items() if source in picture}


def nine(picture: Picture, corner: str) -> Picture:
    """Grows a small frame to a nine-slice one: the corners stay, and what lies between them repeats."""
    keep, span = int(corner), range(NINE_SLICE_SIDE)
    width, height = extent(picture)

    def source(at: int, length: int) -> int:
        if at >= NINE_SLICE_SIDE - keep:
            return at - NINE_SLICE_SIDE + length
        return at if at < keep else keep + (at - keep) % (length - 2 * keep)

    sources = {(x, y): (source(x, width), source(y, height)) for x in span for y in span}
    return {point: picture[origin] for point, origin in sources.items() if origin in picture}


def shadow(picture: Picture, _: str) -> Picture:
    """What a thing that stands on row 0 casts, to the lower right."""
    return {
        (x - y * 2 // 5, (-y // 5 if y < 0 else y) - 1 + dy): (SHADOW, 100)
        for x, y in picture
        for dy in (0, 1)
    }


FILTERS: dict[str, Callable[[Picture, str], Picture]] = {
    function.__name__: function for function in (outline, flip, turn, swap, fade, centre, tile, nine, shadow)
}
