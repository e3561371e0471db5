"""A busy mid-match position, on the standard board or on one with ten times the tiles and units."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random

from components import (
    Attack,
    Catalog,
    Command,
    Component,
    Count,
    Entity,
    Map,
    Move,
    NextPhase,
    PickDoctrine,
    Prefab,
    Ruleset,
    Tile,
    View,
)
from systems.doctrines.queries import doctrines_of
from systems.queries.options import unit_commands
from trench_ecs.content.rules import roster
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog

SIZES = {1: (22, 12), 10: (70, 38)}
UNITS, TRENCHES, CAMP = 20, 12, 2


@cache
def busy(scale: int, ruleset_id: str = "frontline") -> View:
    """Both armies are spread over the whole field, so that any part of either board is equally busy.

    Where the rules have weather, it rains throughout.
    """
    shipped, chance = load_catalog(), Random(1)
    ruleset, layout = shipped.get(Ruleset, ruleset_id), _field(shipped, *SIZES[scale])
    ruleset = replace(ruleset, economy=replace(ruleset.economy, max_units=100))
    changed = {ruleset.id: ruleset, layout.id: layout, **_rain(shipped)}
    catalog = replace(shipped, definitions={**shipped.definitions, **changed})
    mud = [(x, y) for y, row in enumerate(layout.rows) for x, mark in enumerate(row) if mark == "."]
    recruits = roster(catalog, ruleset)
    units = [
        {"prefab": recruits[index // 2 % len(recruits)], "player": index % 2, "at": tile, "stars": 2}
        for index, tile in enumerate(chance.sample(mud, UNITS * scale))
    ]
    phase = "move" if "move" in ruleset.phases else ruleset.phases[0]
    scenario = {"ruleset": ruleset.id, "map": layout.id, "round": 8, "phase": phase, "units": units}
    return Match.from_catalog(catalog, scenario | {"trenches": chance.sample(mud, TRENCHES * scale)}).snapshot


def next_command(match: Match, chance: Random, acts: Callable[[Tile], bool] = lambda tile: True) -> Command:
    """The units on the tiles that `acts` allows all move, and then all fire. They spare the HQs."""
    view = match.view(match.snapshot.turn.player)
    if doctrines_of(view, view.turn.player).offered:
        return PickDoctrine(0)
    orders = (_orders(view, unit) for unit in view.army(view.turn.player) if acts(unit.tile))
    return chance.choice(next(filter(None, orders), [NextPhase()]))


def _orders(view: View, unit: Entity) -> list[Command]:
    return [
        order
        for order in unit_commands(view, unit)
        if (isinstance(order, Move) and order.to not in view.zones)
        or (isinstance(order, Attack) and order.target not in view.zones)
    ]


def _rain(catalog: Catalog) -> dict[str, Prefab]:
    now, ahead = catalog.get(Prefab, "sky"), catalog.get(Prefab, "sky_ahead")
    rain = now[Count].labels.index("sky.rain")
    return {
        now.id: replace(now, components=_with(now, replace(now[Count], start=rain))),
        ahead.id: replace(
            ahead, components=_with(ahead, replace(ahead[Count], start=rain, odds=(0,) * rain + (1,)))
        ),
    }


def _with(prefab: Prefab, count: Count) -> tuple[Component, ...]:
    return tuple(count if isinstance(one, Count) else one for one in prefab.components)


def _field(catalog: Catalog, width: int, height: int) -> Map:
    """The default map, with the ground between its camps repeated. It keeps its three flags."""
    small = catalog.get(Map, "no_mans_land")
    plain = [row[CAMP:-CAMP].translate(str.maketrans("123", "...")) for row in small.rows]
    rows = []
    for y in range(height):
        row = small.rows[y % len(plain)]
        first = row[CAMP:-CAMP] if y < len(plain) else plain[y % len(plain)]
        rows.append(row[:CAMP] + (first + plain[y % len(plain)] * width)[: width - 2 * CAMP] + row[-CAMP:])
    (blue, red), shift = small.sides, width - len(small.rows[0])
    red = replace(red, hq=(red.hq[0] + shift, red.hq[1]), home_column=width - 1, spawn=None)
    return replace(small, id="benchmark", rows=tuple(rows), sides=(blue, red))
