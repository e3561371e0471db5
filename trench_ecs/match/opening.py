"""From a scenario to the first snapshot of a match."""

from dataclasses import replace

import esper

from components import (
    MATCH_UID,
    ActionPoints,
    Board,
    Camp,
    Catalog,
    Chronicle,
    Dice,
    Entity,
    Health,
    Identity,
    Map,
    Player,
    Purse,
    Restock,
    Rules,
    Ruleset,
    Shop,
    Tally,
    Turn,
    View,
)
from systems import RULE_SYSTEMS
from systems.queries.chance import by_weight, noise
from systems.queries.making import make
from systems.rules.acts import new_uid, spawn
from systems.rules.agenda import settle
from systems.rules.truth import look, number_of, restore, seat
from systems.world import World, change, single
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import rules_for
from trench_ecs.match.scenario import Placement, Scenario
from trench_ecs.match.scenario_check import Faults, impossibilities, unknown_ids


def match_world() -> World:
    return World(system() for system in RULE_SYSTEMS)


def opening(scenario: Scenario, catalog: Catalog, file: str = "", rules: Rules | None = None) -> View:
    """The scenario's position, before its commands. `rules` stands in for what the catalog would give."""
    _refuse(file, unknown_ids(scenario, catalog))
    ruleset = catalog.get(Ruleset, scenario.ruleset)
    layout = catalog.get(Map, scenario.map or ruleset.map)
    named = [*(unit.prefab for unit in scenario.units), *filter(None, scenario.offers or ())]
    rules = rules or rules_for(catalog, ruleset, len(layout.sides), also=named)
    with match_world():
        restore(_bare_board(scenario, rules, layout))
        for player, side in enumerate(layout.sides):
            spawn(ruleset.hq, side.hq, player)
        _refuse(file, impossibilities(scenario, look()))
        _set_position(scenario, ruleset)
        return look()


def place(unit: Placement) -> int:
    """Put a unit into the current world."""
    made = make(single(Rules), unit.prefab, new_uid(), unit.at, unit.player, unit.level)
    entity = esper.create_entity(*made.parts.values())
    if unit.hp is not None:
        change(entity, Health, current=unit.hp)
    if unit.ap is not None and ActionPoints in made:
        change(entity, ActionPoints, left=unit.ap)
    return entity


def _refuse(file: str, faults: Faults) -> None:
    if problems := [Problem(file, where, cause) for where, cause in faults]:
        raise BadInput(*problems)


def _bare_board(scenario: Scenario, rules: Rules, layout: Map) -> View:
    ruleset = rules.ruleset
    turn = Turn(scenario.round, scenario.player, scenario.phase or ruleset.phases[0])
    entities = [
        Entity((Identity(MATCH_UID), turn, _board(layout, scenario.seed), rules, Dice(scenario.seed)))
    ]
    gold = ruleset.economy.starting_gold
    for player, side in enumerate(layout.sides):
        zone = tuple(
            (x, y)
            for y, row in enumerate(layout.rows)
            for x, mark in enumerate(row)
            if mark in layout.legend and layout.legend[mark].zone == player
        )
        purse = Purse(
            min(gold if isinstance(gold, int) else gold[player % len(gold)], ruleset.economy.max_gold)
        )
        camp = Camp(side.spawn, zone, side.home_column)
        entities.append(
            Entity((Identity(1 + player), Player(player), camp, purse, Shop(), Tally(), Chronicle()))
        )
    return View({entity.uid: entity for entity in entities})


def _board(layout: Map, seed: int) -> Board:
    def terrain(mark: str, x: int, y: int) -> str | None:
        ground = layout.legend.get(mark)
        return by_weight(ground.terrain, noise(seed, "terrain", x, y)) if ground else None

    return Board(
        tuple(tuple(terrain(mark, x, y) for x, mark in enumerate(row)) for y, row in enumerate(layout.rows))
    )


def _set_position(scenario: Scenario, ruleset: Ruleset) -> None:
    for player, gold in enumerate(scenario.gold or ()):
        esper.add_component(seat(player), Purse(gold))
    for player, hp in enumerate(scenario.hq or ()):
        hq = look().hqs[player]
        esper.add_component(number_of(hq), replace(hq[Health], current=hp))
    # Sorted, so that the order of a file's lists does not change the uids, and with them the hash.
    for unit in sorted(scenario.units, key=lambda unit: unit.at):
        place(unit)
    for prefab, tiles in ((ruleset.trench, scenario.trenches), (ruleset.remains, scenario.remains)):
        for tile in sorted(tiles):
            assert prefab
            spawn(prefab, tile)
    if scenario.offers is None:
        settle(Restock(scenario.player))
    else:
        extras = len(scenario.offers) - ruleset.shop.offers if ruleset.shop else 0
        esper.add_component(seat(scenario.player), Shop(scenario.offers, max(0, extras)))
