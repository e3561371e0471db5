"""An encounter's board, and the places of those who stand on it."""

from dataclasses import replace

from components import Catalog, Goal, Map, Side, Tile
from components.encounters import Encounter, EncounterRules
from components.scenery import MapLook
from systems.queries.chance import noise
from trench_ecs.maps.ground import flag_areas, flood, grounds, terrains_of, zones

STEP, SCATTER, TRENCH = 4, 6, 9
"""In choosing a unit's tile: what a step from its squad costs, what chance adds, and what a trench saves."""


def layout_of(encounter: Encounter, catalog: Catalog, look: MapLook | None = None) -> Map:
    """Its map, with only the characters that it uses. A side with no zone has its HQ off the board."""
    legend, marks = catalog.get(EncounterRules, encounter.rules).legend, set("".join(encounter.rows))
    used = {mark: ground for mark, ground in legend.items() if mark in marks}
    bare = Map(encounter.id, encounter.rows, used, (Side((-1, -1)),) * 2, look=look)
    return replace(bare, sides=tuple(Side(zone[0] if zone else (-1, -1)) for zone in zones(bare)))


def upside_down(encounter: Encounter, catalog: Catalog) -> Encounter:
    """The encounter with north and south exchanged."""

    def turned(tile: Tile) -> Tile:
        return tile[0], len(encounter.rows) - 1 - tile[1]

    def goal(one: Goal) -> Goal:
        return replace(one, area=(turned(one.area[0]), turned(one.area[1]))) if one.area else one

    def look(one: MapLook) -> MapLook:
        landmarks = tuple(replace(landmark, at=turned(landmark.at)) for landmark in one.landmarks)
        return replace(one, landmarks=landmarks, crossings=tuple(map(turned, one.crossings)))

    owned = zip(flag_areas(layout_of(encounter, catalog)), encounter.flags, strict=False)
    return replace(
        encounter,
        rows=encounter.rows[::-1],
        start=turned(encounter.start),
        goals=tuple(map(goal, encounter.goals)),
        duties=tuple(map(goal, encounter.duties)),
        side_goal=encounter.side_goal and goal(encounter.side_goal),
        squads=tuple(replace(squad, at=turned(squad.at)) for squad in encounter.squads),
        units=tuple(replace(unit, at=turned(unit.at)) for unit in encounter.units),
        flags=tuple(owner for _, owner in sorted(owned, key=lambda pair: min(map(turned, pair[0])))),
        looks=tuple(map(look, encounter.looks)),
    )


def firm_tiles(layout: Map, catalog: Catalog) -> set[Tile]:
    """The field tiles that can be walked on, whatever the seed makes of them."""
    marks = {
        mark
        for mark, ground in layout.legend.items()
        if ground.zone is None and all(terrain.passable for terrain in terrains_of(ground, catalog))
    }
    return {(x, y) for y, row in enumerate(layout.rows) for x, mark in enumerate(row) if mark in marks}


class Places:
    """Hands out the tiles on which units start, each once."""

    def __init__(self, encounter: Encounter, layout: Map, catalog: Catalog, seed: int) -> None:
        self._firm, self._grounds, self._seed = firm_tiles(layout, catalog), grounds(layout), seed
        flags = (tile for area in flag_areas(layout) for tile in area)
        self._taken = {*(unit.at for unit in encounter.units), *flags}

    def around(self, centre: Tile, count: int) -> list[Tile]:
        """Free tiles that are a short walk from the centre, the best first. There may be too few."""
        steps = flood([centre], self._firm)

        def cost(tile: Tile) -> tuple[int, Tile]:
            chance = noise(self._seed, "place", *tile) % SCATTER
            return STEP * steps[tile] + chance - TRENCH * self._grounds[tile].trench, tile

        found = sorted(steps.keys() - self._taken, key=cost)[:count]
        self._taken.update(found)
        return found
