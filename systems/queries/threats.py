"""What a unit could hit in its next turn."""

from collections.abc import Iterable

from components import ActionPoints, Board, Entity, Tile, Unsettled, View, Weapon
from components.view import depends_on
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

    def around(origin: Tile) -> Iterable[Tile]:
        tiles = in_view_from(view, origin, reach) if lined else tiles_within(view.board, origin, reach)
        return (tile for tile in tiles if distance(origin, tile) >= nearest) if nearest else tiles

    if not lined and not nearest and reach:
        # Whatever an inner position reaches, one on the rim reaches too.
        threatened, origins = set(origins), {o for o in origins if not origins.issuperset(neighbours(o))}
    else:
        threatened = set()
    board = _all_tiles(view)
    while origins and len(origins) + len(threatened) <= len(board):
        threatened.update(around(origins.pop()))
    # Fewer tiles are in doubt than positions are left, and a line is the same both ways.
    doubtful = board - threatened if origins else ()
    return board & threatened.union(tile for tile in doubtful if not origins.isdisjoint(around(tile)))


@depends_on(Board)
def _all_tiles(view: View) -> set[Tile]:
    return set(tiles_within(view.board, (0, 0), view.board.width + view.board.height))
