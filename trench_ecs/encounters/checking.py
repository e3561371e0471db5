"""Whether every battle that a seed can make of an encounter can be started and won."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from components import Catalog, Mobility, Prefab, Recruit, Tile
from components.encounters import BattleTerms, Encounter, EncounterRules, Force
from systems.queries.board import is_inside
from trench_ecs.content.problems import Fault, Keys, Problem, key_path
from trench_ecs.content.resolving import Content
from trench_ecs.content.shipped import shipped
from trench_ecs.encounters.ground import firm_tiles, layout_of
from trench_ecs.encounters.making import COMPANY_TILES, HERO, is_turned, mission_for
from trench_ecs.maps.checking import ground_faults
from trench_ecs.maps.ground import flag_areas, flood, zones
from trench_ecs.missions.checking import problems_of

TRIAL = BattleTerms(strength=2000, hard=True)
"""Enough for full squads with every star and level."""


def unfightable(content: Content) -> Iterator[Problem]:
    """The errors of forces, and of the encounters in which a mod has a hand."""
    catalog, lineages = content.catalog, content.lineages
    found = [
        lineages[force.id].problem(*fault)
        for force in catalog.all(Force)
        for fault in _force_faults(force, catalog)
    ]
    yield from found
    for encounter in () if found else catalog.all(Encounter):
        parts = (lineages[id] for id in (encounter.id, encounter.rules, *encounter.forces))
        if blamed := next((one for one in parts if one.is_modded), None):
            for keys, cause in encounter_faults(encounter, catalog):
                if blamed.id == encounter.id:
                    yield blamed.problem(keys, cause)
                else:
                    yield blamed.problem((), f'"{encounter.id}" cannot start: {key_path(keys)}: {cause}')
                    return


def encounter_faults(encounter: Encounter, catalog: Catalog) -> list[Fault]:
    """Each kind of fault is looked for only if there is none of the kind before."""
    catalog = catalog.under(catalog.get(EncounterRules, encounter.rules).ruleset)
    finders = _board_faults, _place_faults, _trial_faults
    return next(filter(None, (list(finder(encounter, catalog)) for finder in finders)), [])


def _board_faults(encounter: Encounter, catalog: Catalog) -> Iterator[Fault]:
    layout = layout_of(encounter, catalog)
    for player, zone in enumerate(zones(layout)):
        if len(zone) < 2:
            yield ("rows",), f"player {player} needs a zone of two tiles or more, for the HQ"
    for fault in ground_faults(layout, catalog):
        if fault.keys[0] != "sides":
            yield fault.keys if fault.keys[0] == "rows" else ("rows",), fault.cause(catalog)
    if len(encounter.flags) not in (0, flags := len(flag_areas(layout))):
        yield ("flags",), f"the board has {flags} flags, but there are {len(encounter.flags)} owners"
    if encounter.progress[0] > encounter.progress[1]:
        yield ("progress",), "the first number must not be above the second"
    if encounter.squads[0].round != 1:
        yield ("squads", 0, "round"), "the first squad must be there from the start"
    if encounter.bounty and not encounter.side_goal:
        yield ("bounty",), 'nothing earns this; give the encounter a "side_goal"'
    for index, squad in enumerate(encounter.squads):
        yield from _unpriced(squad.units or {}, ("squads", index, "units"), catalog)
        if squad.round > encounter.rounds:
            yield ("squads", index, "round"), f"the battle ends after round {encounter.rounds}"
    for index, goal in enumerate(encounter.goals):
        if goal.count == "rounds" and (goal.at_least or 0) > encounter.rounds:
            yield ("goals", index, "at_least"), f"the battle ends after round {encounter.rounds}"


def _place_faults(encounter: Encounter, catalog: Catalog) -> Iterator[Fault]:
    """All that matters must be within a walk of the company, which may have nothing that flies."""
    layout = layout_of(encounter, catalog)
    fixed = {unit.at for unit in encounter.units if not catalog.get(Prefab, unit.prefab).get(Mobility)}
    reach = flood([encounter.start], firm_tiles(layout, catalog) - fixed).keys()
    needed = COMPANY_TILES + sum(squad.most for squad in encounter.squads) + len(encounter.units) + 1
    flags = flag_areas(layout)
    if encounter.start not in reach:
        yield ("start",), f"no unit can be at {list(encounter.start)}"
        return
    if (room := len(reach) - sum(map(len, flags))) < needed:
        yield ("start",), f"the company can reach {room} free tiles, and the battle needs {needed}"
    places: list[tuple[Keys, Tile]] = [
        *((("squads", index, "at"), squad.at) for index, squad in enumerate(encounter.squads)),
        *(
            (("units", index, "at"), one.at)
            for index, one in enumerate(encounter.units)
            if one.at not in fixed
        ),
        *((("rows", flag[0][1]), flag[0]) for flag in flags if reach.isdisjoint(flag)),
    ]
    yield from ((keys, f"the company cannot walk to {list(at)}") for keys, at in places if at not in reach)
    for index, goal in enumerate(encounter.goals):
        if goal.area and goal.count == "units" and goal.player in (None, HERO):
            room = sum(is_inside(goal.area, tile) for tile in reach)
            if room < (goal.at_least or 0):
                yield ("goals", index, "area"), f"the company can walk to only {room} of these tiles"


def _trial_faults(encounter: Encounter, catalog: Catalog) -> Iterator[Fault]:
    """What is wrong with its mission, against each of its forces."""
    # The tiles in a message must be those of the file.
    seed = next(seed for seed in count() if not is_turned(encounter, seed))
    for force in encounter.forces:
        mission = mission_for(replace(encounter, forces=(force,)), catalog, seed, TRIAL)
        if problems := list(problems_of(mission, catalog, "")):
            yield from (_in_encounter(one, encounter) for one in problems)
            return


def _in_encounter(problem: Problem, encounter: Encounter) -> Fault:
    """A mission's problem at the place in the encounter that it comes from, if there is one."""
    place = problem.place.removeprefix("scenario.").replace("medals[0]", "side_goal")
    keys = tuple(int(key) if key.isdigit() else key for key in re.findall(r"\w+", place))
    own = {key: len(getattr(encounter, key)) for key in ("goals", "duties", "units", "script")}
    match keys:
        case ("side_goal", *_) | ("goals",):
            return keys, problem.message
        case (str(key), int(index), *_) if index < own.get(key, 0):
            return keys, problem.message
    return (), f"in its mission, {problem.place}: {problem.message}"


def _force_faults(force: Force, catalog: Catalog) -> Iterator[Fault]:
    yield from _unpriced(force.units, ("units",), catalog)
    yield from ((("core",), cause) for _, cause in _unpriced(filter(None, [force.core]), (), catalog))


def _unpriced(pool: Iterable[str], keys: Keys, catalog: Catalog) -> Iterator[Fault]:
    for id in pool:
        versions = catalog.get(Prefab, id), shipped().catalog.find(Prefab, id)
        if not any(one and one.get(Recruit) for one in versions):
            yield (*keys, id), f'"{id}" has no Recruit, so it has no price'
