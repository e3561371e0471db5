"""Ground tiles: stamps scattered by an integer hash, so that every platform builds the same pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt
from zlib import crc32

from tools.art.pixels import Picture, Point, extent, shift

TILE = 32
POINTS = [(x, y) for y in range(TILE) for x in range(TILE)]
NOISE_CELL = 8
TRIES = 12


@dataclass(frozen=True)
class Scatter:
    """`count` stamps, each picked from `stamps`."""

    stamps: Sequence[Picture]
    count: int
    rule: str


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


def patch(seed: str, variant: int, mask: int, base: str, rough: int, scatters: Sequence[Scatter]) -> Picture:
    """An overlay that runs to the edges in `mask`, and frays out before the others."""
    depth = {(x, y): _depth(x, y, mask) - _noise(seed, variant, x, y) * rough // 16 for x, y in POINTS}
    # Fraying in dashes, not single pixels, reads as smeared earth and not as static.
    inside = {(x, y) for x, y in POINTS if depth[x, y] > roll(20, seed, variant, (x + y % 2) // 2, y)}
    picture = dict.fromkeys(inside, (base, 100))
    picture |= {point: (base, 50) for point in POINTS if point not in inside and depth[point] > -6}
    free = {point for point in POINTS if depth[point] > -12}
    for row, scatter in enumerate(scatters):
        for number in range(scatter.count):
            room = inside if scatter.rule == "under" else free
            stamp = _place(scatter, room, (seed, variant, mask, row, number))
            if scatter.rule != "under":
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


def _depth(x: int, y: int, mask: int) -> int:
    """Distance from the open edges in eighths of a pixel, with the corners between them rounded."""
    radius = TILE // 2
    north, east, south, west = (
        0 if mask >> side & 1 else max(0, radius - gap)
        for side, gap in enumerate((y, TILE - 1 - x, TILE - 1 - y, x))
    )
    return 8 * radius - isqrt(64 * (max(north, south) ** 2 + max(east, west) ** 2))


def _noise(seed: str, variant: int, x: int, y: int) -> int:
    """Smooth noise from 0 to 127. It is constant along the tile's edges, so that neighbours meet."""
    (column, dx), (row, dy) = divmod(x, NOISE_CELL), divmod(y, NOISE_CELL)
    total = 0
    for i, across in ((column, NOISE_CELL - dx), (column + 1, dx)):
        for j, down in ((row, NOISE_CELL - dy), (row + 1, dy)):
            on_edge = 0 in (i * NOISE_CELL % TILE, j * NOISE_CELL % TILE)
            total += across * down * (32 if on_edge else roll(128, seed, variant, i, j))
    return total // NOISE_CELL**2
