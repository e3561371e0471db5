"""From an encounter, a seed and a run's terms to a mission."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from components import Ability, Catalog, Goal, Mind, Mission, Placement, Prefab
from components.abilities import TriggerName
from components.encounters import Allowance, BattleTerms, Encounter, EncounterRules, Force
from components.goals import Newcomer, Wave
from components.missions import Speech
from components.requirements import UnitCount
from components.scripts import Conclude
from systems.queries.chance import noise
from trench_ecs.content.definitions import written
from trench_ecs.encounters.ground import Places, layout_of, upside_down
from trench_ecs.encounters.mustering import muster
from trench_ecs.encounters.outline import outline_of
from trench_ecs.missions.opening import HUMAN

HERO, ENEMY = 0, 1
COMPANY_TILES = 8


def mission_for(encounter: Encounter, catalog: Catalog, seed: int, terms: BattleTerms) -> Mission:
    """The battle that this seed makes. The company takes its `veterans` tiles."""
    rules = catalog.get(EncounterRules, encounter.rules)
    catalog = catalog.under(rules.ruleset)
    if is_turned(encounter, seed):
        encounter = upside_down(encounter, catalog)
    force, look, elite = outline_of(encounter, catalog, seed)
    layout = layout_of(encounter, catalog, look)
    places = Places(encounter, layout, catalog, seed)
    company = places.around(encounter.start, COMPANY_TILES)
    opponent = _leader(force, terms.commander)
    commanders = terms.commander, opponent
    ours, theirs = (rules.allowances.get(id or "", Allowance()) for id in commanders)

    stars = 1 + sum(terms.strength >= step for step in rules.ward_stars)
    units = [
        replace(one, stars=max(one.stars, stars)) if one.player == HERO else one for one in encounter.units
    ]
    waves, front = [], encounter.squads[0].at
    if elite and terms.hard:
        leader = Placement(
            elite.prefab, ENEMY, front, level=elite.level, name=elite.name, carries=elite.carries
        )
        units += [replace(leader, at=at) for at in places.around(front, 1)]
    armies = muster(encounter.squads, force, terms.strength, rules, catalog, seed)
    for squad, army in zip(encounter.squads, armies, strict=True):
        placed = list(zip(army, places.around(squad.at, len(army)), strict=False))
        if squad.round == 1:
            units += [
                Placement(one.prefab, ENEMY, at, level=one.level, stars=one.stars) for one, at in placed
            ]
        elif placed:
            waves.append(Wave(squad.round, ENEMY, tuple(Newcomer(one.prefab, at) for one, at in placed)))
    for player, ids, centre in ((HERO, ours.units, encounter.start), (ENEMY, theirs.units, front)):
        tiles = places.around(centre, len(ids))
        units += [Placement(id, player, at) for id, at in zip(ids, tiles, strict=False)]

    scenario = {
        "ruleset": rules.ruleset,
        "seed": seed,
        "map": {key: value for key, value in written(layout).items() if key != "id"},
        "units": written(tuple(units)),
        "commanders": list(commanders),
        "doctrines": [list(terms.doctrines), []],
    }
    script = (
        *_for(HERO, (*encounter.script, *rules.abilities, *ours.abilities, *terms.abilities), catalog),
        *_for(ENEMY, (*rules.enemy_abilities, *theirs.abilities, *terms.enemy_abilities), catalog),
        *_all_who_are_left(encounter.goals),
    )
    return Mission(
        id=encounter.id,
        name=encounter.name,
        description=encounter.description,
        scenario=scenario | ({"flags": list(encounter.flags)} if encounter.flags else {}),
        rules=rules.rules | {"round_limit": encounter.rounds},
        players=(HUMAN, mind.id if (mind := catalog.find(Mind, terms.player)) else terms.player),
        goals=encounter.goals,
        duties=encounter.duties,
        medals=(encounter.side_goal,) if encounter.side_goal else (),
        waves=tuple(waves),
        veterans=tuple(company),
        briefing=(Speech(opponent, encounter.taunt, ENEMY),) if encounter.taunt else (),
        script=script,
    )


def is_turned(encounter: Encounter, seed: int) -> bool:
    """Whether the board is upside down. A script may name tiles, so its board never is."""
    return not encounter.script and noise(seed, "upside down") % 2 == 1


def _leader(force: Force, hero: str | None) -> str:
    return next((id for id in force.commanders if id != hero), force.commanders[0])


def _for(player: int, abilities: Iterable[Ability | str], catalog: Catalog) -> Iterator[Ability]:
    """The abilities as this side's, unless they name another."""
    for entry in abilities:
        ability = catalog.get(Prefab, entry)[Ability] if isinstance(entry, str) else entry
        yield replace(ability, player=player) if ability.player is None else ability


def _all_who_are_left(goals: tuple[Goal, ...]) -> Iterator[Ability]:
    """A company that is too small for a goal's number wins when all of it is in the area."""
    goal = goals[0]
    if len(goals) == 1 and goal.count == "units" and goal.area and not goal.prefab and not goal.player:
        for count in range(1, min(goal.at_least or 0, COMPANY_TILES)):
            all_in = (
                UnitCount(units="friend", at_most=count),
                UnitCount(units="friend", area=goal.area, at_least=count),
            )
            yield Ability(
                (Conclude(effect="end", result="win"),), TriggerName("anything_happened"), all_in, player=HERO
            )
