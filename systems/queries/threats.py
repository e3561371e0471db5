"""What a unit could hit in its next turn."""

from components import ActionPoints, Entity, Tile, Unsettled, View, Weapon
from systems.queries.board import distance, tiles_within
from systems.queries.combat import can_fire_from, weapon_rules
from systems.queries.grid import neighbours
from systems.queries.modifiers import stats
from systems.queries.movement import destinations
from systems.queries.sight import in_view_from, walls


def firing_positions(view: View, unit: Entity) -> list[Tile]:
    """Where the unit could stand in its next turn and still attack."""
    weapon, points = unit.get(Weapon), unit.get(ActionPoints)
    if weapon is None or points is None or points.max < weapon.ap or "attack" not in view.ruleset.phases:
        return []
    rested = unit.without(Unsettled).having(ActionPoints(points.max - weapon.ap))
    mobile = "move" in view.ruleset.phases and weapon_rules(view, weapon).fires_after_moving
    here = [unit.tile] if can_fire_from(view, rested, unit.tile) else []
    return [*here, *(destinations(view, rested) if mobile else ())]


def threatened_tiles(view: View, unit: Entity) -> set[Tile]:
    """It counts on a spotter wherever one is needed, as one may yet come."""
    origins, (_, reach, nearest, *_) = set(firing_positions(view, unit)), stats(view, unit)
    if not origins:
        return set()
    lined = weapon_rules(view, unit[Weapon]).needs_line and walls(view)
    if not lined and not nearest:
        # Whatever an inner position reaches, one on the rim reaches too.
        rim = [origin for origin in origins if not origins.issuperset(neighbours(origin))]
        return (origins if reach else set()).union(
            *(tiles_within(view.board, origin, reach) for origin in rim)
        )
    threatened: set[Tile] = set()
    for origin in origins:
        tiles = in_view_from(view, origin, reach) if lined else tiles_within(view.board, origin, reach)
        threatened.update((t for t in tiles if distance(origin, t) >= nearest) if nearest else tiles)
    terrain = view.board.terrain
    return {tile for tile in threatened if terrain[tile[1]][tile[0]] is not None}
