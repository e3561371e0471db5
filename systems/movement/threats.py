"""What a unit could hit in its next turn."""

from collections.abc import Iterable

from components import ActionPoints, Board, Entity, Tile, Unsettled, View, Weapon
from components.view import depends_on
from systems.combat.queries import can_fire, can_fire_from, can_reach, weapon_rules
from systems.movement.queries import affordable_move, destinations
from systems.queries.board import all_tiles, distance, tiles_at, tiles_under, tiles_within
from systems.queries.grid import neighbours
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sight import in_view_from, walls
from systems.queries.turns import has_phase


def keeping_a_shot(unit: Entity) -> Entity:
    """A unit that `can_fire`, at the start of its next turn, with the points for a shot set aside."""
    return unit.without(Unsettled).having(ActionPoints(unit[ActionPoints].max - unit[Weapon].ap))


def can_move_and_fire(view: View, unit: Entity) -> bool:
    return has_phase(view.ruleset, "move") and weapon_rules(view, unit[Weapon]).fires_after_moving


def firing_positions(view: View, unit: Entity) -> list[Tile]:
    """Where the unit could stand in its next turn and still attack."""
    if not can_fire(unit) or not has_phase(view.ruleset, "attack"):
        return []
    rested = keeping_a_shot(unit)
    here = [unit.tile] if can_fire_from(view, rested, unit.tile) else []
    return [*here, *(destinations(view, rested) if can_move_and_fire(view, unit) else ())]


@per_view
def striking_distance(view: View, unit: Entity) -> int:
    """How far from its tile the unit could hit in its next turn, if nothing were in its way."""
    if not can_fire(unit):
        return 0
    numbers, mobile = stats(view, unit), can_move_and_fire(view, unit)
    return (
        numbers.range
        + distance(unit.tile, unit.tiles[-1])
        + (affordable_move(view.ruleset, keeping_a_shot(unit), numbers.movement) if mobile else 0)
    )


def threatened_tiles(view: View, unit: Entity, victim: Entity | None = None) -> set[Tile]:
    """Where it could hit this victim, or anyone. It counts on a spotter, as one may yet come."""
    origins, (_, reach, nearest, *_) = set(firing_positions(view, unit)), stats(view, unit)
    if not origins or (victim and not can_reach(view, unit, victim)):
        return set()
    lined = weapon_rules(view, unit[Weapon]).needs_line and walls(view)

    def around(origin: Tile) -> Iterable[Tile]:
        tiles = in_view_from(view, origin, reach) if lined else tiles_within(view.board, origin, reach)
        return (tile for tile in tiles if distance(origin, tile) >= nearest) if nearest else tiles

    def around_all(own: tuple[Tile, ...]) -> Iterable[Tile]:
        tiles = {tile for origin in own for tile in around(origin)}
        return (tile for tile in tiles if all(distance(origin, tile) >= nearest for origin in own))

    if len(unit.tiles) > 1:
        if nearest:
            return _all_tiles(view) & {t for corner in origins for t in around_all(tiles_at(unit, corner))}
        origins = set(tiles_under(unit, origins))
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
    return set(all_tiles(view))
