"""Lines across a camp's front, and the trenches and units that a player starts with on them."""

from collections.abc import Iterator

from components import Tile
from systems.queries.board import distance
from trench_ecs.maps.brief import Unmet
from trench_ecs.maps.plot import Box, Plot, spot

BAY = 3
"""The tiles of a trench from one bend to the next."""


def reach_of(plot: Plot, camp: Box) -> int:
    """How deep the camp's own ground is: half the way to the nearest other."""
    return min(max(camp.gaps(other)) for other in plot.camps if other != camp) // 2


def facing_line(plot: Plot, camp: Box, depth: int) -> list[tuple[Tile, Tile]]:
    """The camp's own tiles at this depth, in order, each with the tile in front of it."""
    left, top, right, bottom = camp.grown(depth)
    ring = [((x, top), (x, top - 1)) for x in range(left, right)]
    ring += [((right, y), (right + 1, y)) for y in range(top, bottom)]
    ring += [((x, bottom), (x, bottom + 1)) for x in range(right, left, -1)]
    ring += [((left, y), (left - 1, y)) for y in range(bottom, top, -1)]
    # Beginning off the board keeps the line in one piece.
    start = next((index for index, (tile, _) in enumerate(ring) if tile not in plot.terrain), 0)
    return [pair for pair in ring[start:] + ring[:start] if _is_own(plot, camp, pair[0])]


def dig_in(plot: Plot, trenches: int, units: int) -> list[tuple[list[Tile], list[Tile]]]:
    """For each player, the tiles of the trenches and those of the units."""
    if plot.players == 3:
        return [_position(plot, camp, trenches, units) for camp in plot.camps]
    dug, posts = _position(plot, plot.camps[0], trenches, units)
    return [
        ([plot.images(tile)[player] for tile in dug], [plot.images(tile)[player] for tile in posts])
        for player in range(plot.players)
    ]


def _position(plot: Plot, camp: Box, trenches: int, units: int) -> tuple[list[Tile], list[Tile]]:
    if not (trenches or units):
        return [], []
    flags, open_field = {t for flag in plot.flags for t in flag.tiles}, plot.terrain.keys()
    own = [tile for tile in _defences(plot, camp) if tile in open_field and _is_own(plot, camp, tile)]
    firm = [tile for tile in dict.fromkeys(own) if tile not in flags and plot.kind(tile).passable]
    # A trench is quick to walk along, so in slow ground it would change the costs of the ways.
    dug = [tile for tile in firm if plot.kind(tile).diggable and plot.kind(tile).move_cost == 1][:trenches]
    if len(dug) < trenches:
        raise Unmet("trenches", most=len(dug))
    posts = list(dict.fromkeys([*dug[::2], *dug, *firm[::2], *firm]))[:units]
    if len(posts) < units:
        raise Unmet("units", most=len(posts))
    return dug, posts


def _defences(plot: Plot, camp: Box) -> Iterator[Tile]:
    """Zigzag lines, each from its middle outwards, and then whatever else is near."""
    first = max(1, reach_of(plot, camp) // 3)
    for depth in (first, first + BAY, first - BAY):
        line, zigzag = facing_line(plot, camp, depth) if depth > 0 else [], list[Tile]()
        for index, pair in enumerate(line):
            bay, step = divmod(index, BAY)
            zigzag += pair if step == 0 else [pair[bay % 2]]
        yield from sorted(zigzag, key=lambda tile: distance(tile, line[len(line) // 2][0]))
    yield from sorted(plot.terrain, key=lambda tile: camp.distance(spot(tile)))


def _is_own(plot: Plot, camp: Box, tile: Tile) -> bool:
    own = camp.distance(spot(tile))
    return tile in plot.terrain and all(own < it.distance(spot(tile)) for it in plot.camps if it != camp)
