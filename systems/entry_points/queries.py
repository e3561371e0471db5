"""Which entry points are open, and where the reserve can arrive."""

from collections.abc import Iterator

from components import Entity, EntryPoint, Tile, View
from systems.queries.board import distance_to, has_room, tiles_within
from systems.queries.memo import per_view
from systems.queries.sides import allies, enemies_of, has_enemy_within


@per_view
def is_closed(view: View, point: Entity) -> bool:
    """Whether an enemy unit or HQ is too near."""
    return has_enemy_within(view, point, point[EntryPoint].blocked_within) or is_near_hq(view, point)


def is_near_hq(view: View, point: Entity) -> bool:
    reach = point[EntryPoint].blocked_near_hq
    hqs = (view.hqs[enemy] for enemy in enemies_of(view, point.player)) if reach else ()
    return any(distance_to(tile, hq) <= reach for hq in hqs for tile in point.tiles)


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
