"""Pictures from boxes, ovals, polygons and shaded solids. The light comes from the top left."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import sqrt

from tools.art.ground import roll
from tools.art.pixels import Picture, Point, extent, pair, shift

Layers = Callable[[str], list[Picture]]
Shaded = Iterator[tuple[Point, float]]
"""Points, each with its light from 0 to 1."""


def drawn(lines: list[str], layers: Layers) -> Picture:
    """One frame of a `@draw` block, from back to front."""
    picture = Picture()
    for shape, paint, *words in map(str.split, lines):
        points = [pair(word) for word in words]
        if shape == "put":
            for number, place in enumerate(points):
                frames = layers(paint)
                picture |= shift(frames[number % len(frames)], *place)
        elif shape in OUTLINES:
            fill(picture, list(OUTLINES[shape](points)), paint, layers)
        elif shape in SOLIDS:
            for left, top in points[1:]:
                for (x, y), light in SOLIDS[shape](*points[0], (left, top)):
                    picture[left + x, top + y] = (
                        paint[max(0, min(len(paint) - 1, int(light * len(paint))))],
                        100,
                    )
        else:
            raise ValueError(f"no shape is named {shape}")
    return picture


def fill(picture: Picture, points: list[Point], paint: str, layers: Layers) -> None:
    """`paint` is a key, `key:opacity`, a dot that erases, or a layer that repeats."""
    key, _, opacity = paint.partition(":")
    if paint == ".":
        for point in points:
            picture.pop(point, None)
    elif len(key) == 1:
        picture.update(dict.fromkeys(points, (key, int(opacity or 100))))
    else:
        pattern = layers(paint)[0]
        width, height = extent(pattern)
        picture.update({(x, y): pixel for x, y in points if (pixel := pattern.get((x % width, y % height)))})


def _box(points: list[Point]) -> Iterator[Point]:
    (width, height), *places = points
    return ((left + x, top + y) for left, top in places for y in range(height) for x in range(width))


def _oval(points: list[Point]) -> Iterator[Point]:
    return ((left + x, top + y) for left, top in points[1:] for (x, y), _ in _ball(*points[0], (0, 0)))


def _line(points: list[Point]) -> Iterator[Point]:
    for (ax, ay), (bx, by) in pairwise(points):
        steps = max(1, abs(bx - ax), abs(by - ay))
        for step in range(steps + 1):
            yield (
                ax + (2 * (bx - ax) * step + steps) // (2 * steps),
                ay + (2 * (by - ay) * step + steps) // (2 * steps),
            )


def _poly(points: list[Point]) -> Iterator[Point]:
    edges = list(pairwise([*points, points[0]]))
    for y in range(min(y for _, y in points), max(y for _, y in points)):
        cuts = sorted(
            ax + (bx - ax) * (y - ay) // (by - ay) for (ax, ay), (bx, by) in edges if (ay <= y) != (by <= y)
        )
        for left, right in zip(cuts[::2], cuts[1::2], strict=True):
            yield from ((x, y) for x in range(left + 1, right + 1))
    yield from _line([*points, points[0]])


def _ball(across: int, down: int, seed: Point) -> Shaded:
    for y in range(-down, down):
        for x in range(-across, across):
            u, v = (x + 0.5) / across, (y + 0.5) / down
            if (rest := 1 - u * u - v * v) > 0:
                yield (x, y), 0.3 - 0.3 * u - 0.42 * v + 0.3 * sqrt(rest)


def _bush(across: int, down: int, seed: Point) -> Shaded:
    """A ball whose light is broken into leaves."""
    for (x, y), light in _ball(across, down, seed):
        yield (x, y), light + (roll(5, seed, (x + y // 2 % 2) // 2, y // 2) - 2) * 0.055


def _tube(width: int, height: int, seed: Point) -> Shaded:
    for x in range(width):
        yield from (((x, y), 1 - abs((x + 0.5) / width - 0.25) * 1.3) for y in range(height))


def _cone(half: int, height: int, seed: Point) -> Shaded:
    for y in range(height):
        reach = 1 + (half - 1) * y // max(1, height - 1)
        yield from (((x, y), 0.5 - 0.5 * (x + 0.5) / reach) for x in range(-reach, reach))


def _fir(half: int, height: int, seed: Point) -> Shaded:
    """A cone with a ragged, dark hem."""
    for (x, y), light in _cone(half, height, seed):
        if (left := height - y - roll(2, seed, x // 2)) > 0:
            yield (x, y), 0 if left == 1 else light * 0.75 + (0.3 if left > 3 else 0)


def _mound(half: int, height: int, seed: Point) -> Shaded:
    """A hill with gullies, from the middle of its foot."""
    for x in range(-half, half):
        u = (x + 0.5) / half
        rest = 1 - u * u
        top, foot = -round(height * rest * (0.35 + 0.65 * rest)), round(half * 0.3 * sqrt(rest))
        for y in range(top, foot + 1):
            way = (y + height) / (height + half * 0.3)
            slope = u / (0.35 + 0.65 * way)
            gully = (roll(3, seed, int(slope * 5 + 20), (y + 40) // 5) - 1) * 0.07
            yield (x, y), 0.72 - 0.42 * slope - 0.32 * way + gully


OUTLINES = {"box": _box, "oval": _oval, "line": _line, "poly": _poly}
SOLIDS = {"ball": _ball, "bush": _bush, "tube": _tube, "cone": _cone, "fir": _fir, "mound": _mound}
