"""A tiny campaign in a mod, and the shipped campaign's recordings."""

import orjson

from components import Campaign, Mission
from tests.content.making import write
from tests.driver import unit
from tools.record_missions import RECORDINGS
from trench_ecs.missions.veterans import Veteran
from trench_ecs.mods.library import mods_folder
from trench_ecs.mods.loading import load_catalog

CAMPAIGN = load_catalog().get(Campaign, "last_telegram")
MISSIONS = [load_catalog().get(Mission, stop.mission) for stop in CAMPAIGN.missions]
REMAKE = load_catalog().get(Campaign, "telegram")
REMADE = [load_catalog().get(Mission, stop.mission) for stop in REMAKE.missions]

DUEL = {
    "kind": "mission",
    "id": "duel",
    "name": "Duel",
    "rules": {"round_limit": 2, "shop": None, "phases": ["attack"]},
    "scenario": {
        "ruleset": "classic",
        "units": [unit("gunner", 0, [5, 4]), unit("gunner", 1, [8, 4], hp=10), unit("grenadier", 1, [7, 6])],
    },
    "goals": [{"text": "Beat the Gunner", "count": "units", "player": 1, "prefab": "gunner", "at_most": 0}],
    "medals": [
        {"text": "At once", "count": "rounds", "at_most": 1},
        {"text": "In due course", "count": "rounds", "at_least": 2},
    ],
    "briefing": [{"by": "commander_ashby", "say": "Off you go."}],
    "debriefing": [{"by": "commander_gaudry", "say": "Well shot."}],
}
REMATCH = {"kind": "mission", "id": "duel_again", "extends": "duel", "veterans": [[5, 4]]}
FEUD = {
    "kind": "campaign",
    "id": "feud",
    "name": "Feud",
    "missions": [{"mission": "duel", "at": [0, 0]}, {"mission": "duel_again", "at": [100, 100]}],
}


def install_feud():
    write(mods_folder(), {"feud.json": [DUEL, REMATCH, FEUD]})
    return mods_folder() / "feud.json"


def recording(mission):
    data = orjson.loads((RECORDINGS / f"{mission.id}.json").read_bytes())
    return [Veteran(**one | {"perks": (), "kit": ()}) for one in data["veterans"]], data["commands"]


def kinds(veterans):
    return [(one.prefab, one.level, one.stars) for one in veterans]
