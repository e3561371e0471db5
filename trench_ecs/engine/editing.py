"""Changes that no command can make: new content, and the sandbox. Each gives a new opening snapshot."""

from dataclasses import replace
from itertools import chain

from components import (
    MATCH_UID,
    Building,
    Carried,
    Catalog,
    Commanded,
    Commander,
    Dice,
    Entity,
    Hardening,
    Morale,
    Prefab,
    Recruit,
    Restock,
    Rules,
    Ruleset,
    Shop,
    Size,
    Tile,
    View,
)
from components.rulesets import RULES_VERSION
from systems.doctrines.queries import doctrines_of
from systems.queries.growth import star_rules
from systems.queries.making import remade
from systems.queries.terms import terms_of
from systems.rules.agenda import match_world, settle
from systems.rules.mutations import spawn
from systems.rules.snapshots import restore, snapshot
from trench_ecs.content.rules import commanders_for, completed, rules_for
from trench_ecs.engine.opening import put_up_buildings, with_rules
from trench_ecs.engine.terms import without_banned


def with_unit(truth: View, catalog: Catalog, prefab: str, player: int, tile: Tile) -> View:
    """The unit brings its skill and traits into the rules, and has the morale to try that skill at once."""
    rules = completed(truth.rules, catalog, [prefab])
    with match_world():
        restore(with_rules(truth, rules))
        unit = spawn(prefab, tile, player)
        if (morale := unit.get(Morale)) and rules.ruleset.morale:
            return snapshot().having(unit.having(replace(morale, current=rules.ruleset.morale.max)))
        return snapshot()


def without_unit(truth: View, unit: Entity) -> View:
    """Its passengers go with it."""
    riders = (one.uid for one in truth.holding(Carried) if one[Carried].by == unit.uid)
    return truth.without(unit.uid, *riders)


def reshuffled(opening: View, seed: int) -> View:
    """The same position with other dice, for a rematch."""
    with match_world():
        rules = replace(opening.rules, version=RULES_VERSION)
        restore(opening.having(opening.entities[MATCH_UID].having(Dice(seed), rules)))
        settle(Restock(opening.turn.player))
        return snapshot()


def reloaded(truth: View, before: Catalog, after: Catalog) -> View:
    """The match with what changed between two catalogs. All else stays as the match had it."""
    rules = without_banned(_changed_rules(truth, before, after), terms_of(truth).bans)
    if rules == truth.rules:
        return truth
    # A building whose terrain no longer is one.
    gone = (one.uid for one in truth.holding(Building) if not _is_building(rules, one.prefab))
    truth = truth.without(*gone)
    turn, phases = truth.turn, rules.ruleset.phases
    match = truth.entities[MATCH_UID].having(
        rules, turn if turn.phase in phases else replace(turn, phase=phases[0])
    )
    regrown = _growth(rules) != _growth(truth.rules)
    pieces = [
        _remade(entity, rules, truth)
        for entity in truth.entities.values()
        if entity.prefab and (regrown or rules.prefabs[entity.prefab] != truth.rules.prefabs[entity.prefab])
    ]
    leaders = [id if id in rules.prefabs else None for id in _leaders(truth, after, rules.ruleset)]
    seats = [
        _led(_restocked(seat, rules), leader, rules)
        for seat, leader in zip(truth.players, leaders, strict=True)
    ]
    changed = with_rules(truth.having(match, *pieces, *seats), rules)
    if not any(_is_building(rules, id) for id in rules.terrain):
        return changed
    with match_world():
        restore(changed)
        put_up_buildings()
        return snapshot()


def _is_building(rules: Rules, id: str) -> bool:
    return id in rules.prefabs and rules.prefabs[id].get(Building) is not None


def _leaders(truth: View, catalog: Catalog, ruleset: Ruleset) -> list[str | None]:
    had = ((seat.get(Commanded) or Commanded("")).commander for seat in truth.players)
    chosen = [id if catalog.find(Commander, id) else None for id in had]
    return commanders_for(catalog, ruleset, len(chosen), chosen)


def _led(seat: Entity, leader: str | None, rules: Rules) -> Entity:
    """A commander whose mod is gone stays in play, as its units do."""
    if not rules.ruleset.commanders:
        return seat.without(Commanded)
    return seat.having(Commanded(leader)) if leader and Commanded not in seat else seat


def _growth(rules: Rules) -> object:
    """All that goes into a unit's HP and damage, apart from its own prefab."""
    hardening = {id: part for id, prefab in rules.prefabs.items() if (part := prefab.get(Hardening))}
    return rules.ruleset.promotions, star_rules(rules.ruleset), hardening


def _changed_rules(truth: View, before: Catalog, after: Catalog) -> Rules:
    rules = truth.rules
    in_play = {*rules.terrain, *rules.prefabs, *chain(*truth.board.terrain)}

    def ground(catalog: Catalog) -> set[str]:
        return {one.id for one in catalog.prefabs("terrain")} & in_play

    def fresh(catalog: Catalog) -> Rules:
        known = (
            id
            for id, had in rules.prefabs.items()
            if had.kind == getattr(catalog.find(Prefab, id), "kind", "")
        )
        ruleset = catalog.find(Ruleset, rules.ruleset.id)
        if ruleset is None:
            return rules
        leaders = _leaders(truth, catalog, ruleset)
        return rules_for(catalog, ruleset, len(leaders), (*known, *sorted(ground(catalog))), leaders)

    old, new = fresh(before), fresh(after)
    changed = {id: prefab for id, prefab in new.prefabs.items() if prefab != old.prefabs.get(id)}
    # The rules carry a terrain's prefab only while it has abilities, or is a building.
    plain = ground(after) - new.prefabs.keys()
    prefabs = {id: one for id, one in {**new.prefabs, **rules.prefabs, **changed}.items() if id not in plain}
    rosters = rules.rosters if old.rosters == new.rosters else new.rosters
    return replace(
        rules,
        ruleset=rules.ruleset if old.ruleset == new.ruleset else new.ruleset,
        prefabs=prefabs,
        doctrines=rules.doctrines if old.doctrines == new.doctrines else new.doctrines,
        terrain=rules.terrain if old.terrain == new.terrain else new.terrain,
        rosters=tuple(tuple(unit for unit in roster if prefabs[unit].get(Recruit)) for roster in rosters),
    )


def _remade(old: Entity, rules: Rules, truth: View) -> Entity:
    """It keeps its size, as there may be no room for another."""
    doctrines = () if old.owner is None else doctrines_of(truth, old.owner).adopted
    new = remade(old, rules, old.prefab, doctrines).without(Size)
    return new.having(old[Size]) if Size in old else new


def _restocked(player: Entity, rules: Rules) -> Entity:
    """An offer that has lost its price counts as sold."""
    shop = player[Shop]
    offers = tuple(offer if offer and rules.prefabs[offer].get(Recruit) else None for offer in shop.offers)
    return player.having(replace(shop, offers=offers))
