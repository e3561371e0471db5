"""Who keeps watch, over which tiles, and what it costs to walk in."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from components import ActionPoints, Entity, Position, Tile, View, Watching, Weapon
from components.overwatch import overwatch_percent
from systems.combat.queries import blow, can_reach, weapon_rules
from systems.movement.queries import after_move
from systems.queries.bits import Bits, bits_of, frame_of
from systems.queries.board import field_bits, is_dug_in, tiles_at
from systems.queries.grid import is_ordinary
from systems.queries.lasting import is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sides import are_enemies
from systems.queries.sight import field_of_fire, wall_bits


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
    return frozenset(frame_of(view).tiles(_watched(view, unit, ordinary=True)))


def _watched(view: View, watcher: Entity, ordinary: bool) -> Bits:
    """Its field of fire. For a unit that is not ordinary, as a boat, that takes in impassable ground."""
    return _covered(view, watcher) & field_bits(view) if ordinary else _covered(view, watcher)


@per_view
def _covered(view: View, unit: Entity) -> Bits:
    frame, numbers = frame_of(view), stats(view, unit)
    reach = numbers.range if numbers.sight is None else min(numbers.range, numbers.sight)
    covered = field_of_fire(frame, wall_bits(view), numbers.min_range, reach, unit.tile)
    return covered & ~bits_of(frame, view.zones)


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
    found = 0
    for watcher in _watching(view, unit.player):
        found |= _watched(view, watcher, is_ordinary(unit)) if can_reach(view, watcher, unit) else 0
    return set(frame_of(view).tiles(found))


def watchers_of(view: View, unit: Entity, corner: Tile) -> list[Entity]:
    """Who would fire at the unit if it ended a move there, in order."""
    place, ordinary = frame_of(view).bits(tiles_at(unit, corner)), is_ordinary(unit)
    watchers = _watching(view, unit.player)
    return [one for one in watchers if _watched(view, one, ordinary) & place and can_reach(view, one, unit)]


@per_view
def _watching(view: View, player: int) -> list[Entity]:
    """The player's enemies that are on overwatch."""
    posted = sorted({one for one in view.occupants.values() if Watching in one.parts}, key=attrgetter("tile"))
    return [unit for unit in posted if are_enemies(view, player, unit.owner) and is_watching(view, unit)]


def watch_power(view: View, watcher: Entity) -> int:
    return stats(view, watcher).damage * overwatch_percent(weapon_rules(view, watcher[Weapon])) // 100


def fire_drawn(view: View, unit: Entity, tiles: Collection[Tile]) -> Iterator[tuple[Tile, int]]:
    """All the damage that the unit would take by ending a move on each of these tiles that is watched."""
    for tile in watched_tiles(view, unit.player) if is_ordinary(unit) else tiles:
        if tile in tiles and tile != unit.tile and (watchers := watchers_of(view, unit, tile)):
            then = after_move(view, unit, tile) if unit.tile in view.zones else view
            moved = unit if len(unit.tiles) == 1 else unit.having(Position(*tile))
            yield tile, sum(blow(then, one, watch_power(then, one), tile, moved) for one in watchers)
