"""Ground tiles: stamps scattered by an integer hash, so that every platform builds the same pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from zlib import crc32

from tools.art.pixels import Picture, Point, extent, shift

TILE = 32
POINTS = [(x, y) for y in range(TILE) for x in range(TILE)]
NOISE_CELLS = (8, 4)
SEAM_NOISE = 64
TRIES = 12


@dataclass(frozen=True)
class Scatter:
    """`count` stamps, each picked from `stamps`."""

    stamps: Sequence[Picture]
    count: int
    rule: str


@dataclass(frozen=True)
class Shape:
    """A patch's lit, base and shaded keys, how far it frays in pixels, and whether it fills inner corners."""

    keys: str
    rough: int
    solid: bool


def roll(limit: int, *seed: object) -> int:
    # A CRC is linear, so near seeds would give related rolls without the multiplication.
    mixed = crc32(repr(seed).encode()) * 0x9E3779B97F4A7C15
    return ((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 >> 40) % limit


def texture(seed: str, variant: int, base: str, scatters: Sequence[Scatter]) -> Picture:
    """An opaque tile. Only `seam` stamps cross its edges, and every variant has the same ones."""
    picture = dict.fromkeys(POINTS, (base, 100))
    for row, scatter in enumerate(scatters):
        taken: set[Point] = set()
        for number in range(scatter.count):
            if scatter.rule == "seam":
                picture |= _across_seam(scatter, number, (seed, row, number))
            else:
                stamp = _place(scatter, set(POINTS) - taken, (seed, variant, row, number))
                taken |= stamp.keys()
                picture |= stamp
    return picture


def patch(seed: str, variant: int, mask: int, shape: Shape, scatters: Sequence[Scatter]) -> Picture:
    """An overlay that runs to the edges in `mask`, and frays out before the others."""
    depth = {
        point: _depth(point, mask, shape.solid) - _noise((seed, variant), point, mask) * shape.rough // 16
        for point in POINTS
    }
    # Fraying in dashes, not single pixels, reads as smeared earth and not as static.
    inside = {(x, y) for x, y in POINTS if depth[x, y] > _fray(variant, (x + y % 2 * 2) // 3, y)}
    lit, base, shaded = list(shape.keys)
    picture = dict.fromkeys(inside, (base, 100))
    for x, y in inside:
        if y > 0 and (x, y - 1) not in inside:
            picture[x, y] = (lit, 100)
        if y < TILE - 1 and (x, y + 1) not in inside:
            picture[x, y + 1] = (shaded, 100)
    free = {point for point in POINTS if depth[point] > -40}
    for row, scatter in enumerate(scatters):
        for number in range(scatter.count):
            room = inside if scatter.rule == "under" else free
            stamp = _place(scatter, room, (seed, variant, mask, row, number))
            if scatter.rule != "under":
                free -= stamp.keys()
            picture |= stamp
    return picture


def pool(seed: object, mask: int, bank: str, water: str, scatters: Sequence[Scatter]) -> Picture:
    """Sunken water. `bank` is the keys of lip and wall; `water` those of shade, shallows and deep."""
    # The bank is thinnest at the seams, so that two banks all but meet at an inner corner.
    depth = {
        point: _depth(point, mask, solid=True) - abs(_noise(seed, point, mask) - SEAM_NOISE) // 3
        for point in POINTS
    }
    (lip, wall), (shade, shallow, deep) = list(bank), list(water)
    dry = {point for point in POINTS if depth[point] < 8}
    picture = {point: (lip, 100) for point in dry if depth[point] > -8}
    for x, y in set(POINTS) - dry:
        if {(x, y - 1), (x, y - 2), (x - 1, y)} & dry:
            picture[x, y] = (wall, 100)
        elif {(x, y - 3), (x, y - 4), (x - 2, y)} & dry:
            picture[x, y] = (shade, 100)
        else:
            picture[x, y] = (shallow if depth[x, y] < 16 else deep, 100)
    free = {point for point, (key, _) in picture.items() if key == deep}
    for row, scatter in enumerate(scatters):
        for number in range(scatter.count):
            stamp = _place(scatter, free, (seed, mask, row, number))
            free -= stamp.keys()
            picture |= stamp
    return picture


def _place(scatter: Scatter, room: set[Point], seed: object) -> Picture:
    """A stamp that lies wholly in `room`, or nothing if none is found to fit."""
    for attempt in range(TRIES):
        stamp = scatter.stamps[roll(len(scatter.stamps), seed, attempt)]
        placed = shift(stamp, roll(TILE, seed, attempt, "x"), roll(TILE, seed, attempt, "y"))
        if placed.keys() <= room:
            return placed
    return {}


def _across_seam(scatter: Scatter, number: int, seed: object) -> Picture:
    stamp = scatter.stamps[roll(len(scatter.stamps), seed)]
    width, height = extent(stamp)
    along = (number * TILE + roll(TILE, seed, "along")) // scatter.count
    placed = shift(stamp, along, -height // 2) if number % 2 else shift(stamp, -width // 2, along)
    return {(x % TILE, y % TILE): pixel for (x, y), pixel in placed.items()}


def _depth(point: Point, mask: int, solid: bool) -> int:
    """Distance from the open edges in eighths of a pixel, with the corners between them rounded."""
    (x, y), radius = point, TILE // 2
    gaps = (y, TILE - 1 - x, TILE - 1 - y, x)
    north, east, south, west = (
        0 if mask >> side & 1 else max(0, radius - gap) for side, gap in enumerate(gaps)
    )
    depth = 8 * radius - isqrt(64 * (max(north, south) ** 2 + max(east, west) ** 2))
    # A mask says nothing of diagonal neighbours, so a patch that reached a corner could end in a square.
    to_corner = isqrt(64 * (min(gaps[0], gaps[2]) ** 2 + min(gaps[1], gaps[3]) ** 2))
    return depth if solid else min(depth, to_corner)


def _noise(seed: object, point: Point, mask: int) -> int:
    """Smooth noise from 0 to 127. It is constant along the joined edges, so that neighbours meet."""
    total = 0
    for cell in NOISE_CELLS:
        (column, dx), (row, dy) = divmod(point[0], cell), divmod(point[1], cell)
        for i, across in ((column, cell - dx), (column + 1, dx)):
            for j, down in ((row, cell - dy), (row + 1, dy)):
                edges = (j == 0) | (i * cell == TILE) << 1 | (j * cell == TILE) << 2 | (i == 0) << 3
                height = SEAM_NOISE if edges & mask else _lattice(seed, cell, i, j)
                total += across * down * height // cell**2
    return total // len(NOISE_CELLS)


@cache
def _lattice(seed: object, cell: int, column: int, row: int) -> int:
    # Only the two extremes: in-between heights would average out to a smooth, dull edge.
    return 127 * (roll(5, seed, cell, column, row) < 2)


@cache
def _fray(variant: int, dash: int, row: int) -> int:
    return roll(14, variant, dash, row)
