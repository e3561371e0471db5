"""Sorts tiles into kinds on which a unit has the same numbers, so that each kind is worked out once."""

from collections.abc import Hashable

from components import Entity, Flag, Health, Loot, Position, Tile, Trench, View
from systems.queries.board import distance_to, terrain_at, tiles_at
from systems.queries.holders import held_by, holders
from systems.queries.lasting import has_abilities
from systems.queries.memo import per_view
from systems.queries.sides import are_enemies


def placed(view: View, unit: Entity, corner: Tile) -> tuple[View, Entity]:
    """The view with the unit on this tile, and the unit as it is there."""
    if corner == unit.tile and view.entities.get(unit.uid) is unit:
        return view, unit
    moved = unit.having(Position(*corner))
    return view.having(moved), moved


def kind_of_place(view: View, unit: Entity, corner: Tile) -> Hashable:
    """Its ground, what lies on it, and the auras that reach it."""
    auras = (thing.uid for thing, size, lasts in _areas(view) if lasts and distance_to(corner, thing) <= size)
    things = (thing.prefab for thing in _lying(view).get(corner, ()))
    return terrain_at(view.board, corner), corner in view.zones, *things, *(a for a in auras if a != unit.uid)


def hazards_at(view: View, unit: Entity, corner: Tile) -> tuple[object, ...]:
    """What might hurt the unit there with no attack: a cloud, a shell's mark, an enemy's guards."""
    tiles = tiles_at(unit, corner)
    lying = [thing for tile in tiles for thing in _lying(view).get(tile, ())]
    return (
        *((one.prefab, one.owner) for one in lying if not (Flag in one or Trench in one or Loot in one)),
        *(
            thing.uid
            for thing, size, lasts in _areas(view)
            if not lasts
            and are_enemies(view, thing.owner, unit.owner)
            and any(distance_to(tile, thing) <= size for tile in tiles)
        ),
    )


@per_view
def _areas(view: View) -> list[tuple[Entity, int, bool]]:
    """Each ability that reaches around its holder: how far, and whether it is an aura that always holds."""
    return [
        (thing, held.ability.size, held.ability.when is None)
        for thing in (holders(view) if has_abilities(view.rules) else ())
        for held in held_by(view, thing)
        if thing.tiles and held.ability.size and held.ability.when in (None, "turn_began", "turn_ended")
    ]


@per_view
def _lying(view: View) -> dict[Tile, list[Entity]]:
    found: dict[Tile, list[Entity]] = {}
    for thing in view.entities.values():
        for tile in thing.tiles if thing.prefab and Health not in thing else ():
            found.setdefault(tile, []).append(thing)
    return found
