"""From a mission, and the veterans who come to it, to the first snapshot of its match."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import esper

from components import (
    MATCH_UID,
    Abilities,
    Ability,
    Catalog,
    Health,
    Mission,
    Operation,
    Placement,
    Prefab,
    Ruleset,
    Tile,
    View,
)
from components.base import Definition, Ref
from components.veterans import Soldier
from systems.missions.queries import arrival_tile, measures, operation_of
from systems.queries.board import can_be_put, is_vacant
from systems.queries.grid import is_ordinary
from systems.queries.growth import most_stars
from systems.queries.making import make
from systems.rules.agenda import match_world
from systems.rules.snapshots import number_of, restore, snapshot
from systems.world import change, put
from trench_ecs.checks.soundness import ruleset_faults
from trench_ecs.content.definitions import Body, build, map_marked_in, merged, written
from trench_ecs.content.problems import BadInput, Fault, Keys, Problem, key_path
from trench_ecs.content.rules import completed
from trench_ecs.content.shipped import shipped
from trench_ecs.content.wording import unknown
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.opening import place, with_rules
from trench_ecs.missions.veterans import Veteran, hp_left, without_missing

HUMAN = "human"


def hero(mission: Mission) -> int:
    """The seat whose mission it is."""
    return mission.players.index(HUMAN) if HUMAN in mission.players else 0


def reseeded(mission: Mission, seed: int) -> Mission:
    """The mission with other dice."""
    return replace(mission, scenario=mission.scenario | {"seed": seed})


def mission_catalog(mission: Mission, catalog: Catalog, file: str = "") -> Catalog:
    """The content as this mission has it: with its `rules` and `script` in its ruleset. Raises `BadInput`."""
    base = catalog.find(Ruleset, str(mission.scenario.get("ruleset")))
    if base is None:
        return catalog
    catalog = catalog.under(base.id)
    if not (mission.rules or mission.script):
        return catalog
    ruleset = _amended(base, mission, catalog, file) if mission.rules else base
    if mission.script:
        own = ruleset.abilities or Abilities()
        ruleset = replace(ruleset, abilities=replace(own, list=(*own.list, *_script(mission, catalog))))
    return replace(catalog, definitions={**catalog.definitions, base.id: ruleset})


def _script(mission: Mission, catalog: Catalog) -> Iterator[Ability]:
    for entry in mission.script:
        ability = catalog.get(Prefab, entry)[Ability] if isinstance(entry, str) else entry
        yield replace(ability, player=hero(mission)) if ability.player is None else ability


def _amended(base: Ruleset, mission: Mission, catalog: Catalog, file: str) -> Ruleset:
    body = merged(written(base), mission.rules)
    ruleset, faults = build(base.id, "ruleset", body)
    if isinstance(ruleset, Ruleset):
        faults = [*_broken_references(body, catalog), *ruleset_faults(ruleset)]
    if faults or not isinstance(ruleset, Ruleset):
        raise BadInput(*(Problem(file, key_path(keys, "rules"), cause) for keys, cause in faults))
    return ruleset


def bare_opening(mission: Mission, catalog: Catalog, file: str = "") -> View:
    """The scenario's position under the mission's rules. Raises `BadInput`."""
    catalog = mission_catalog(mission, catalog, file)
    try:
        return BaseMatch.from_catalog(catalog, _scenario(mission, catalog), file).snapshot
    except BadInput as error:
        raise BadInput(
            *(replace(one, place=f"scenario.{one.place}".rstrip(".")) for one in error.problems)
        ) from None


def briefed(opening: View, mission: Mission, catalog: Catalog, veterans: Sequence[Veteran] = ()) -> View:
    """The opening with the mission's goals and waves in it, and the veterans in their places."""
    veterans = [without_missing(one, catalog) for one in veterans]
    coming = [
        *(unit.prefab for wave in mission.waves for unit in wave.units),
        *(id for one in veterans for id in (one.prefab, *one.perks, *one.kit)),
        *(goal.counter for goal in (*mission.goals, *mission.duties, *mission.medals) if goal.counter),
    ]
    rules = completed(opening.rules, catalog, coming)
    if mission.script and rules.ruleset.abilities:
        rules = replace(rules, script_from=len(rules.ruleset.abilities.list) - len(mission.script))
    opening = with_rules(opening, rules)
    parts: list[object] = []
    lists = mission.goals, mission.duties, mission.medals, mission.waves, mission.income
    if any(lists) or mission.script:
        parts.append(Operation(hero(mission), *lists, decisive=not mission.objectives))
    with match_world():
        restore(opening.having(opening.entities[MATCH_UID].having(*parts)))
        for veteran, tile in zip(veterans, mission.veterans, strict=False):
            if relieved := snapshot().occupants.get(tile):
                esper.delete_entity(number_of(relieved), immediate=True)
            if at := _veterans_place(snapshot(), veteran.prefab, hero(mission), tile):
                _place_veteran(veteran, hero(mission), at, most_stars(opening.ruleset))
        return recounted(snapshot())


def _place_veteran(veteran: Veteran, player: int, at: Tile, most: int) -> None:
    grown = Placement(veteran.prefab, player, at, level=veteran.level, stars=min(veteran.stars, most))
    entity = place(replace(grown, carries=veteran.kit, perks=veteran.perks))
    if veteran.wounds:
        change(entity, Health, current=hp_left(veteran, esper.component_for_entity(entity, Health).max))
    if veteran.name or veteran.number:
        put(entity, Soldier(veteran.name, veteran.number, veteran.battles, veteran.kills))


def recounted(truth: View) -> View:
    """The match with its goals counted afresh."""
    operation = operation_of(truth)
    if operation is None or operation.counts == (counts := measures(truth, operation)):
        return truth
    return truth.having(truth.entities[MATCH_UID].having(replace(operation, counts=counts)))


def _veterans_place(view: View, prefab: str, player: int, tile: Tile) -> Tile | None:
    """A big one, or a boat, may not fit where the mission puts it."""
    unit = make(view.rules, prefab, -1, tile, player)
    fits = is_ordinary(unit) or (can_be_put(view, unit, tile) and is_vacant(view, unit, tile))
    return tile if fits else arrival_tile(view, player, tile, prefab)


def _scenario(mission: Mission, catalog: Catalog) -> dict[str, Any]:
    """A shipped mission's wounded units are unhurt if a mod gives their kind less HP than they have left."""
    own = shipped().catalog.find(Mission, mission.id)
    if own is None or reseeded(mission, 0) != reseeded(own, 0) or "units" not in mission.scenario:
        return mission.scenario

    def fitted(unit: dict[str, Any]) -> dict[str, Any]:
        prefab = catalog.find(Prefab, unit["prefab"])
        health = prefab.get(Health) if prefab else None
        return unit | {"hp": None} if health and unit.get("hp", 0) > health.max else unit

    return mission.scenario | {"units": [fitted(unit) for unit in mission.scenario["units"]]}


def _broken_references(body: Body, catalog: Catalog) -> Iterator[Fault]:
    faults: list[Fault] = []

    def check(ref: Ref, id: str, keys: Keys) -> str:
        if _kind_of(catalog.definitions.get(id)) != ref.kind:
            known = [one.id for one in catalog.definitions.values() if _kind_of(one) == ref.kind]
            faults.append((keys, unknown(ref.kind, id, known)))
        return id

    map_marked_in("ruleset", body, Ref, check)
    yield from faults


def _kind_of(definition: Definition | None) -> str | None:
    return getattr(definition, "kind", definition.KINDS[0]) if definition else None
