"""No result of an ability depends on who stands further left."""

import os
from random import Random

import orjson
import pytest

from components import Attack, EndTurn
from tests.abilities import inventing
from trench_ecs import Match

# What names a place or a direction on the map, and a walk, whose path may go either way round.
ONE_SIDED = {"area", "inside", "east", "west", "reinforce", "move"}


def two_sided(data):
    """The data without its parts that are one-sided by design."""
    if isinstance(data, dict):
        return {key: two_sided(item) for key, item in data.items() if key not in ("area", "Size")}
    if not isinstance(data, list):
        return data
    kept = (
        one
        for one in data
        if not isinstance(one, dict)
        or ONE_SIDED.isdisjoint({*one, one.get("direction"), one.get("effect")} - {"area"})
    )
    return [two_sided(one) for one in kept]


def mirrored(scenario):
    layout = scenario["map"]
    flipped = {"rows": [row[::-1] for row in layout["rows"]], "sides": layout["sides"][::-1]}
    units = [unit | {"at": flip(unit["at"])} for unit in scenario["units"]]
    return scenario | {"map": layout | flipped, "units": units}


def flip(tile):
    return 13 - tile[0], tile[1]


def position(match, place):
    state = match.state()
    things = [*state["units"], *state["clouds"], *state.get("buildings", ())]
    return sorted(
        orjson.dumps(thing | {"at": place(thing["at"])}, option=orjson.OPT_SORT_KEYS) for thing in things
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("ABILITY_SEEDS", "20"))))
def test_a_mirrored_battle_ends_as_its_mirror_image(seed, tmp_path):
    chance, file = Random(seed), tmp_path / "mod.json"
    file.write_bytes(orjson.dumps(two_sided(inventing.mod(chance))))
    scenario = inventing.scenario(chance) | {"fog": False}
    one, other = (Match.from_scenario(data, mods=[file]) for data in (scenario, mirrored(scenario)))
    for _ in range(20):
        if one.snapshot.outcome:
            break
        if one.snapshot.turn.phase in ("buy", "move"):
            command = twin = {"do": "next_phase"}
        elif shots := [command for command in one.legal_commands() if isinstance(command, Attack)]:
            command = chance.choice(shots)
            twin = Attack(flip(command.unit), flip(command.target))
        else:
            command = twin = EndTurn()
        one.apply(command)
        other.apply(twin)
        assert position(one, flip) == position(other, tuple)
