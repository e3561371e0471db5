"""Digests of what a stock match shows to clients and to learning agents. It runs on release 0.1.0 too.

`python -m tests.released.stock` prints them.
"""

import json
import sys
from hashlib import blake2b
from unittest.mock import patch

from components import Map, Ruleset
from trench_ecs.gym import env
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.content import exported

STEPS = 60


def digest(*parts):
    return blake2b(b"\n".join(parts), digest_size=8).hexdigest()


def room(catalog, ruleset, fog):
    """The upload, and each message that the server then sends, to any seat."""
    rules = catalog.get(Ruleset, ruleset)
    upload = exported(catalog, rules, catalog.get(Map, rules.map))
    # The release draws its seed in `jobs` itself.
    with patch.object(sys.modules.get("trench_ecs.net.setups", jobs), "randbits", lambda bits: 7):
        result = jobs.begin("", jobs.prepare("", ruleset, rules.map, fog, 0), 1)
    positions, updates = list(result.messages.values()), []
    for step in range(STEPS):
        legal = result.match.legal_commands()
        result = jobs.advance(result.trail, result.match, legal[step * 7 % len(legal)])
        updates += result.messages.values()
    return {"upload": digest(upload.encode()), "positions": digest(*positions), "updates": digest(*updates)}


def observations(mods, ruleset, fog):
    game, seen = env(ruleset=ruleset, mods=mods, fog=fog), []
    game.reset(seed=7)
    for step in range(STEPS):
        observed = game.last()[0]
        for array in (observed["observation"], observed["action_mask"]):
            seen += [repr(array.shape).encode(), array.tobytes()]
        legal = observed["action_mask"].nonzero()[0]
        game.step(legal[step * 7 % len(legal)])
    return digest(*seen)


def digests(mods=()):
    return {
        f"{ruleset}{' in fog' * fog}": room(load_catalog(mods), ruleset, fog)
        | {"gym": observations(mods, ruleset, fog)}
        for ruleset, fog in (("classic", False), ("frontline", False), ("frontline", True))
    }


if __name__ == "__main__":
    print(json.dumps(digests(), indent=2))
