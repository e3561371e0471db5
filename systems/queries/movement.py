"""Where a unit can go, and what that costs."""

from components import ActionPoints, Entity, Mobility, Position, Tile, View
from systems.queries.board import distance, in_reserve
from systems.queries.modifiers import stats
from systems.queries.reserve import free_slots
from systems.queries.walking import path, walks, way

__all__ = [
    "after_move",
    "destinations",
    "is_sprint",
    "lacks_slot",
    "longest_move",
    "move_cost",
    "path",
    "reachable",
    "route",
]


def longest_move(view: View, unit: Entity) -> int:
    sprint = view.ruleset.sprint
    return stats(view, unit).movement + (sprint.tiles if sprint else 0)


def reachable(view: View, unit: Entity) -> dict[Tile, int]:
    """The free field tiles within a sprint, with the movement that each takes. AP and slots are not asked."""
    return walks(view, unit.player, unit.tile, longest_move(view, unit)).costs


def route(view: View, unit: Entity, to: Tile) -> tuple[Tile, ...]:
    """The tiles that the unit would walk, both ends included, or nothing if it cannot get there."""
    return way(view, unit.player, unit.tile, to, longest_move(view, unit))


def is_sprint(unit: Entity, to: Tile, view: View | None = None) -> bool:
    """Without the view it knows neither terrain nor bonuses."""
    if view is None:
        return distance(unit.tile, to) > unit[Mobility].range
    return reachable(view, unit).get(to, distance(unit.tile, to)) > stats(view, unit).movement


def move_cost(view: View, unit: Entity, to: Tile) -> int:
    """Action points for a move to a tile that is within reach."""
    sprint = view.ruleset.sprint
    return unit[Mobility].ap * (sprint.ap_factor if sprint and is_sprint(unit, to, view) else 1)


def after_move(view: View, unit: Entity, to: Tile) -> View:
    """The view with the unit on another tile. Leaving the reserve can complete a synergy."""
    return view.having(unit.having(Position(*to)))


def lacks_slot(view: View, unit: Entity) -> bool:
    return in_reserve(view, unit.tile) and free_slots(view, unit.player) <= 0


def destinations(view: View, unit: Entity) -> dict[Tile, int]:
    """The free field tiles that the unit has the action points and the slot to reach, with their cost."""
    mobility, points, sprint = unit.get(Mobility), unit.get(ActionPoints), view.ruleset.sprint
    if mobility is None or points is None or lacks_slot(view, unit):
        return {}
    stride, sprinting = stats(view, unit).movement, mobility.ap * (sprint.ap_factor if sprint else 1)
    return {
        tile: cost
        for tile, steps in reachable(view, unit).items()
        if (cost := mobility.ap if steps <= stride else sprinting) <= points.left
    }
