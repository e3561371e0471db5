"""The way of a march, turn by turn, and the enemies that halt one."""

from components import ActionPoints, Entity, Position, Tile, View
from components.orders import Contact
from systems.frontend.threats.amounts import threats_to
from systems.movement.queries import destinations, longest_move, route
from systems.movement.threats import threatened_tiles
from systems.queries.board import corners_over, distance, distance_to, has_room
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sides import are_enemies
from systems.queries.walking import walks_of

ENDLESS = 10_000
"""More movement than any walk takes."""
MOST_TURNS = 30
Stretch = tuple[Tile, ...]
"""The tiles of one turn's walk, both ends included."""


def goal_over(view: View, unit: Entity, tile: Tile) -> Tile | None:
    """Where the unit's top left corner must go for it to cover the tile, if it has room there."""
    corners = (corner for corner in sorted(corners_over(unit, [tile])) if has_room(view, unit, corner))
    return min(corners, key=lambda corner: distance(corner, unit.tile), default=None)


def next_stop(view: View, unit: Entity, goal: Tile) -> Tile | None:
    """The tile within this turn's move that is nearest to the goal, if it is nearer than the unit is."""
    return _nearest(view, unit, goal, _remaining(view, unit, goal))


@per_view
def stretches(view: View, unit: Entity, goal: Tile) -> list[Stretch]:
    """The whole way if nobody else moves, or nothing if it does not get there."""
    remaining, found = _remaining(view, unit, goal), list[Stretch]()
    while unit.tile != goal:
        if len(found) == MOST_TURNS or (stop := _nearest(view, unit, goal, remaining)) is None:
            return []
        found.append(route(view, unit, stop) or (unit.tile, stop))
        unit = unit.having(Position(*stop), ActionPoints(unit[ActionPoints].max))
        view = view.having(unit)
    return found


def contacts(view: View, unit: Entity) -> frozenset[Contact]:
    """The enemies that could hurt it or that it could hit, and under fog those in sight not far off."""
    foes = [one for one in view.units if are_enemies(view, unit.owner, one.owner)]
    reach = threatened_tiles(view, unit)
    near = {one.source.uid for one in threats_to(view, unit) if one.source}
    near |= {one.uid for one in foes if not reach.isdisjoint(one.tiles) and one.tile not in view.zones}
    horizon = (stats(view, unit).sight or 0) + longest_move(view, unit)
    seen = (one for one in foes if view.seen is not None and distance_to(unit.tile, one) <= horizon)
    return frozenset([*((uid, "near") for uid in near), *((one.uid, "seen") for one in seen)])


def _nearest(view: View, unit: Entity, goal: Tile, remaining: dict[Tile, int]) -> Tile | None:
    costs, now = destinations(view, unit), remaining.get(unit.tile, ENDLESS)
    nearer = (tile for tile in costs if remaining.get(tile, ENDLESS) < now)

    def rank(tile: Tile) -> tuple[int, int, int]:
        return remaining[tile], costs[tile], (tile[0] - goal[0]) ** 2 + (tile[1] - goal[1]) ** 2

    return min(nearer, key=rank, default=None)


def _remaining(view: View, unit: Entity, goal: Tile) -> dict[Tile, int]:
    """The movement that is left from each tile, but for the goal's own cost. It is searched from the goal."""
    (frame, steps, _, _), reached, _ = walks_of(view, unit, goal, ENDLESS)
    found, before = {goal: -1}, reached[0]
    for spent, so_far in enumerate(reached):
        for cost, tiles in steps.items():
            found.update(dict.fromkeys(frame.tiles(so_far & ~before & tiles), spent - cost))
        before = so_far
    return found
