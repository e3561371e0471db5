"""Where a unit can go, and what that costs."""

from components import ActionPoints, Entity, Mobility, Position, Ruleset, Tile, View
from systems.hooks import SHORTCUTS
from systems.queries.bits import Bits, frame_of
from systems.queries.board import corners_over, distance, in_reserve
from systems.queries.lasting import is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.searching import Walks
from systems.queries.walking import walks_of, way_of
from systems.reserve.queries import free_slots


def longest_move(view: View, unit: Entity) -> int:
    sprint = view.ruleset.sprint
    return stats(view, unit).movement + (sprint.tiles if sprint else 0)


def reachable(view: View, unit: Entity) -> dict[Tile, int]:
    """The free field tiles within a sprint, with the movement that each takes. AP and slots are not asked."""
    return moves_of(view, unit).costs


def moves_of(view: View, unit: Entity) -> Walks:
    """The search behind `reachable`, which answers for one tile without listing them all."""
    return walks_of(view, unit, unit.tile, longest_move(view, unit))


def route(view: View, unit: Entity, to: Tile) -> tuple[Tile, ...]:
    """The tiles that the unit would walk, both ends included, or nothing if it cannot get there."""
    return way_of(view, unit, unit.tile, to, longest_move(view, unit))


@per_view
def shortcuts(view: View, unit: Entity) -> list[Tile]:
    """The tiles beyond a sprint to which it could go with no path. That takes its whole turn."""
    return [tile for tile in SHORTCUTS(view, unit) if moves_of(view, unit).cost_to(tile) is None]


def place_over(view: View, unit: Entity, tile: Tile) -> Tile:
    """Where a move to this tile puts the unit's top left corner: the cheapest place that covers the tile."""
    if len(unit.tiles) == 1:
        return tile
    costs = reachable(view, unit)
    return min(
        corners_over(unit, [tile]),
        key=lambda corner: (corner not in costs, costs.get(corner, 0), distance(corner, unit.tile), corner),
    )


def is_sprint(view: View, unit: Entity, to: Tile) -> bool:
    steps = moves_of(view, unit).cost_to(to)
    return (distance(unit.tile, to) if steps is None else steps) > stats(view, unit).movement


def move_cost(view: View, unit: Entity, to: Tile) -> int:
    """Action points for a move to a tile that is within reach."""
    if to in shortcuts(view, unit):
        return unit[ActionPoints].max
    return _points(view.ruleset, unit[Mobility], is_sprint(view, unit, to))


def affordable_move(ruleset: Ruleset, unit: Entity, movement: int, kept: int | None = None) -> int:
    """The most movement that a unit with this much has the action points for.

    With `kept`, it is about the unit's next turn, in which that many points are set aside.
    """
    legs, points = unit.parts.get(Mobility), unit.parts[ActionPoints]
    left = points.left if kept is None else points.max - kept
    if legs is None or left < _points(ruleset, legs, False):
        return 0
    return movement + (ruleset.sprint.tiles if ruleset.sprint and left >= _points(ruleset, legs, True) else 0)


def _points(ruleset: Ruleset, legs: Mobility, sprinting: bool) -> int:
    return legs.ap * (ruleset.sprint.ap_factor if ruleset.sprint and sprinting else 1)


def after_move(view: View, unit: Entity, to: Tile) -> View:
    """The view with the unit on another tile. Leaving the reserve can complete a synergy."""
    return view.having(unit.having(Position(*to)))


def lacks_slot(view: View, unit: Entity) -> bool:
    return in_reserve(view, unit.tile) and free_slots(view, unit.player) <= 0


def destinations(view: View, unit: Entity) -> dict[Tile, int]:
    """The free field tiles that the unit has the action points and the slot to reach, with their cost."""
    if not (ends := destination_bits(view, unit)):
        return {}
    tiles, legs = frame_of(view).tiles, unit[Mobility]
    costs = dict.fromkeys(tiles(ends), legs.ap)
    found = moves_of(view, unit)
    sprints = ends & ~found.within(stats(view, unit).movement)
    costs.update(dict.fromkeys(tiles(sprints), _points(view.ruleset, legs, True)))
    costs.update(dict.fromkeys(tiles(ends & ~found.ends), unit[ActionPoints].max))
    return costs


def destination_bits(view: View, unit: Entity) -> Bits:
    """The tiles of `destinations`."""
    legs, held = unit.get(Mobility), unit.get(ActionPoints)
    if legs is None or held is None or lacks_slot(view, unit) or is_forbidden(view, unit, "move"):
        return 0
    found = moves_of(view, unit)
    strides = found.within(stats(view, unit).movement)
    sprints = found.ends & ~strides if held.left >= _points(view.ruleset, legs, True) else 0
    is_rested = held.left >= (view.entities.get(unit.uid) or unit)[ActionPoints].max
    if is_rested and (far := shortcuts(view, unit)):
        sprints |= frame_of(view).bits(far)
    return sprints | (strides if held.left >= legs.ap else 0)
