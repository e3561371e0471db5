"""Whether a well-formed scenario describes a position that can exist."""

from collections.abc import Iterator, Mapping

from components import ActionPoints, Catalog, Headquarters, Health, Map, Rank, Recruit, Ruleset, Tile, View
from systems.queries.board import terrain_at
from systems.queries.making import make
from trench_ecs.content.problems import BadInput, Problem, did_you_mean
from trench_ecs.content.validation import validate
from trench_ecs.match.scenario import VERSION, Placement, Scenario

Faults = Iterator[tuple[str, str]]
"""Places and causes."""


def checked_scenario(data: object, file: str = "") -> Scenario:
    """The version comes first: a later format's keys would otherwise be reported as mistakes."""
    version = data.get("version") if isinstance(data, Mapping) else None
    if isinstance(version, int) and version > VERSION:
        cause = f"the scenario is for a newer Trench ECS (version {version}; this one reads up to {VERSION})"
        raise BadInput(Problem(file, "version", cause))
    return validate(Scenario, data, file)


def unknown_ids(scenario: Scenario, catalog: Catalog) -> Faults:
    units = {unit.id: unit for unit in catalog.prefabs("unit")}
    yield from _among("ruleset", "ruleset", scenario.ruleset, [found.id for found in catalog.all(Ruleset)])
    if scenario.map is not None:
        yield from _among("map", "map", scenario.map, [found.id for found in catalog.all(Map)])
    for index, unit in enumerate(scenario.units):
        yield from _among(f"units[{index}].prefab", "unit prefab", unit.prefab, list(units))
    for index, offer in enumerate(scenario.offers or ()):
        if offer is not None:
            yield from _among(f"offers[{index}]", "unit prefab", offer, list(units))
        if offer in units and units[offer].get(Recruit) is None:
            yield f"offers[{index}]", f'"{offer}" has no Recruit component, so it has no price'


def impossibilities(scenario: Scenario, empty: View) -> Faults:
    """What cannot be, given the board with nothing on it but the HQs."""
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
    yield from _units(scenario, empty)
    for key, tiles, prefab in (
        ("trenches", scenario.trenches, ruleset.trench),
        ("remains", scenario.remains, ruleset.remains),
    ):
        if tiles and prefab is None:
            yield key, f"{ruleset.id} has no {key}"
        taken: dict[Tile, str] = {}
        for index, tile in enumerate(tiles):
            yield from _claim(f"{key}[{index}]", tile, empty, taken)
            if tile in empty.zones:
                yield f"{key}[{index}]", f"{list(tile)} is in a spawn zone, not on the field"


def _units(scenario: Scenario, empty: View) -> Faults:
    taken = {tile: "an HQ" if Headquarters in there else "a unit" for tile, there in empty.occupants.items()}
    for index, unit in enumerate(scenario.units):
        yield from _seat(f"units[{index}].player", unit.player, len(empty.players))
        yield from _claim(f"units[{index}].at", unit.at, empty, taken)
        yield from _condition(f"units[{index}]", unit, empty)
    for player in range(len(empty.players)):
        count, limit = sum(unit.player == player for unit in scenario.units), empty.ruleset.economy.max_units
        if count > limit:
            yield "units", f"player {player} has {count} units; the limit is {limit}"


def _condition(place: str, unit: Placement, empty: View) -> Faults:
    ranks = len(empty.ruleset.promotions) if empty.rules.prefabs[unit.prefab].get(Rank) else 0
    yield from _at_most(f"{place}.level", unit.level, 1 + ranks)
    made = make(empty.rules, unit.prefab, 0, unit.at, unit.player, min(unit.level, 1 + ranks))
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


def _claim(place: str, tile: Tile, empty: View, taken: dict[Tile, str]) -> Faults:
    board = empty.board
    if terrain_at(board, tile) is None:
        yield (
            place,
            f"{list(tile)} is off the board, which ends at [{board.width - 1}, {board.height - 1}]",
        )
    elif tile in taken:
        yield place, f"the tile {list(tile)} is already occupied by {taken[tile]}"
    taken.setdefault(tile, place.removesuffix(".at"))
