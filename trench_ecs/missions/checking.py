"""Whether a mission can be started and followed, and a campaign played through."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import islice
from typing import Any, cast

from components import (
    Abilities,
    Ability,
    Campaign,
    Catalog,
    Event,
    Headquarters,
    Map,
    Mind,
    Prefab,
    Recruit,
    Ruleset,
    View,
)
from components.content import GAME
from components.minds import BASELINE_NAMES
from components.missions import Mission, Pattern
from systems.feature import REGISTRY
from systems.missions.queries import holds, operation_of
from systems.queries.board import on_field
from systems.queries.grid import grid
from trench_ecs.content.problems import BadInput, Fault, Problem, did_you_mean
from trench_ecs.content.renaming import ids_in
from trench_ecs.content.resolving import Content
from trench_ecs.content.sharing import IN_CODE
from trench_ecs.content.wording import unknown
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.commands import as_command
from trench_ecs.engine.scenario_check import Faults
from trench_ecs.missions.goal_check import absent_units, unpaid_stores
from trench_ecs.missions.medal_check import forfeits
from trench_ecs.missions.opening import HUMAN, bare_opening, briefed, hero
from trench_ecs.missions.script_check import goal_faults, script_faults

PASSIVE = "passive"
STARTING_KINDS = ("ruleset", "map", "hq", "unit", "terrain")
"""The kinds that decide whether an opening position can exist."""
ID_FIELDS = ("prefab", "skill", "doctrine", "terrain")
"""The fields of events that hold ids."""
MAX_TRIALS = 50
MOST_ABILITIES = 32
"""As many as `Abilities.list` takes."""


def unplayable(content: Content) -> Iterator[Problem]:
    """The errors of the mods' missions, and of all campaigns."""
    for mission in content.catalog.all(Mission):
        if (lineage := content.lineages[mission.id]).is_modded:
            yield from _in_entry(lineage.problem((), ""), problems_of(mission, content.catalog, ""))
    for campaign in content.catalog.all(Campaign):
        lineage = content.lineages[campaign.id]
        yield from _in_entry(lineage.problem((), ""), campaign_problems(campaign, content.catalog, ""))


def _in_entry(entry: Problem, problems: Iterator[Problem]) -> Iterator[Problem]:
    """With the entry's own place in front, as one file may have many missions."""
    for one in problems:
        yield replace(one, file=entry.file, place=".".join(filter(None, (entry.place, one.place))))


def doubts(content: Content) -> Iterator[Problem]:
    """Warnings about matches that the mods keep from starting, events that never come, and unfair medals."""
    catalog, lineages = content.catalog, content.lineages
    variants = (one for _, _, modded in content.modded_variants() for one in modded)
    changed = {
        one.id: one for one in (*variants, *lineages.values()) if one.is_modded and one.kind in STARTING_KINDS
    }
    for mission in catalog.all(Mission):
        if (lineage := lineages[mission.id]).is_modded:
            yield from (lineage.problem(*fault, warning=True) for fault in _strangers(mission, catalog))
            yield from (lineage.problem(*fault, warning=True) for fault in forfeits(mission, catalog))
            yield from (lineage.problem(*fault, warning=True) for fault in absent_units(mission, catalog))
        elif culprits := [changed[id] for id in sorted(_named(mission.id, content) & changed.keys())]:
            for problem in islice(problems_of(mission, catalog, ""), 1):
                cause = f'the mission "{mission.id}" cannot start: {problem}'
                yield replace(culprits[0].problem((), cause, warning=True), note=lineage.is_later)
    for campaign in catalog.all(Campaign):
        if (lineage := lineages[campaign.id]).is_modded:
            yield from (lineage.problem(*fault, warning=True) for fault in unpaid_stores(campaign, catalog))
    for ruleset, layout in _pairings(content):
        try:
            BaseMatch.from_catalog(catalog, {"ruleset": ruleset.id, "map": layout.id})
        except BadInput as error:
            blamed = lineages[layout.id] if lineages[layout.id].is_modded else lineages[ruleset.id]
            cause = f'"{ruleset.id}" cannot start on "{layout.id}": {error.problems[0]}'
            yield replace(blamed.problem((), cause, warning=True), note=lineages[ruleset.id].is_later)


def _pairings(content: Content) -> Iterator[tuple[Ruleset, Map]]:
    """Each ruleset with its own map, and each map with every ruleset, where a mod has a hand in the pair.

    The map's own check covers all but its units.
    """
    catalog, lineages = content.catalog, content.lineages
    manned = [layout for layout in catalog.all(Map) if layout.units]
    pairs = (
        (ruleset, layout)
        for layout in manned
        for ruleset in catalog.all(Ruleset)
        if lineages[layout.id].is_modded or (lineages[ruleset.id].is_modded and ruleset.map == layout.id)
    )
    return islice(pairs, MAX_TRIALS)


def _named(id: str, content: Content) -> set[str]:
    """The ids that a mission names, with its ruleset's HQ."""
    found = set(ids_in("mission", content.bodies[id]))
    return found | {ruleset.hq for named in found if (ruleset := content.catalog.find(Ruleset, named))}


def _strangers(mission: Mission, catalog: Catalog) -> Iterator[Fault]:
    """Ids in the patterns of events that name nothing."""
    for key in ("objectives", "triggers"):
        for index, step in enumerate(getattr(mission, key)):
            for field, id in (step.when or {}).items():
                if field in ID_FIELDS and not (isinstance(id, str) and id in catalog.definitions):
                    cause = unknown(
                        "id", str(id), (one.id for one in catalog.all(Prefab) if one.kind != "widget")
                    )
                    yield (key, index, "when", field), f"this never happens: {cause}"


def campaign_problems(campaign: Campaign, catalog: Catalog, file: str) -> Iterator[Problem]:
    ids = [stop.mission for stop in campaign.missions]
    for index, id in enumerate(ids):
        if id in ids[:index]:
            yield Problem(file, f"missions[{index}].mission", f'"{id}" comes twice')
        elif catalog.get(Mission, id).players.count(HUMAN) != 1:
            yield Problem(
                file, f"missions[{index}].mission", f'"{id}" needs exactly one human among its players'
            )
        if campaign.missions[index].replaces and not campaign.replaces:
            yield Problem(file, f"missions[{index}].replaces", 'the campaign needs a "replaces" too')
    if campaign.replaces == campaign.id:
        yield Problem(file, "replaces", "a campaign cannot replace itself")
    levels = [one.id for one in campaign.difficulties]
    for index, id in enumerate(levels):
        if id in levels[:index]:
            yield Problem(file, f"difficulties[{index}].id", f'"{id}" comes twice')


def problems_of(mission: Mission, catalog: Catalog, file: str) -> Iterator[Problem]:
    try:
        opening = bare_opening(mission, catalog, file)
    except BadInput as error:
        yield from error.problems
    else:
        catalog = catalog.under(opening.ruleset.id)
        faults = list(_misfits(mission, opening, catalog)) or _foregone(mission, opening, catalog)
        yield from (Problem(file, place, cause) for place, cause in faults)
    if not (mission.goals or mission.objectives or mission.script):
        yield Problem(file, "goals", 'nothing wins this mission; give it "goals" or "objectives"')
    known = [HUMAN, PASSIVE, *BASELINE_NAMES, *(mind.id for mind in catalog.all(Mind))]
    for seat, player in enumerate(mission.players):
        if player not in known and player.removeprefix(GAME) not in IN_CODE:
            yield Problem(file, f"players[{seat}]", f'unknown player "{player}"{did_you_mean(player, known)}')
    for index, objective in enumerate(mission.objectives):
        yield from _pattern(objective.when, file, f"objectives[{index}].when")
    for index, trigger in enumerate(mission.triggers):
        if trigger.when is not None:
            yield from _pattern(trigger.when, file, f"triggers[{index}].when")
        try:
            if trigger.expect is not None:
                as_command(trigger.expect, file, f"triggers[{index}].expect")
        except BadInput as error:
            yield from error.problems


def _pattern(pattern: Pattern, file: str, place: str) -> Iterator[Problem]:
    known = {
        name: [one.name for one in fields(cast(Any, kind))] for name, kind in REGISTRY.kinds(Event).items()
    }
    name = str(pattern.get("event", ""))
    if name not in known:
        hint = did_you_mean(name, known) or f"; expected one of {', '.join(known)}"
        yield Problem(file, f"{place}.event", f'unknown event "{name}"{hint}')
        return
    for key in pattern.keys() - set(known[name]):
        yield Problem(file, f"{place}.{key}", f'"{name}" has no such field{did_you_mean(key, known[name])}')


def _misfits(mission: Mission, opening: View, catalog: Catalog) -> Faults:
    """What does not fit the scenario's board, players or rules."""
    seats, limit = len(opening.players), opening.ruleset.round_limit
    if len(mission.players) > seats:
        yield "players", f"the map has {seats} sides, but there are {len(mission.players)} players"
    if len(mission.income) not in (0, seats):
        yield "income", f"expected {seats} numbers, one for each player, but there are {len(mission.income)}"
    for index, id in enumerate(opening.ruleset.roster or ()):
        if catalog.get(Prefab, id).get(Recruit) is None:
            yield f"rules.roster[{index}]", f'"{id}" has no Recruit, so it has no price'
    for key in ("goals", "duties", "medals"):
        for index, goal in enumerate(getattr(mission, key)):
            yield from goal_faults(goal, f"{key}[{index}]", opening)
    for index, entry in enumerate(mission.script):
        if isinstance(entry, str):
            faults = script_faults(catalog.get(Prefab, entry)[Ability], entry, opening)
            yield from ((f"script[{index}]", f"in {place}: {cause}") for place, cause in faults)
        else:
            yield from script_faults(entry, f"script[{index}]", opening)
    if (count := len((opening.ruleset.abilities or Abilities()).list)) > MOST_ABILITIES:
        yield "script", f"with the ruleset's own, these are {count} abilities; the limit is {MOST_ABILITIES}"
    for index, wave in enumerate(mission.waves):
        if wave.player >= seats:
            yield f"waves[{index}].player", f"the players are 0 to {seats - 1}"
        if (wave.round, wave.player) <= (opening.turn.round, opening.turn.player):
            yield f"waves[{index}].round", "that turn has already begun; put these units into the scenario"
        if limit and wave.round > limit:
            yield f"waves[{index}].round", f"the mission ends after round {limit}"
        for number, unit in enumerate(wave.units):
            if not on_field(opening, unit.at):
                yield f"waves[{index}].units[{number}].at", f"{list(unit.at)} is not on the field"
    named = {
        goal.prefab for goal in (*mission.goals, *mission.duties) if goal.player in (None, hero(mission))
    }
    for index, tile in enumerate(mission.veterans):
        there = opening.occupants.get(tile)
        if tile in mission.veterans[:index]:
            yield f"veterans[{index}]", f"{list(tile)} comes twice"
        elif tile not in grid(opening).ground:
            yield f"veterans[{index}]", f"no unit can be at {list(tile)}"
        elif there and (there.owner != hero(mission) or Headquarters in there or there.prefab in named):
            yield f"veterans[{index}]", f"a veteran cannot relieve the {there.prefab} at {list(tile)}"


def _foregone(mission: Mission, opening: View, catalog: Catalog) -> Faults:
    if operation := operation_of(briefed(opening, mission, catalog)):
        for index, duty in enumerate(operation.duties):
            if not holds(operation, duty):
                yield f"duties[{index}]", "this is not true at the start, so the mission is lost at once"
        if operation.goals and operation.decisive and holds(operation, *operation.goals):
            yield "goals", "these are true at the start, so the mission is won at once"
