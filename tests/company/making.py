"""Small battles with named soldiers in them."""

from pathlib import Path

from components import Goal, Mission
from trench_ecs.content.shipped import shipped
from trench_ecs.match import start_mission

TESTS = Path(__file__).parents[1]
MOD = TESTS / "content" / "samples" / "format_5"
CATALOG = shipped().catalog
PLACES = (5, 4), (5, 6), (1, 4)
"""Two on the field, and one in the reserve."""


def unit(prefab, player, at, **more):
    return {"prefab": prefab, "player": player, "at": at, **more}


def attack(unit, target):
    return {"do": "attack", "unit": unit, "target": target}


def battle(veterans, *units, catalog=CATALOG, script=(), ruleset="breakthrough", **rules):
    scenario = {"ruleset": ruleset, "map": "open", "units": [unit("scout", 1, (18, 0)), *units]}
    goals = (Goal("Hold out", "rounds", at_least=9),)
    mission = Mission("trial", scenario, rules, goals=goals, veterans=PLACES, script=script)
    return start_mission(mission, catalog, veterans)
