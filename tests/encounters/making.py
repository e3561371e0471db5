"""Battles for the tests of encounters."""

from dataclasses import replace

from components.encounters import BattleTerms, Encounter
from trench_ecs.encounters import mission_for
from trench_ecs.encounters.making import is_turned
from trench_ecs.match import start_mission
from trench_ecs.missions.veterans import enlist
from trench_ecs.mods.loading import load_catalog

CATALOG = load_catalog()
ENCOUNTERS = CATALOG.all(Encounter)


def company(*prefabs):
    soldiers = []
    for seed, prefab in enumerate(prefabs or ("rifleman", "rifleman", "machine_gunner", "scout", "bomber")):
        soldiers.append(enlist(prefab, seed, soldiers, CATALOG))
    return soldiers


def mission(id, seed=0, strength=300, commander="commander_ashby", catalog=CATALOG, **terms):
    terms = BattleTerms(strength, commander=commander, **terms)
    return mission_for(catalog.get(Encounter, id), catalog, seed, terms)


def staged(id, units, strength=0, **scenario):
    """The encounter upright, with only these units: each a prefab, a player, a tile and perhaps its HP."""
    seed = next(seed for seed in range(99) if not is_turned(CATALOG.get(Encounter, id), seed))
    made = mission(id, seed, strength)
    placed = [dict(zip(("prefab", "player", "at", "hp"), unit, strict=False)) for unit in units]
    waves = tuple(wave for wave in made.waves if wave.round > scenario.get("round", 1))
    made = replace(made, scenario=made.scenario | {"units": placed} | scenario, veterans=(), waves=waves)
    return start_mission(made, CATALOG)
