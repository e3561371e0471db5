"""Who keeps watch, over which tiles, and what it costs to walk in."""

from collections.abc import Collection, Iterator

from components import ActionPoints, Entity, Position, Tile, View, Watching, Weapon
from components.overwatch import overwatch_percent
from systems.combat.queries import blow, can_reach, weapon_rules
from systems.movement.queries import after_move
from systems.queries.board import distance, is_dug_in, on_field, tiles_at
from systems.queries.grid import is_ordinary
from systems.queries.lasting import is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sides import are_enemies
from systems.queries.sight import in_view_from


def would_watch(view: View, unit: Entity) -> bool:
    """Whether the unit would go on overwatch if its turn ended now."""
    weapon, points = unit.get(Weapon), unit.get(ActionPoints)
    able = weapon and points and points.left and overwatch_percent(weapon_rules(view, weapon))
    return bool(able) and is_dug_in(view, unit)


def is_watching(view: View, unit: Entity) -> bool:
    """A watch ends early if the unit is pushed out of its trench, or the trench collapses."""
    armed = Watching in unit and Weapon in unit
    return armed and is_dug_in(view, unit) and not is_forbidden(view, unit, "attack")


def watch_zone(view: View, unit: Entity) -> frozenset[Tile]:
    """The field tiles in the unit's range and sight, whether or not it is on overwatch."""
    return frozenset(tile for tile in _field_of_fire(view, unit) if on_field(view, tile))


@per_view
def _field_of_fire(view: View, unit: Entity) -> frozenset[Tile]:
    """It takes in impassable ground, where a boat or an aircraft may be."""
    numbers = stats(view, unit)
    reach = numbers.range if numbers.sight is None else min(numbers.range, numbers.sight)
    tiles = in_view_from(view, unit.tile, reach)
    return frozenset(t for t in tiles if distance(t, unit.tile) >= numbers.min_range) - view.zones


@per_view
def watched_tiles(view: View, player: int) -> dict[Tile, list[Entity]]:
    """Where a unit of this player would draw fire by ending a move, and from whom, in order."""
    watched: dict[Tile, list[Entity]] = {}
    for unit in _watching(view, player):
        for tile in watch_zone(view, unit):
            watched.setdefault(tile, []).append(unit)
    return watched


def dangerous_tiles(view: View, unit: Entity) -> set[Tile]:
    """The tiles on which this unit would draw fire."""
    zone = watch_zone if is_ordinary(unit) else _field_of_fire
    watchers = (one for one in _watching(view, unit.player) if can_reach(view, one, unit))
    return {tile for watcher in watchers for tile in zone(view, watcher)}


def watchers_of(view: View, unit: Entity, corner: Tile) -> list[Entity]:
    """Who would fire at the unit if it ended a move there, in order."""
    if is_ordinary(unit):
        near = watched_tiles(view, unit.player).get(corner, [])
    else:
        tiles = tiles_at(unit, corner)
        near = [
            one for one in _watching(view, unit.player) if not _field_of_fire(view, one).isdisjoint(tiles)
        ]
    return [watcher for watcher in near if can_reach(view, watcher, unit)]


@per_view
def _watching(view: View, player: int) -> list[Entity]:
    """The player's enemies that are on overwatch."""
    return [unit for unit in view.units if is_watching(view, unit) and are_enemies(view, player, unit.owner)]


def watch_power(view: View, watcher: Entity) -> int:
    return stats(view, watcher).damage * overwatch_percent(weapon_rules(view, watcher[Weapon])) // 100


def fire_drawn(view: View, unit: Entity, tiles: Collection[Tile]) -> Iterator[tuple[Tile, int]]:
    """All the damage that the unit would take by ending a move on each of these tiles that is watched."""
    for tile in watched_tiles(view, unit.player) if is_ordinary(unit) else tiles:
        if tile in tiles and tile != unit.tile and (watchers := watchers_of(view, unit, tile)):
            then = after_move(view, unit, tile) if unit.tile in view.zones else view
            moved = unit if len(unit.tiles) == 1 else unit.having(Position(*tile))
            yield tile, sum(blow(then, one, watch_power(then, one), tile, moved) for one in watchers)
