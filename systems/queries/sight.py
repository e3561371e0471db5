"""Clear lines, and what a side sees."""

from functools import lru_cache
from itertools import product

from components import Board, Cloud, Headquarters, Hide, Revealed, Rules, Tile, View
from components.view import depends_on
from systems.queries.bits import Bits, Frame, bits_of, frame_of
from systems.queries.grid import grid, neighbours
from systems.queries.lasting import lasting
from systems.queries.memo import per_view, reading
from systems.queries.modifiers import sight_of
from systems.queries.sides import allies

OCTANTS = [
    (ahead, aside) for ahead, aside in product(neighbours((0, 0)), repeat=2) if abs(ahead[0]) != abs(aside[0])
]


def line_between(a: Tile, b: Tile) -> list[Tile]:
    """The tiles that a line from centre to centre crosses, in order. Touching a corner does not count."""
    return list(_trace(a, b))


def clear_line(view: View, a: Tile, b: Tile) -> bool:
    """Whether no wall or smoke lies between two tiles. It is the same both ways."""
    return not (blocking := walls(view)) or blocking.isdisjoint(_trace(a, b))


@per_view
def walls(view: View) -> frozenset[Tile]:
    smoke = _smoke(view)
    return grid(view).walls | smoke if smoke else grid(view).walls


@per_view
def wall_bits(view: View) -> Bits:
    return _fixed_walls(view) | bits_of(frame_of(view), _smoke(view))


@reading(Board, Rules)
def _fixed_walls(view: View) -> Bits:
    return bits_of(frame_of(view), grid(view).walls)


@depends_on(Cloud)
def _smoke(view: View) -> frozenset[Tile]:
    return frozenset(cloud.tile for cloud in view.holding(Cloud) if cloud[Cloud].blocks_sight)


def in_view_from(view: View, origin: Tile, reach: int | None) -> frozenset[Tile]:
    """The tiles within reach that have a clear line. With no limit, it is the whole board."""
    frame = frame_of(view)
    return _as_set(
        frame, frame.whole if reach is None else field_of_fire(frame, wall_bits(view), 0, reach, origin)
    )


@lru_cache(maxsize=16384)
def field_of_fire(frame: Frame, walls: Bits, nearest: int, reach: int, origin: Tile) -> Bits:
    """The tiles from `nearest` to `reach` away that have a clear line."""
    if nearest:
        too_near = field_of_fire(frame, 0, 0, nearest - 1, origin)
        return field_of_fire(frame, walls, 0, reach, origin) & ~too_near
    if not walls:
        return frame.around(frame.bit(origin), reach)
    near = walls & field_of_fire(frame, 0, 0, reach, origin)
    if near != walls:
        # Smoke that is out of reach makes no difference, so the answer may be known.
        return field_of_fire(frame, near, 0, reach, origin)
    return frame.bits(_cast(set(frame.tiles(walls)), frame.width, frame.height, origin, reach))


@per_view
def sight(view: View, player: int) -> frozenset[Tile]:
    """What the units, HQs, flags and flares of the player's side see, fog or no fog.

    Whoever sees a part of a big unit sees all of it, unless it is one that hides.
    """
    return _as_set(frame_of(view), sight_bits(view, player))


def sight_bits(view: View, player: int) -> Bits:
    """The tiles of `sight`."""
    side, frame, blocking, found = allies(view, player), frame_of(view), wall_bits(view), 0
    # Not `view.units`, which would be sorted again after every step.
    things = {one for one in view.occupants.values() if one.owner in side and Headquarters not in one.parts}
    for thing in (*things, *view.hqs.values(), *view.flags):
        if thing.owner in side:
            reach = sight_of(view, thing)
            for tile in thing.tiles:
                found |= frame.whole if reach is None else field_of_fire(frame, blocking, 0, reach, tile)
    found = seen = found | lit_bits(view, side)
    for unit in view.big_units:
        if seen & (tiles := frame.bits(unit.tiles)) and not lasting(view, unit, Hide):
            found |= tiles
    return found


def lit_bits(view: View, side: frozenset[int]) -> Bits:
    """The tiles under the side's flares."""
    found = 0
    for flare in view.holding(Revealed):
        found |= frame_of(view).bits(flare[Revealed].tiles) if flare.owner in side else 0
    return found


def _cast(walls: set[Tile], width: int, height: int, origin: Tile, reach: int) -> list[Tile]:
    """Sweep each eighth of the circle outwards. It costs about as much as there are tiles in view."""
    (x, y), seen = origin, [origin]
    room = {(1, 0): width - 1 - x, (-1, 0): x, (0, 1): height - 1 - y, (0, -1): y}
    for (dx, dy), (sx, sy) in OCTANTS:
        ahead, aside = room[dx, dy], room[sx, sy]
        beams: list[tuple[float, float]] = [(0, 1)]
        for depth in range(1, min(ahead, reach) + 1):
            widest, left, onward = min(depth, aside, reach - depth), (x + dx * depth, y + dy * depth), []
            for low, high in beams:
                for side in range(max(0, int(low * depth) - 1), min(widest, int(high * depth) + 1) + 1):
                    tile = left[0] + sx * side, left[1] + sy * side
                    if low <= side / depth <= high:
                        seen.append(tile)
                    if tile in walls:
                        # Its shadow leaves out the lines that only touch a corner. Equal fractions
                        # divide to equal floats, and the others differ by far more than any rounding.
                        first, last = (2 * side - 1) / (2 * depth + 1), (2 * side + 1) / (2 * depth - 1)
                        if low <= first:
                            onward.append((low, min(first, high)))
                        low = max(low, last)
                    if low > high:
                        break
                else:
                    onward.append((low, high))
            beams = onward
    return seen


@lru_cache(maxsize=32)
def _as_set(frame: Frame, bits: Bits) -> frozenset[Tile]:
    return frozenset(frame.tiles(bits))


@lru_cache(maxsize=4096)
def _trace(a: Tile, b: Tile) -> tuple[Tile, ...]:
    across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
    east, south = 1 if b[0] > a[0] else -1, 1 if b[1] > a[1] else -1
    x, y, crossed = 0, 0, []
    while x != across or y != down:
        if x or y:
            crossed.append((a[0] + east * x, a[1] + south * y))
        # Which of the tile's far edges the line meets first; at a corner it passes both at once.
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        x, y = x + (lead <= 0), y + (lead >= 0)
    return tuple(crossed)
