"""What a unit could hit in its next turn."""

from components import ActionPoints, Entity, Tile, View, Weapon
from systems.queries.board import tiles_within
from systems.queries.movement import destinations


def firing_positions(view: View, unit: Entity) -> list[Tile]:
    """Where the unit could stand in its next turn and still have the action points to attack."""
    weapon, points = unit.get(Weapon), unit.get(ActionPoints)
    if weapon is None or points is None or points.max < weapon.ap or "attack" not in view.ruleset.phases:
        return []
    if "move" not in view.ruleset.phases:
        return [unit.tile]
    return [unit.tile, *destinations(view, unit.having(ActionPoints(points.max - weapon.ap)))]


def threatened_tiles(view: View, unit: Entity) -> set[Tile]:
    origins = set(firing_positions(view, unit))
    # Whatever an inner position reaches, one on the rim reaches too.
    rim = [(x, y) for x, y in origins if not origins >= {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}]
    inside = origins if origins and unit[Weapon].range else set()
    return inside.union(*(tiles_within(view.board, origin, unit[Weapon].range) for origin in rim))
