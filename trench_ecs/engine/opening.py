"""From a scenario to the first snapshot of a match."""

from dataclasses import replace

import esper

from components import (
    MATCH_UID,
    ActionPoints,
    Area,
    Board,
    Camp,
    Catalog,
    Chronicle,
    Commanded,
    Dice,
    Doctrines,
    Entity,
    Fog,
    Health,
    Identity,
    Map,
    MatchTerms,
    Morale,
    OfferDoctrines,
    Owner,
    Placement,
    Player,
    Prefab,
    Purse,
    Recruit,
    Restock,
    Rules,
    Ruleset,
    Shop,
    Size,
    Tally,
    Turn,
    TurnStart,
    View,
)
from components.buildings import MatchBuilding
from components.veterans import Soldier
from systems.abilities.triggers import turn_began
from systems.buildings.queries import MOST_BUILDINGS, building_for
from systems.economy.queries import army_value
from systems.queries.chance import by_weight, noise
from systems.queries.grid import grid
from systems.queries.growth import most_stars, star_rules
from systems.queries.lasting import can_hide, has_abilities
from systems.queries.making import make
from systems.rules.agenda import match_world, settle
from systems.rules.mutations import adopted_by, new_uid, spawn
from systems.rules.snapshots import number_of, restore, seat, snapshot
from systems.world import change, single
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.rules import commanders_for, completed, rules_for
from trench_ecs.engine.scenario import Scenario, carried_in
from trench_ecs.engine.scenario_check import Faults, impossibilities, misfits, named_doctrines, unknown_ids
from trench_ecs.engine.terms import ban_faults, without_banned
from trench_ecs.maps.ground import camps, flag_areas, grounds


def opening(scenario: Scenario, catalog: Catalog, file: str = "", rules: Rules | None = None) -> View:
    """The scenario's position, before its commands. `rules` stands in for what the catalog would give."""
    catalog = catalog.under(scenario.ruleset)
    _refuse(file, unknown_ids(scenario, catalog))
    ruleset = catalog.get(Ruleset, scenario.ruleset)
    layout = scenario.map if isinstance(scenario.map, Map) else catalog.get(Map, scenario.map or ruleset.map)
    hq = catalog.get(Prefab, ruleset.hq)
    _refuse(file, misfits(layout, hq, catalog))
    is_fresh = (scenario.round, scenario.player, scenario.phase, scenario.units) == (1, 0, None, None)
    scenario = _with_defaults(scenario, layout, ruleset, catalog)
    named = [id for unit in scenario.units or () for id in (unit.prefab, *carried_in(unit))]
    named += [*filter(None, scenario.offers or ()), *named_doctrines(scenario).values()]
    leaders = commanders_for(catalog, ruleset, len(layout.sides), scenario.commanders or ())
    named += [*(id for ground in layout.legend.values() for id in ground.terrain), *filter(None, leaders)]
    rules = completed(rules or rules_for(catalog, ruleset, len(layout.sides), (), leaders), catalog, named)
    _refuse(file, ban_faults(scenario, rules))
    rules = without_banned(rules, scenario.bans)
    with match_world():
        restore(_bare_board(scenario, rules, layout, camps(layout, catalog, hq.get(Size))))
        for player, side in enumerate(layout.sides):
            spawn(ruleset.hq, side.hq, player)
        for tiles in flag_areas(layout) if ruleset.flags else ():
            assert ruleset.flags
            spawn(ruleset.flags.prefab, tiles[0], None, Area(tiles))
        _refuse(file, impossibilities(scenario, snapshot()))
        for player, leader in enumerate(leaders):
            if leader:
                esper.add_component(seat(player), Commanded(leader))
        put_up_buildings()
        _set_position(scenario, ruleset)
        if is_fresh and has_abilities(rules):
            # The other seats get these in their first turns, too.
            for step in turn_began(TurnStart(0)):
                settle(step)
        return with_rules(snapshot(), rules)


def with_rules(truth: View, rules: Rules) -> View:
    """The snapshot under other rules. If something in them can hide, each player gets a view of their own."""
    match = truth.entities[MATCH_UID]
    if can_hide(rules) and Fog not in match:
        return truth.having(match.having(rules, Fog(truth.board, clear=True)))
    return truth if rules is truth.rules else truth.having(match.having(rules))


def put_up_buildings() -> None:
    view = snapshot()
    tiles = grid(view).tiles if has_abilities(view.rules) else []
    for tile in [tile for tile in tiles if building_for(view, tile)][:MOST_BUILDINGS]:
        settle(MatchBuilding(tile))


def place(unit: Placement) -> int:
    """Put a unit into the current world."""
    uid, doctrines = new_uid(unit.prefab, unit.at, unit.player), adopted_by(unit.player)
    rules, carries = single(Rules), carried_in(unit)
    made = make(rules, unit.prefab, uid, unit.at, unit.player, unit.level, unit.stars, doctrines, carries)
    entity = esper.create_entity(*made.parts.values(), *([Soldier(unit.name)] if unit.name else ()))
    if unit.hp is not None:
        change(entity, Health, current=unit.hp)
    if unit.ap is not None and ActionPoints in made:
        change(entity, ActionPoints, left=unit.ap)
    if Recruit in made and (merge := star_rules(rules.ruleset)):
        change(entity, Recruit, cost=made[Recruit].cost * merge.size ** (unit.stars - 1))
    if unit.morale:
        change(entity, Morale, current=unit.morale)
    return entity


def _with_defaults(scenario: Scenario, layout: Map, ruleset: Ruleset, catalog: Catalog) -> Scenario:
    """The map's units and trenches, unless the scenario has its own."""
    dug = tuple(tile for tile, ground in grounds(layout).items() if ground.trench and ruleset.trench)
    return replace(
        scenario,
        units=_starting_units(layout, ruleset, catalog) if scenario.units is None else scenario.units,
        trenches=dug if scenario.trenches is None else scenario.trenches,
    )


def _starting_units(layout: Map, ruleset: Ruleset, catalog: Catalog) -> tuple[Placement, ...]:
    """A map serves every ruleset, so stars and morale count only where the ruleset has them."""
    stars, morale = most_stars(ruleset), ruleset.morale.max if ruleset.morale else 0
    changed = {id for one in catalog.family(ruleset.id) for id in catalog.changes.get(one, ())}

    def fitted(unit: Placement) -> Placement:
        # A wounded unit is unhurt where the ruleset gives its kind less HP than it has left.
        is_over = unit.prefab in changed and (unit.hp or 0) > catalog.get(Prefab, unit.prefab)[Health].max
        hp = None if is_over else unit.hp
        return replace(unit, hp=hp, stars=min(unit.stars, stars), morale=min(unit.morale, morale))

    return tuple(map(fitted, layout.units))


def _refuse(file: str, faults: Faults) -> None:
    if problems := [Problem(file, where, cause) for where, cause in faults]:
        raise BadInput(*problems)


def _bare_board(scenario: Scenario, rules: Rules, layout: Map, homes: list[Camp]) -> View:
    ruleset = rules.ruleset
    turn = Turn(scenario.round, scenario.player, scenario.phase or ruleset.phases[0])
    board, gold = _board(layout, scenario.seed), ruleset.economy.starting_gold
    fog = [Fog(board)] if scenario.fog else []
    terms = _terms(scenario)
    unusual = [terms] if terms != MatchTerms() else []
    entities = [Entity((Identity(MATCH_UID), turn, board, rules, Dice(scenario.seed), *fog, *unusual))]
    teams = dict(enumerate(scenario.teams or (side.team for side in layout.sides)))
    for player, side in enumerate(layout.sides):
        usual = gold if isinstance(gold, int) else gold[player % len(gold)]
        own = (usual if side.gold is None else side.gold) * terms.handicap(player) // 100
        purse = Purse(min(own, ruleset.economy.max_gold))
        seated = Identity(1 + player), Player(player, team=teams.get(player))
        entities.append(Entity((*seated, homes[player], purse, Shop(), Tally(), Chronicle())))
    return View({entity.uid: entity for entity in entities})


def _terms(scenario: Scenario) -> MatchTerms:
    """In one spelling, so that the same terms give the same hash."""
    handicaps = scenario.handicaps or ()
    return MatchTerms(() if set(handicaps) == {100} else handicaps, tuple(sorted(set(scenario.bans))))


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
        hq = snapshot().hqs[player]
        esper.add_component(number_of(hq), replace(hq[Health], current=hp))
    for flag, owner in zip(snapshot().flags, scenario.flags or (), strict=False):
        if owner is not None:
            esper.add_component(number_of(flag), Owner(owner))
    for player, adopted in enumerate(scenario.doctrines or ()):
        if adopted:
            esper.add_component(seat(player), Doctrines(adopted))
    # Sorted, so that the order of a file's lists does not change the uids, and with them the hash.
    for unit in sorted(scenario.units or (), key=lambda unit: unit.at):
        place(unit)
    for prefab, tiles in ((ruleset.trench, scenario.trenches), (ruleset.remains, scenario.remains)):
        for tile in sorted(tiles or ()):
            assert prefab
            spawn(prefab, tile)
    _set_offers(scenario, ruleset)


def _set_offers(scenario: Scenario, ruleset: Ruleset) -> None:
    if scenario.offers is None:
        settle(Restock(scenario.player))
    else:
        extras = len(scenario.offers) - ruleset.shop.offers if ruleset.shop else 0
        value = army_value(snapshot(), scenario.player) if ruleset.shop and ruleset.shop.tiers else 0
        esper.add_component(seat(scenario.player), Shop(scenario.offers, max(0, extras), army_value=value))
    if scenario.doctrine_offers:
        esper.add_component(
            seat(scenario.player), Doctrines(adopted_by(scenario.player), scenario.doctrine_offers)
        )
    elif scenario.doctrine_offers is None and single(Turn).phase == ruleset.phases[0]:
        settle(OfferDoctrines(scenario.player))
