"""Positions and mods for the tests of computer players."""

import json

from trench_ecs import Match
from trench_ecs.ai.referee import play_turn
from trench_ecs.ai.roster import make_bot
from trench_ecs.mods.loading import load_catalog

MINDS = ["easy", "normal", "hard"]
EVERYONE = [*MINDS, "random", "rush", "turtle"]


def unit(prefab, player, x, y, **more):
    return {"prefab": prefab, "player": player, "at": [x, y], **more}


def position(*units, catalog=None, **more):
    scenario = {"ruleset": "classic", "phase": "move", "gold": [0, 0], "units": list(units), **more}
    return Match.from_catalog(catalog or load_catalog(), scenario)


def front(*units, **more):
    """A position of Frontline on the map `open`."""
    return position(*units, **{"ruleset": "frontline", "map": "open", **more})


def variant(id, **components):
    return {"id": id, "extends": "gunner", "name": id, "components": components}


def write_mod(folder, *entries):
    path = folder / "extra.json"
    path.write_text(json.dumps(entries), encoding="utf-8")
    return path


def modded(folder, *entries):
    return load_catalog([write_mod(folder, *entries)])


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def turn(name, match, catalog=None, seed=0):
    """Let this player play the current turn, and return the events."""
    return play_turn(name, make_bot(name, catalog or load_catalog()), match, seed)


def play(names, match, rounds, catalog=None):
    """The winner, or `None` if there is none after this many rounds."""
    while not match.snapshot.outcome and match.snapshot.turn.round <= rounds:
        turn(names[match.snapshot.turn.player], match, catalog)
    return match.state()["winner"]
