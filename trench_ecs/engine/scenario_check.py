"""Whether a well-formed scenario describes a position that can exist."""

from collections.abc import Container, Iterator, Mapping

from components import (
    ActionPoints,
    Catalog,
    Commander,
    Headquarters,
    Health,
    Map,
    Morale,
    Placement,
    Prefab,
    Rank,
    Recruit,
    Ruleset,
    Size,
    Tile,
    View,
)
from systems.queries.board import terrain_at
from systems.queries.grid import grid, grid_for
from systems.queries.growth import most_stars
from systems.queries.making import make
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.validation import validate
from trench_ecs.engine.scenario import VERSION, Scenario, carried_in
from trench_ecs.maps.checking import ground_faults, hq_misfits

Faults = Iterator[tuple[str, str]]
"""Places and causes."""


def checked_scenario(data: object, file: str = "") -> Scenario:
    """The version comes first: a later format's keys would otherwise be reported as mistakes."""
    version = data.get("version") if isinstance(data, Mapping) else None
    if isinstance(version, int) and version > VERSION:
        cause = f"the scenario is for a newer Trench ECS (version {version}; this one reads up to {VERSION})"
        raise BadInput(Problem(file, "version", cause))
    if isinstance(data, Mapping) and isinstance(layout := data.get("map"), Mapping):
        # A map's file can be pasted in as it is.
        data = {**data, "map": {"id": "map"} | {k: v for k, v in layout.items() if (k, v) != ("kind", "map")}}
    return validate(Scenario, data, file)


def unknown_ids(scenario: Scenario, catalog: Catalog) -> Faults:
    units = {unit.id: unit for unit in catalog.prefabs("unit")}
    yield from _among("ruleset", "ruleset", scenario.ruleset, [found.id for found in catalog.all(Ruleset)])
    if isinstance(scenario.map, Map):
        yield from _own_map(scenario.map, catalog)
    elif scenario.map is not None:
        yield from _among("map", "map", scenario.map, [found.id for found in catalog.all(Map)])
    for index, unit in enumerate(scenario.units or ()):
        yield from _among(f"units[{index}].prefab", "unit prefab", unit.prefab, list(units))
        yield from _unknown_carried(f"units[{index}]", unit, catalog)
    for index, id in enumerate(scenario.commanders or ()):
        if id is not None:
            yield from _among(
                f"commanders[{index}]", "commander", id, [one.id for one in catalog.all(Commander)]
            )
    doctrines = [doctrine.id for doctrine in catalog.prefabs("doctrine")]
    for place, id in named_doctrines(scenario).items():
        yield from _among(place, "doctrine", id, doctrines)
    for index, id in enumerate(scenario.bans):
        yield from _among(f"bans[{index}]", "unit or doctrine", id, [*units, *doctrines])
    for index, offer in enumerate(scenario.offers or ()):
        if offer is not None:
            yield from _among(f"offers[{index}]", "unit prefab", offer, list(units))
        if offer in units and units[offer].get(Recruit) is None:
            yield f"offers[{index}]", f'"{offer}" has no Recruit component, so it has no price'


def _unknown_carried(place: str, unit: Placement, catalog: Catalog) -> Faults:
    for key, kind, ids in (("carries", "kit", unit.carries), ("perks", "perk", unit.perks)):
        for index, id in enumerate(ids):
            yield from _among(f"{place}.{key}[{index}]", kind, id, [one.id for one in catalog.prefabs(kind)])


def named_doctrines(scenario: Scenario) -> dict[str, str]:
    """The doctrines that a scenario names, by their places in it."""
    lists = {f"doctrines[{player}]": ids for player, ids in enumerate(scenario.doctrines or ())}
    lists["doctrine_offers"] = scenario.doctrine_offers or ()
    return {f"{key}[{index}]": id for key, ids in lists.items() for index, id in enumerate(ids)}


def misfits(layout: Map, hq: Prefab, catalog: Catalog) -> Faults:
    for fault in hq_misfits(layout, hq.get(Size)):
        yield "map", f"on {layout.id}, {fault.cause(catalog)}"


def _own_map(layout: Map, catalog: Catalog) -> Faults:
    terrains, units = ([prefab.id for prefab in catalog.prefabs(kind)] for kind in ("terrain", "unit"))
    for mark, ground in layout.legend.items():
        for id in ground.terrain:
            yield from _among(f"map.legend.{mark}.terrain", "terrain", id, terrains)
    for index, unit in enumerate(layout.units):
        yield from _among(f"map.units[{index}].prefab", "unit prefab", unit.prefab, units)
        yield from _unknown_carried(f"map.units[{index}]", unit, catalog)
    for keys, cause in (fault.told(catalog) for fault in ground_faults(layout, catalog)):
        yield "map" + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys), cause


def impossibilities(scenario: Scenario, empty: View) -> Faults:
    """What cannot be, given the board with nothing on it but the HQs and flags."""
    ruleset, seats = empty.ruleset, len(empty.players)
    yield from _seat("player", scenario.player, seats)
    if scenario.phase and scenario.phase not in ruleset.phases:
        yield "phase", f"{ruleset.id} has the phases {', '.join(ruleset.phases)}"
    limits = {"gold": ruleset.economy.max_gold, "hq": empty.rules.prefabs[ruleset.hq][Health].max}
    for key, amounts in (("gold", scenario.gold), ("hq", scenario.hq)):
        if amounts is not None and len(amounts) != seats:
            yield key, f"expected {seats} numbers, one for each player, but there are {len(amounts)}"
        for index, amount in enumerate(amounts or ()):
            yield from _at_most(f"{key}[{index}]", amount, limits[key])
    yield from _sides(scenario, empty)
    yield from _units(scenario, empty)
    for key, tiles, prefab in (
        ("trenches", scenario.trenches, ruleset.trench),
        ("remains", scenario.remains, ruleset.remains),
    ):
        if tiles and prefab is None:
            yield key, f"{ruleset.id} has no {key}"
        taken: dict[Tile, str] = {}
        for index, tile in enumerate(tiles or ()):
            yield from _claim(f"{key}[{index}]", tile, empty, taken)
            if tile in empty.zones:
                yield f"{key}[{index}]", f"{list(tile)} is in a spawn zone, not on the field"


def _sides(scenario: Scenario, empty: View) -> Faults:
    seats, flags = len(empty.players), len(empty.flags)
    for key, entries in (
        ("teams", scenario.teams),
        ("doctrines", scenario.doctrines),
        ("commanders", scenario.commanders),
        ("handicaps", scenario.handicaps),
    ):
        if entries is not None and len(entries) != seats:
            yield key, f"expected {seats} entries, one for each player, but there are {len(entries)}"
    if scenario.teams and len(set(scenario.teams)) == 1 and scenario.teams[0] is not None:
        yield "teams", "all the players are in one team, so nobody has an enemy"
    if scenario.flags is not None and len(scenario.flags) != flags:
        yield "flags", f"expected {flags} owners, one for each flag, but there are {len(scenario.flags)}"
    for index, owner in enumerate(scenario.flags or ()):
        yield from _seat(f"flags[{index}]", owner or 0, seats)
    for place in named_doctrines(scenario) if empty.ruleset.doctrines is None else ():
        yield place, f"{empty.ruleset.id} has no doctrines"


def _units(scenario: Scenario, empty: View) -> Faults:
    taken = {tile: "an HQ" if Headquarters in there else "a unit" for tile, there in empty.occupants.items()}
    for index, unit in enumerate(scenario.units or ()):
        yield from _seat(f"units[{index}].player", unit.player, len(empty.players))
        yield from _room(f"units[{index}].at", unit, empty, taken)
        yield from _condition(f"units[{index}]", unit, empty, scenario)
    for player in range(len(empty.players)):
        count, limit = (
            sum(unit.player == player for unit in scenario.units or ()),
            empty.ruleset.economy.max_units,
        )
        if count > limit:
            yield "units", f"player {player} has {count} units; the limit is {limit}"


def _room(place: str, unit: Placement, empty: View, taken: dict[Tile, str]) -> Faults:
    """The first reason why the unit cannot be where it is put."""
    made = make(empty.rules, unit.prefab, 0, unit.at)
    ground = grid_for(empty, made.without(Size)).ground
    faults = [fault for tile in made.tiles for fault in _claim(place, tile, empty, taken, ground)]
    if len({tile in empty.zones for tile in made.tiles}) > 1:
        faults.append((place, f"at {list(unit.at)}, {unit.prefab} would be partly in a spawn zone"))
    yield from faults[:1]


def _condition(place: str, unit: Placement, empty: View, scenario: Scenario) -> Faults:
    ranks = len(empty.ruleset.promotions) if empty.rules.prefabs[unit.prefab].get(Rank) else 0
    yield from _at_most(f"{place}.level", unit.level, 1 + ranks)
    stars, morale, held = most_stars(empty.ruleset), empty.ruleset.morale, scenario.doctrines or ()
    yield from _at_most(f"{place}.stars", unit.stars, stars)
    adopted = held[unit.player] if unit.player < len(held) else ()
    made = make(
        empty.rules,
        unit.prefab,
        0,
        unit.at,
        unit.player,
        min(unit.level, 1 + ranks),
        min(unit.stars, stars),
        adopted,
        carried_in(unit),
    )
    yield from _at_most(f"{place}.morale", unit.morale, morale.max if morale and Morale in made else 0)
    yield from _at_most(f"{place}.hp", unit.hp or 0, made[Health].max)
    yield from _at_most(f"{place}.ap", unit.ap or 0, (made.get(ActionPoints) or ActionPoints(0)).max)


def _among(place: str, kind: str, id: str, known: list[str]) -> Faults:
    if id not in known:
        hint = did_you_mean(id, known) or f"; there are {', '.join(sorted(known)[:12])}"
        yield place, f'unknown {kind} "{id}"{hint}'


def _seat(place: str, player: int, seats: int) -> Faults:
    if player >= seats:
        yield place, f"there is no player {player}; the players are 0 to {seats - 1}"


def _at_most(place: str, value: int, limit: int) -> Faults:
    if value > limit:
        yield place, f"expected at most {limit}, but it is {value}"


def _claim(
    place: str, tile: Tile, empty: View, taken: dict[Tile, str], ground: Container[Tile] | None = None
) -> Faults:
    board = empty.board
    if terrain_at(board, tile) is None:
        yield (
            place,
            f"{list(tile)} is off the board, which ends at [{board.width - 1}, {board.height - 1}]",
        )
    elif tile not in (grid(empty).ground if ground is None else ground):
        who = "this unit cannot" if tile in grid(empty).ground else "nothing can"
        yield place, f"{who} be on the {terrain_at(board, tile)} at {list(tile)}"
    elif tile in taken:
        yield place, f"the tile {list(tile)} is already occupied by {taken[tile]}"
    taken.setdefault(tile, place.removesuffix(".at"))
