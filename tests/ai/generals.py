"""A mod with commanders, powers and extra skills, and units with awkward abilities."""

from tests.ai.positions import write_mod


def skill(id, target, *effects, **more):
    parts = {"Skill": {"morale": 0, "target": target, "effects": list(effects), **more}}
    return {"kind": "skill", "id": id, "name": id.capitalize(), "components": parts}


def soldier(id, *abilities, skills=(), **components):
    parts = {"Abilities": {"list": list(abilities), "skills": list(skills)}, **components}
    return {"id": id, "extends": "rifleman", "name": id.capitalize(), "components": parts}


def does(effect, **fields):
    return {"effect": effect, **fields}


def when(trigger, *effects, **more):
    return {"when": trigger, "effects": list(effects), **more}


def always(*effects):
    return {"effects": list(effects)}


TOUGH = [{"stat": "damage_taken", "percent": -50}]
SKILLS = [
    skill("strike", "enemy", does("damage", percent=0, amount=70), spends={"zeal": 2}),
    skill("levy", "free", does("spawn", unit="scout"), range=2, gold=10, cooldown=2),
    skill("preach", "enemy", does("convert"), range=3, charges=1),
    skill("betray", "friend", does("destroy", on="friend"), range=3),
    skill("harden", "self", does("bonus", modifiers=TOUGH), free=True),
    skill("stun", "enemy", does("forbid", actions=["move", "attack"], on="enemy"), range=4, free=True),
    skill("board", "friend", does("load"), range=1, free=True),
    skill("alight", "free", does("unload"), range=1, free=True),
    skill("blink", "free", does("teleport"), range=5),
]
AWKWARD = [
    soldier("priest", skills=["preach", "betray", "harden", "stun"]),
    soldier("lorry", skills=["board", "alight", "blink"], Weapon=None),
    soldier("ghost", always(does("hide"))),
    soldier("statue", always(does("forbid", actions=["move", "attack", "skill", "dig"]))),
    soldier("bomb", when("destroyed", does("damage", percent=0, amount=500, on="all"), size=4)),
    soldier(
        "slippery",
        when("attacked", does("push", on="other"), at="other"),
        when("moved", does("transform", unit="scout")),
    ),
    soldier("troll", when("took_damage", does("heal", amount=999, on="self")), Health={"max": 35}),
    soldier(
        "tireless",
        *(when(one, does("refresh", ap=9, again="both")) for one in ("moved", "fired")),
        Morale=None,
    ),
]
CONTENT = [
    *SKILLS,
    *AWKWARD,
    {"kind": "counter", "id": "zeal", "components": {"Count": {"scope": "side", "start": 2, "max": 5}}},
    {"kind": "counter", "id": "rain", "components": {"Count": {"scope": "match", "start": 1}}},
    {"id": "stone", "components": {"Building": {}, "Abilities": {"skills": ["levy"]}}},
    {
        "id": "commander_ashby",
        "abilities": {
            "list": [when("turn_ended", does("counter", counter="zeal", add=1))],
            "skills": ["strike"],
        },
    },
    {
        "id": "commander_embry",
        "roster": ["scout", "priest"],
        "abilities": {"list": [when("turn_ended", does("counter", counter="rain", add=1))]},
    },
    {"id": "led", "extends": "frontline", "name": "Led", "commanders": True},
    {"id": "led_openly", "extends": "led", "name": "Led openly", "phases": ["open"]},
]


def generals(folder):
    return write_mod(folder, *CONTENT)
