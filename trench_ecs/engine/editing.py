"""Changes that no command can make: new content, and the sandbox. Each gives a new opening snapshot."""

from dataclasses import replace

from components import (
    MATCH_UID,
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
from systems.rules.agenda import match_world, settle
from systems.rules.mutations import spawn
from systems.rules.snapshots import restore, snapshot
from trench_ecs.content.rules import completed, rules_for
from trench_ecs.engine.opening import with_rules


def with_unit(truth: View, catalog: Catalog, prefab: str, player: int, tile: Tile) -> View:
    """The unit brings its skill and traits into the rules, and has the morale to try that skill at once."""
    rules = completed(truth.rules, catalog, [prefab])
    with match_world():
        restore(with_rules(truth, rules))
        unit = spawn(prefab, tile, player)
        if (morale := unit.get(Morale)) and rules.ruleset.morale:
            return snapshot().having(unit.having(replace(morale, current=rules.ruleset.morale.max)))
        return snapshot()


def reshuffled(opening: View, seed: int) -> View:
    """The same position with other dice, for a rematch."""
    with match_world():
        rules = replace(opening.rules, version=RULES_VERSION)
        restore(opening.having(opening.entities[MATCH_UID].having(Dice(seed), rules)))
        settle(Restock(opening.turn.player))
        return snapshot()


def reloaded(truth: View, before: Catalog, after: Catalog) -> View:
    """The match with what changed between two catalogs. All else stays as the match had it."""
    rules = _changed_rules(truth, before, after)
    if rules == truth.rules:
        return truth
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
    return with_rules(truth.having(match, *pieces, *(_restocked(one, rules) for one in truth.players)), rules)


def _growth(rules: Rules) -> object:
    """All that goes into a unit's HP and damage, apart from its own prefab."""
    hardening = {id: part for id, prefab in rules.prefabs.items() if (part := prefab.get(Hardening))}
    return rules.ruleset.promotions, star_rules(rules.ruleset), hardening


def _changed_rules(truth: View, before: Catalog, after: Catalog) -> Rules:
    rules, leaders = truth.rules, [(seat.get(Commanded) or Commanded("")).commander for seat in truth.players]

    def fresh(catalog: Catalog) -> Rules:
        known = (
            id
            for id, had in rules.prefabs.items()
            if had.kind == getattr(catalog.find(Prefab, id), "kind", "")
        )
        ruleset = catalog.find(Ruleset, rules.ruleset.id)
        ground = (id for id in rules.terrain if catalog.find(Prefab, id))
        chosen = [id if catalog.find(Commander, id) else None for id in leaders]
        return rules_for(catalog, ruleset, len(chosen), (*known, *ground), chosen) if ruleset else rules

    old, new = fresh(before), fresh(after)
    changed = {id: prefab for id, prefab in new.prefabs.items() if prefab != old.prefabs.get(id)}
    prefabs = {**new.prefabs, **rules.prefabs, **changed}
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
