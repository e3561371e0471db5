"""Worlds for testing abilities: Frontline on a field of mud, and a plain soldier to give them to."""

from components import EndTurn
from tests.frontline import field
from trench_ecs.folders import DATA
from trench_ecs.testing import Sandbox

COOKBOOK = DATA / "examples" / "cookbook"


def arena(*prefabs, mods=(), terrain=None, **scenario):
    """`soldier` has 100 HP, 30 damage, range 4 and movement 3, and no trait or skill."""
    keys = {"ruleset": "frontline", "map": field(terrain or {}), "units": [], "phase": "attack", **scenario}
    return Sandbox(mods, [SOLDIER, *prefabs], **keys)


def recipe(name, **scenario):
    return arena(mods=[COOKBOOK / name], **scenario)


SOLDIER = {"id": "soldier", "extends": "rifleman", "components": {"Traits": None, "Morale": None}}


def soldier(id, *abilities, skills=(), **components):
    parts = {"Abilities": {"list": abilities, "skills": skills}, **components}
    return {"id": id, "extends": "soldier", "components": parts}


def skill(id, target, *effects, **keys):
    parts = {"Skill": {"morale": 0, "target": target, "effects": effects, **keys}}
    return {"id": id, "kind": "skill", "components": parts}


def counter(id, **keys):
    return {"id": id, "kind": "counter", "components": {"Count": keys}}


def hurt(amount, **keys):
    return {"effect": "damage", "percent": 0, "amount": amount, **keys}


def bonus(stat, add=0, percent=0, **keys):
    return {"effect": "bonus", "modifiers": [{"stat": stat, "add": add, "percent": percent}], **keys}


def next_round(world, phase="attack"):
    """End every player's turn, and return all that happened."""
    events = [event for _ in world.view.players for event in world.play(EndTurn())]
    world.set_turn(phase)
    return events


def unit_state(world, tile):
    return next(unit for unit in world.state()["units"] if tuple(unit["at"]) == tile)
