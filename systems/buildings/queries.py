"""Where buildings are, and who would take them."""

from components import Building, Entity, Tile, View
from components.view import depends_on
from systems.queries.board import terrain_at
from systems.queries.lasting import has_abilities
from systems.queries.modifiers import traits_of
from systems.queries.sides import allies

MOST_BUILDINGS = 200
"""Further tiles of such a terrain are only ground."""


@depends_on(Building)
def buildings(view: View) -> dict[Tile, Entity]:
    return {one.tile: one for one in sorted(view.holding(Building), key=lambda one: one.tile)}


def building_for(view: View, tile: Tile) -> str | None:
    """The tile's terrain, if that is a building."""
    prefab = view.rules.prefabs.get(terrain_at(view.board, tile) or "")
    return prefab.id if prefab and prefab.get(Building) and tile not in view.zones else None


def buildings_to_take(view: View, player: int) -> list[tuple[Entity, Entity]]:
    """The buildings that the player would take by ending the turn now, each with the unit that takes it."""
    found = []
    for tile, building in buildings(view).items():
        unit, needed = view.occupants.get(tile), building[Building].taken_by
        is_free = building.owner not in allies(view, player)
        if unit and unit.owner == player and is_free and (needed is None or {*needed} & {*traits_of(unit)}):
            found.append((building, unit))
    return found


def building_state(view: View) -> list[tuple[str, object]]:
    found = buildings(view).values() if has_abilities(view.rules) else ()
    listed = [{"prefab": one.prefab, "at": list(one.tile), "player": one.owner} for one in found]
    return [("buildings", listed)] if listed else []
