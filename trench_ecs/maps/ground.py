"""What a map's rows mean: its tiles, flags and camps."""

from collections.abc import Collection, Iterable

from components import Camp, Catalog, Ground, Map, Prefab, Ruleset, Size, Terrain, Tile
from components.entity import footprint
from systems.queries.board import distance
from systems.queries.grid import PLAIN, neighbours
from trench_ecs.content.released import RELEASED_IDS


def grounds(layout: Map) -> dict[Tile, Ground]:
    """Every tile that is no hole, row by row."""
    legend, rows = layout.legend, enumerate(layout.rows)
    return {(x, y): legend[mark] for y, row in rows for x, mark in enumerate(row) if mark in legend}


def terrains_of(ground: Ground, catalog: Catalog) -> list[Terrain]:
    """What a tile of this ground may turn out to be."""
    prefabs = (catalog.find(Prefab, id) for id in ground.terrain)
    return [(prefab and prefab.get(Terrain)) or PLAIN for prefab in prefabs]


def field_tiles(layout: Map, catalog: Catalog) -> set[Tile]:
    """The tiles outside the zones on which a unit may be able to stand."""
    marks = {
        mark
        for mark, ground in layout.legend.items()
        if ground.zone is None and any(terrain.passable for terrain in terrains_of(ground, catalog))
    }
    return {(x, y) for y, row in enumerate(layout.rows) for x, mark in enumerate(row) if mark in marks}


def flag_areas(layout: Map) -> list[tuple[Tile, ...]]:
    flags: dict[int, list[Tile]] = {}
    for tile, ground in grounds(layout).items():
        if ground.flag is not None:
            flags.setdefault(ground.flag, []).append(tile)
    return sorted(tuple(sorted(tiles)) for tiles in flags.values())


def zones(layout: Map) -> list[list[Tile]]:
    """Each player's spawn zone, row by row."""
    found: list[list[Tile]] = [[] for _ in layout.sides]
    for tile, ground in grounds(layout).items():
        if ground.zone is not None and ground.zone < len(found):
            found[ground.zone].append(tile)
    return found


def oldest_first(catalog: Catalog) -> list[Ruleset]:
    """The rulesets, with those of the first release before all others."""
    return sorted(catalog.all(Ruleset), key=lambda ruleset: ruleset.id not in RELEASED_IDS)


def usual_hq_size(catalog: Catalog) -> Size | None:
    """That of the oldest ruleset, which a map is held to unless another ruleset names the map."""
    hqs = (catalog.find(Prefab, ruleset.hq) for ruleset in oldest_first(catalog))
    return next((hq.get(Size) for hq in hqs if hq), None)


def camps(layout: Map, catalog: Catalog, hq_size: Size | None) -> list[Camp]:
    """Each player's camp, with what the map leaves out filled in."""
    field, made = field_tiles(layout, catalog), []
    for side, zone in zip(layout.sides, zones(layout), strict=True):
        hq = footprint(side.hq, hq_size)
        outer = max((x for x, _ in hq), key=lambda x: abs(2 * x + 1 - len(layout.rows[0])))
        column = outer if side.home_column is None else side.home_column
        made.append(Camp(side.spawn or _from_the_front(zone, hq, field), tuple(zone), column))
    return made


def flood(starts: Iterable[Tile], within: Collection[Tile]) -> dict[Tile, int]:
    """The steps from the nearest start to each tile that can be reached."""
    steps = {tile: 0 for tile in starts if tile in within}
    queue = list(steps)
    for tile in queue:
        for near in neighbours(tile):
            if near in within and near not in steps:
                steps[near] = steps[tile] + 1
                queue.append(near)
    return steps


def beside(tiles: Iterable[Tile]) -> set[Tile]:
    return {near for tile in tiles for near in neighbours(tile)}


def _from_the_front(zone: list[Tile], hq: tuple[Tile, ...], field: set[Tile]) -> tuple[Tile, ...]:
    """The tiles nearest the field come first, and among them those nearest the HQ."""
    free = set(zone).difference(hq)
    depths = flood((tile for tile in free if not field.isdisjoint(neighbours(tile))), free)
    # A recruit could never leave a pocket of the zone, so pockets are used only if there is nothing else.
    ways_out = [tile for tile in zone if tile in (depths or free)]
    return tuple(sorted(ways_out, key=lambda at: (depths.get(at, 0), min(distance(at, part) for part in hq))))
