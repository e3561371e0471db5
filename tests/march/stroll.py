"""A tiny march in a mod, whose battles are won by ending one turn, and the clicks that go through it."""

from tests.content.making import write
from trench_ecs.march.stored import stored_marches
from trench_ecs.mods.library import mods_folder

PICKET = {
    "kind": "encounter",
    "id": "picket",
    "name": "Picket",
    "description": "Stand there.",
    "aim": "hold",
    "rounds": 3,
    "marches": ["stroll"],
    "rows": ["b........r", "b........r", "..........", ".........."],
    "start": [2, 2],
    "goals": [{"text": "Last a round", "count": "rounds", "at_least": 1}],
    "squads": [{"at": [9, 3], "share": 100, "most": 1, "units": {"rifleman": 1}}],
    "forces": ["force_line"],
    "looks": [{"landscape": "river_meadows"}],
}
LAST_PICKET = {
    "kind": "encounter",
    "id": "last_picket",
    "extends": "picket",
    "name": "Last picket",
    "final": True,
}
PEDLAR = {
    "kind": "march_event",
    "id": "pedlar",
    "name": "The Pedlar",
    "description": "He has a cart.",
    "marches": ["stroll"],
    "options": [
        {"text": "Buy the cart", "effects": [{"effect": "gold", "amount": -9000}]},
        {
            "text": "Push the cart",
            "effects": [{"effect": "wound", "percent": 40}],
            "outcomes": [
                {"text": "{soldier} pushes.", "weight": 3, "effects": [{"effect": "gold", "amount": 7}]},
                {"text": "{soldier} pushes.", "effects": [{"effect": "gold", "amount": 7}]},
            ],
        },
        {"text": "Walk on"},
    ],
}
STROLL = {
    "kind": "march",
    "id": "stroll",
    "name": "Stroll",
    "ruleset": "breakthrough",
    "companies": {
        "commander_ashby": {"gold": 300, "soldiers": ["rifleman", "medic"]},
        "commander_hollin": {"gold": 300, "soldiers": ["rifleman", {"unit": "scout", "level": 2}]},
    },
    "stages": [
        {"places": ["battle", "battle"], "strength": 60, "gold": 50},
        {"places": ["event"]},
        {"places": ["depot"]},
        {"places": ["final"], "strength": 60},
    ],
    "company": {"least": 1},
    "battle": {"rewards": [{"kit": 1}]},
    "depot": {"recruit": 1, "kit": 1},
    "kit": ["kit_rum", "kit_sandbags"],
    "recruits": ["sapper"],
    "events": ["pedlar"],
    "encounters": ["picket", "last_picket"],
    "ranks": [{"name": "Gentle"}, {"name": "Brisk", "effects": [{"effect": "ahead", "prices": 50}]}],
}


def install_stroll():
    write(mods_folder(), {"stroll.json": [PICKET, LAST_PICKET, PEDLAR, STROLL]})
    return mods_folder() / "stroll.json"


def stored():
    return stored_marches().read()


def to_the_start(user):
    user.click("long_march")
    user.choose("march", "Stroll")


def set_out(user):
    to_the_start(user)
    user.fill("seed", "Sunday")
    user.click("Begin the march")


def go_on(user):
    """To the first place that is open."""
    run = user.screen.run
    user.click("stop", (run.stage + 1, run.ways[0]))
    user.click("March there")


def offered(user, kind):
    """The choices of this kind that have a control."""
    return [one.control.action.value for one in user.controls() if isinstance(one.control.action.value, kind)]


def win(user):
    user.press("e", "enter")
    user.until(lambda: user.top == "MissionReport")


def retreat(user):
    user.press("escape")
    user.click("Retreat")
    user.click("yes")
    user.until(lambda: user.top == "MissionReport")
