"""Where a unit can go, and what that costs."""

from components import ActionPoints, Entity, Mobility, Tile, View
from systems.queries.board import distance, tiles_within


def longest_move(view: View, mobility: Mobility) -> int:
    sprint = view.ruleset.sprint
    return mobility.range + (sprint.tiles if sprint else 0)


def is_sprint(unit: Entity, to: Tile) -> bool:
    return distance(unit.tile, to) > unit[Mobility].range


def move_cost(view: View, unit: Entity, to: Tile) -> int:
    """Action points for a move to a tile that is within reach."""
    sprint = view.ruleset.sprint
    return unit[Mobility].ap * (sprint.ap_factor if sprint and is_sprint(unit, to) else 1)


def destinations(view: View, unit: Entity) -> dict[Tile, int]:
    """The free field tiles that the unit has the action points to reach, with their cost."""
    mobility, points = unit.get(Mobility), unit.get(ActionPoints)
    if mobility is None or points is None:
        return {}
    return {
        tile: cost
        for tile in tiles_within(view.board, unit.tile, longest_move(view, mobility))
        if tile not in view.zones
        and tile not in view.occupants
        and (cost := move_cost(view, unit, tile)) <= points.left
    }


def path(start: Tile, end: Tile) -> tuple[Tile, ...]:
    """The straightest walk through neighbouring tiles, both ends included. Nothing blocks the way."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = abs(dx) + abs(dy)
    tiles = [start]
    for step in range(1, length + 1):
        across = (2 * step * abs(dx) + length) // (2 * length)
        down = step - across
        tiles.append((start[0] + (across if dx > 0 else -across), start[1] + (down if dy > 0 else -down)))
    return tuple(tiles)
