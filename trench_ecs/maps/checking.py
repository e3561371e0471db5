"""What is wrong with a map. Ground that nobody can reach is no fault, unless it has an HQ or a flag."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from components import Catalog, Ground, Language, Map, Phrase, Ruleset, Size, Tile
from components.entity import footprint
from systems.queries.words import phrase, say, team_name
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.texts import ENGLISH
from trench_ecs.maps.ground import (
    beside,
    camps,
    field_tiles,
    flag_areas,
    flood,
    terrains_of,
    usual_hq_size,
    zones,
)


@dataclass(frozen=True)
class MapFault:
    keys: Keys
    """Its place in the map's file."""
    why: Phrase
    tile: Tile | None = None
    """Its place on the board, if it has one."""

    def cause(self, catalog: Catalog) -> str:
        return in_english(self.why, catalog)

    def told(self, catalog: Catalog) -> Fault:
        return self.keys, self.cause(catalog)


def in_english(words: Phrase, catalog: Catalog) -> str:
    english = catalog.find(Language, ENGLISH)
    return say(words, english.texts if english else {})


def map_faults(layout: Map, catalog: Catalog) -> list[MapFault]:
    """All that `check` would say of a map whose keys and ids are right."""
    return [*ground_faults(layout, catalog), *hq_faults(layout, catalog, usual_hq_size(catalog))]


def ground_faults(layout: Map, catalog: Catalog) -> Iterator[MapFault]:
    """The faults that it has under any ruleset."""
    yield from _rows(layout)
    yield from _legend(layout, catalog)
    yield from _sides(layout)
    yield from _starting_units(layout, catalog)


def hq_faults(layout: Map, catalog: Catalog, size: Size | None) -> Iterator[MapFault]:
    """The faults that it has with HQs of this size. Ways are looked for only on a map that is whole."""
    misfits = list(hq_misfits(layout, size))
    yield from misfits
    if not misfits and all(zones(layout)) and not any(_rows(layout)):
        yield from _unreachable(layout, catalog, size)


def hq_misfits(layout: Map, size: Size | None) -> Iterator[MapFault]:
    """Why HQs of this size cannot stand on the map."""
    for player, (side, zone) in enumerate(zip(layout.sides, zones(layout), strict=True)):
        tiles, keys = footprint(side.hq, size), ("sides", player)
        why = next(filter(None, (_outside_zone(layout, tile, player) for tile in tiles)), None)
        if zone and why:
            yield _fault((*keys, "hq"), "hq_misfit", side.hq, count=len(tiles), why=why)
        elif len(zone) == len(tiles) and side.spawn is None:
            yield _fault(keys, "full_zone", side.hq, player=_player(player))
        for index, tile in enumerate(side.spawn or ()):
            if tile in tiles:
                yield _fault((*keys, "spawn", index), "under_hq", tile)
        for index, unit in enumerate(layout.units):
            if unit.at in tiles:
                yield _fault(("units", index, "at"), "under_hq", unit.at)


def _rows(layout: Map) -> Iterator[MapFault]:
    [(width, _)] = Counter(map(len, layout.rows)).most_common(1)
    for y, row in enumerate(layout.rows):
        if len(row) != width:
            yield _fault(("rows", y), "ragged", (min(len(row), width) - 1, y), width=width, found=len(row))
        for mark in sorted(set(row) - {" ", *layout.legend}):
            yield _fault(("rows", y), "unknown_mark", (row.index(mark), y), mark=mark)


def _legend(layout: Map, catalog: Catalog) -> Iterator[MapFault]:
    last = len(layout.sides) - 1
    for mark, ground in layout.legend.items():
        keys, tile = ("legend", mark), _first(layout, mark)
        is_marked = ground.trench or ground.flag is not None
        if mark == " ":
            yield _fault(keys, "space", tile)
        # A legend may be inherited from a map for more players.
        if tile and ground.zone is not None and ground.zone > last:
            yield _fault((*keys, "zone"), "no_such_player", tile, last=last, found=ground.zone)
        if ground.zone is not None and is_marked:
            yield _fault(keys, "busy_zone", tile)
        if (ground.zone is not None or is_marked) and not _is_firm(ground, catalog):
            yield _fault((*keys, "terrain"), "needs_footing", tile)


def _sides(layout: Map) -> Iterator[MapFault]:
    width = len(layout.rows[0])
    if len({side.team for side in layout.sides}) == 1 and layout.sides[0].team is not None:
        yield _fault(("sides",), "one_team", None)
    for player, (side, zone) in enumerate(zip(layout.sides, zones(layout), strict=True)):
        keys = ("sides", player)
        if (side.home_column or 0) >= width:
            yield _fault((*keys, "home_column"), "no_such_column", side.hq, last=width - 1)
        if not zone:
            yield _fault(keys, "no_zone", side.hq, player=_player(player))
            continue
        seen = set()
        for index, tile in enumerate(side.spawn or ()):
            if tile in seen:
                yield _fault((*keys, "spawn", index), "twice", tile)
            elif why := _outside_zone(layout, tile, player):
                yield MapFault((*keys, "spawn", index), why, tile)
            seen.add(tile)


def _starting_units(layout: Map, catalog: Catalog) -> Iterator[MapFault]:
    taken, last = set(), len(layout.sides) - 1
    for index, unit in enumerate(layout.units):
        keys, ground = ("units", index), layout.legend.get(_mark_at(layout, unit.at))
        if unit.player > last:
            yield _fault((*keys, "player"), "no_such_player", unit.at, last=last, found=unit.player)
        if ground is None or not _is_firm(ground, catalog):
            yield _fault((*keys, "at"), "no_footing", unit.at)
        elif unit.at in taken:
            yield _fault((*keys, "at"), "twice", unit.at)
        taken.add(unit.at)
    most = max((ruleset.economy.max_units for ruleset in catalog.all(Ruleset)), default=len(layout.units))
    for player, count in Counter(unit.player for unit in layout.units).items():
        if count > most:
            yield _fault(("units",), "crowd", None, player=_player(player), count=count, most=most)


def _unreachable(layout: Map, catalog: Catalog, size: Size | None) -> Iterator[MapFault]:
    """A player must be able to walk to each flag, and up to the zone in which each enemy HQ stands."""
    field, homes, sides = field_tiles(layout, catalog), camps(layout, catalog, size), layout.sides
    reaches: dict[int, set[Tile]] = {}
    for player, (side, home) in enumerate(zip(sides, homes, strict=True)):
        exits = beside(flood(home.spawn, set(home.zone).difference(footprint(side.hq, size)))) & field
        if exits:
            reaches[player] = set(flood(exits, field))
        else:
            yield _fault(("sides", player), "shut_in", side.hq, player=_player(player))
    for owner, (side, home) in enumerate(zip(sides, homes, strict=True)):
        doorstep = beside(flood([side.hq], set(home.zone)))
        for player, reach in reaches.items():
            is_enemy = player != owner and (side.team is None or side.team != sides[player].team)
            if is_enemy and reach.isdisjoint(doorstep):
                yield _fault(("sides", owner, "hq"), "unreachable_hq", side.hq, player=_player(player))
                break
    for tiles in flag_areas(layout):
        for player in [player for player, reach in reaches.items() if reach.isdisjoint(tiles)][:1]:
            yield _fault(("rows", tiles[0][1]), "unreachable_flag", tiles[0], player=_player(player))


def _outside_zone(layout: Map, tile: Tile, player: int) -> Phrase | None:
    if not (mark := _mark_at(layout, tile)):
        return _fault((), "off_board", tile).why
    if mark in layout.legend and layout.legend[mark].zone == player:
        return None
    return _fault((), "outside_zone", tile, player=_player(player)).why


def _mark_at(layout: Map, tile: Tile) -> str:
    x, y = tile
    return layout.rows[y][x] if 0 <= y < len(layout.rows) and 0 <= x < len(layout.rows[y]) else ""


def _first(layout: Map, mark: str) -> Tile | None:
    return next(((row.index(mark), y) for y, row in enumerate(layout.rows) if mark in row), None)


def _is_firm(ground: Ground, catalog: Catalog) -> bool:
    return all(terrain.passable for terrain in terrains_of(ground, catalog))


def _player(number: int) -> Phrase:
    return phrase("map_fault.player", number=number, team=team_name(number))


def _fault(keys: Keys, name: str, tile: Tile | None, **values: Phrase | str | int) -> MapFault:
    return MapFault(keys, phrase(f"map_fault.{name}", tile=str(list(tile or ())), **values), tile)
