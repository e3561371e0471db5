"""Clear lines, and what a side sees."""

from functools import cache, lru_cache
from itertools import product

from components import Cloud, Entity, Revealed, Tile, View
from systems.queries.grid import grid
from systems.queries.memo import per_view
from systems.queries.modifiers import sight_of
from systems.queries.sides import allies


def line_between(a: Tile, b: Tile) -> list[Tile]:
    """The tiles that a line from centre to centre crosses, in order. Touching a corner does not count."""
    return [(a[0] + x, a[1] + y) for x, y in _crossed(b[0] - a[0], b[1] - a[1])]


def clear_line(view: View, a: Tile, b: Tile) -> bool:
    """Whether no wall or smoke lies between two tiles. It is the same both ways."""
    return walls(view).isdisjoint(line_between(a, b))


@per_view
def walls(view: View) -> frozenset[Tile]:
    smoke = [cloud.tile for cloud in view.clouds if cloud[Cloud].blocks_sight]
    return grid(view).walls.union(smoke) if smoke else grid(view).walls


def in_view_from(view: View, origin: Tile, reach: int | None) -> frozenset[Tile]:
    """The tiles within reach that have a clear line. With no limit, it is the whole board."""
    width, height = view.board.width, view.board.height
    return _whole(width, height) if reach is None else _in_view(walls(view), width, height, origin, reach)


def seen_by(view: View, thing: Entity) -> frozenset[Tile]:
    reach = sight_of(view, thing)
    first, *others = (in_view_from(view, tile, reach) for tile in thing.tiles)
    return first.union(*others) if others else first


@per_view
def sight(view: View, player: int) -> frozenset[Tile]:
    """What the units, HQs, flags and flares of the player's side see, fog or no fog."""
    side = allies(view, player)
    eyes = (*view.units, *view.hqs.values(), *view.flags)
    return frozenset[Tile]().union(
        *(seen_by(view, thing) for thing in eyes if thing.owner in side),
        *(flare[Revealed].tiles for flare in view.holding(Revealed) if flare.owner in side),
    )


@lru_cache(maxsize=8192)
def _in_view(walls: frozenset[Tile], width: int, height: int, origin: Tile, reach: int) -> frozenset[Tile]:
    x, y = origin
    reach = min(reach, width + height)
    near = ((wx - x, wy - y) for wx, wy in walls if abs(wx - x) + abs(wy - y) < reach)
    open_ = _diamond(reach).difference(*(_shadows(reach).get(wall, ()) for wall in near))
    return _whole(width, height).intersection([(x + dx, y + dy) for dx, dy in open_])


@cache
def _diamond(reach: int) -> frozenset[Tile]:
    box = product(range(-reach, reach + 1), repeat=2)
    return frozenset((dx, dy) for dx, dy in box if abs(dx) + abs(dy) <= reach)


@cache
def _shadows(reach: int) -> dict[Tile, list[Tile]]:
    """For a wall at each offset from the viewer, the offsets that it hides."""
    hidden: dict[Tile, list[Tile]] = {}
    for offset in _diamond(reach):
        for crossed in _crossed(*offset):
            hidden.setdefault(crossed, []).append(offset)
    return hidden


@lru_cache(maxsize=4)
def _whole(width: int, height: int) -> frozenset[Tile]:
    return frozenset(product(range(width), range(height)))


@cache
def _crossed(dx: int, dy: int) -> tuple[Tile, ...]:
    across, down = abs(dx), abs(dy)
    x, y, tiles = 0, 0, []
    while (x, y) != (across, down):
        # Which of the tile's far edges the line meets first; at a corner it passes both at once.
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        x, y = x + (lead <= 0), y + (lead >= 0)
        tiles.append((x if dx > 0 else -x, y if dy > 0 else -y))
    return tuple(tiles[:-1])
