"""The tiles that the red marks warn of."""

from components import Entity, Harm, Headquarters, Tile, View, Weapon
from systems.combat.queries import is_hq_too_far, weapon_rules
from systems.movement.threats import firing_positions, threatened_tiles
from systems.queries.board import distance, on_field, tiles_at, tiles_within
from systems.queries.holders import held_by
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import stats
from systems.queries.sight import clear_line


def endangered_by(view: View, enemy: Entity, victim: Entity | None = None) -> set[Tile]:
    """Where a unit could hit in its next turn, or where an HQ's guards will."""
    if Headquarters in enemy:
        return guarded_tiles(view, enemy)
    tiles = threatened_tiles(view, enemy, victim)
    if view.ruleset.combat.hq_reach is None:
        return tiles
    homes = (tile for hq in view.hqs.values() for tile in hq.tiles if tile in tiles)
    return tiles - {tile for tile in homes if not _could_storm(view, enemy, tile)}


def guarded_tiles(view: View, hq: Entity) -> set[Tile]:
    """The tiles on which its own abilities hurt an enemy as its turn begins."""
    abilities = [held.ability for held in held_by(view, hq)] if has_abilities(view.rules) else []
    reaches = [
        one.size
        for one in abilities
        if (one.when, one.shape, one.area, one.if_, one.unless) == ("turn_began", "around", None, (), ())
        and any(isinstance(effect, Harm) and effect.on in ("enemy", "all") for effect in one.effects)
    ]
    return tiles_near(view, hq, max(reaches, default=0))


def tiles_near(view: View, hq: Entity, reach: int) -> set[Tile]:
    """The tiles of the field within this distance of it."""
    return {
        near for tile in hq.tiles for near in tiles_within(view.board, tile, reach) if on_field(view, near)
    }


def _could_storm(view: View, unit: Entity, tile: Tile) -> bool:
    numbers, needs_line = stats(view, unit), weapon_rules(view, unit[Weapon]).needs_line
    return any(
        numbers.min_range <= distance(origin, tile) <= numbers.range
        and not is_hq_too_far(view, origin, tile)
        and (not needs_line or clear_line(view, origin, tile))
        for corner in firing_positions(view, unit)
        for origin in tiles_at(unit, corner)
    )
