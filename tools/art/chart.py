"""A map, from stamps that are set along curves and strewn over ovals."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from tools.art.pixels import Picture, Point, extent, pair

SMOOTHING = 4


def stamped(name: str, how: str, stamps: list[Picture], words: list[str]) -> Picture:
    """One line of a chart. The frames of its layer take turns by chance, each centred on its place."""
    random = Random(f"{name} {' '.join(words)}")
    if how == "put":
        places = [pair(word) for word in words]
    elif how == "trail":
        places = list(_along([pair(word) for word in words[1:]], int(words[0])))
    elif how == "strew":
        places = sorted(_within(random, int(words[0]), pair(words[1]), pair(words[2])), key=lambda at: at[1])
    else:
        raise ValueError(f"expected put, trail or strew, but found {how}")
    sizes, picture = [extent(stamp) for stamp in stamps], Picture()
    for x, y in places:
        index = int(random.random() * len(stamps))
        left, top = x - sizes[index][0] // 2, y - sizes[index][1] // 2
        picture.update({(left + dx, top + dy): pixel for (dx, dy), pixel in stamps[index].items()})
    return picture


def _along(corners: list[Point], gap: int) -> Iterator[Point]:
    """Every `gap`th pixel of the line through the corners, once they have been cut round."""
    scale = 4**SMOOTHING
    line = [(x * scale, y * scale) for x, y in corners]
    for _ in range(SMOOTHING):
        cuts = (
            ((ax * share + bx * (4 - share)) // 4, (ay * share + by * (4 - share)) // 4)
            for (ax, ay), (bx, by) in pairwise(line)
            for share in (3, 1)
        )
        line = [line[0], *cuts, line[-1]]
    pixels: dict[Point, None] = {}
    for (ax, ay), (bx, by) in pairwise(line):
        steps = 1 + math.isqrt((bx - ax) ** 2 + (by - ay) ** 2) // scale
        for step in range(steps):
            pixels[(ax + (bx - ax) * step // steps) // scale, (ay + (by - ay) * step // steps) // scale] = (
                None
            )
    yield from list(pixels)[::gap]


def _within(random: Random, count: int, centre: Point, radii: Point) -> Iterator[Point]:
    while count > 0:
        dx, dy = 2 * random.random() - 1, 2 * random.random() - 1
        if dx * dx + dy * dy <= 1:
            count -= 1
            yield centre[0] + int(dx * radii[0]), centre[1] + int(dy * radii[1])
