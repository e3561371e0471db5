"""Who keeps watch, over which tiles, and what it costs to walk in."""

from components import ActionPoints, Entity, Tile, View, Watching, Weapon
from systems.queries.board import distance, is_dug_in, on_field
from systems.queries.combat import blow, weapon_rules
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.movement import after_move
from systems.queries.sides import are_enemies
from systems.queries.sight import in_view_from


def would_watch(view: View, unit: Entity) -> bool:
    """Whether the unit would go on overwatch if its turn ended now."""
    weapon, points = unit.get(Weapon), unit.get(ActionPoints)
    return bool(weapon and points and points.left and weapon_rules(view, weapon).overwatch) and is_dug_in(
        view, unit
    )


def is_watching(view: View, unit: Entity) -> bool:
    """A watch ends early if the unit is pushed out of its trench, or the trench collapses."""
    return Watching in unit and Weapon in unit and is_dug_in(view, unit)


def watch_zone(view: View, unit: Entity) -> frozenset[Tile]:
    """The field tiles in the unit's range and sight, whether or not it is on overwatch."""
    numbers = stats(view, unit)
    reach = numbers.range if numbers.sight is None else min(numbers.range, numbers.sight)
    tiles = in_view_from(view, unit.tile, reach)
    return frozenset(t for t in tiles if on_field(view, t) and distance(t, unit.tile) >= numbers.min_range)


@per_view
def watched_tiles(view: View, player: int) -> dict[Tile, list[Entity]]:
    """Where a unit of this player would draw fire by ending a move, and from whom, in order."""
    watched: dict[Tile, list[Entity]] = {}
    for unit in view.units:
        if is_watching(view, unit) and are_enemies(view, player, unit.owner):
            for tile in watch_zone(view, unit):
                watched.setdefault(tile, []).append(unit)
    return watched


def watch_damage(view: View, watcher: Entity, victim: Entity, at: Tile) -> int:
    power = stats(view, watcher).damage * weapon_rules(view, watcher[Weapon]).overwatch // 100
    return blow(view, watcher, power, at, victim)


def overwatch_damage(view: View, unit: Entity, to: Tile) -> int:
    """All that the unit would take by ending a move on this tile."""
    watchers = watched_tiles(view, unit.player).get(to, ())
    if watchers and unit.tile in view.zones:
        view = after_move(view, unit, to)
    return sum(watch_damage(view, watcher, unit, to) for watcher in watchers)
