"""Every event that only a mod can cause does happen, and a save or a message can carry it."""

import orjson

from components import Deployed, EndTurn, Event, UseExtraSkill
from components.scripts import GoalsChanged
from systems.feature import REGISTRY
from systems.rules.agenda import rule_systems
from tests.abilities.arena import arena, counter, hurt, skill, soldier
from tests.match.test_properties import NEED_ABILITIES
from trench_ecs.engine.encoding import encode
from trench_ecs.saves.decoding import decode

HERE = 5, 5
EFFECTS = [
    {"effect": "load"},
    {"effect": "unload"},
    {"effect": "convert"},
    {"effect": "transform", "unit": "rifleman", "on": "other_friends"},
    {"effect": "teleport", "to": "swap", "on": "other_friends"},
    {"effect": "destroy", "quietly": True, "on": "other_friends"},
    {"effect": "spawn", "unit": "soldier", "most": 1},
    {"effect": "refresh", "ap": 1},
    {"effect": "gold", "amount": 5},
    {"effect": "trench"},
    {"effect": "counter", "counter": "tally", "add": 1},
    {"effect": "say", "text": "Hold!"},
    hurt(1, on="self"),
]


def test_each_event_of_abilities_happens_and_comes_back_equal():
    echo = {"when": "took_damage", "effects": [hurt(1, on="self", pierces=True)]}
    skills = [skill(f"s{n}", "self", effect, size=1) for n, effect in enumerate(EFFECTS)]
    users = [soldier(f"u{n}", echo, skills=[f"s{n}", *["s0"] * (n == 1)]) for n in range(len(EFFECTS))]
    depot = {"id": "ruins", "components": {"Building": {}}}
    events = []
    for n in range(len(EFFECTS)):
        world = arena(counter("tally"), depot, *skills, *users, terrain={HERE: "#"})
        world.spawn(f"u{n}", 0, HERE)
        world.spawn("soldier", 0, (4, 5))
        world.spawn("soldier", 1, (6, 5))
        if n == 1:
            world.run(rule_systems(), UseExtraSkill(HERE, HERE, "s0"))
        events += world.run(rule_systems(), UseExtraSkill(HERE, HERE, f"s{n}")).events + world.play(EndTurn())
    wanted = {Deployed, *(kind for kind in REGISTRY.events if kind.__module__ in NEED_ABILITIES)}
    assert wanted - set(map(type, events)) == {GoalsChanged}, "that one needs a mission"
    assert decode(list[Event], orjson.loads(encode(events))) == events
