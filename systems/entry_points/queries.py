"""Which entry points are open, and where the reserve can arrive."""

from collections.abc import Iterator

from components import Entity, EntryPoint, Tile, View
from systems.queries.board import has_room, tiles_within
from systems.queries.memo import per_view
from systems.queries.sides import allies, has_enemy_within


def is_closed(view: View, point: Entity) -> bool:
    """Whether an enemy is too near."""
    return has_enemy_within(view, point, point[EntryPoint].blocked_within)


@per_view
def entrances(view: View, player: int) -> list[Tile]:
    """The tiles of the open entry points of the player's side, free or not."""
    side = allies(view, player)
    points = (one for one in view.holding(EntryPoint) if one.owner in side and one.tiles)
    return sorted(
        {
            near
            for point in points
            if point.tile not in view.zones and not is_closed(view, point)
            for tile in point.tiles
            for near in tiles_within(view.board, tile, point[EntryPoint].within)
        }
    )


def arrivals(view: View, unit: Entity) -> Iterator[Tile]:
    if unit.tile in view.zones:
        yield from (tile for tile in entrances(view, unit.player) if has_room(view, unit, tile))
