"""Frontline for tests. The map is `open` unless another is given."""

import pytest

from components import Health
from trench_ecs import IllegalCommand, Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.testing import Sandbox

MARKS = {",": "clay", "=": "stone", "o": "crater", "#": "ruins", "x": "wire", "~": "water"}


def catalog():
    return load_catalog()


def front(*units, prefabs=(), **scenario):
    """A sandbox. Each unit is what `unit` returns."""
    return Sandbox((), prefabs, **_scenario(units, scenario))


def battle(*units, **scenario):
    return Match.from_catalog(catalog(), _scenario(units, scenario))


def unit(prefab, player, at, **condition):
    return {"prefab": prefab, "player": player, "at": list(at), **condition}


def field(terrain):
    """The standard board as a map object, in mud but for these marks by tile."""
    rows = ["bb" + "".join(terrain.get((x, y), ".") for x in range(2, 20)) + "rr" for y in range(12)]
    legend = {mark: {"terrain": {id: 1}} for mark, id in {".": "mud", **MARKS}.items()}
    legend |= {mark: {"terrain": {"camp": 1}, "zone": zone} for zone, mark in enumerate("br")}
    sides = [{"hq": [x, 5], "home_column": x, "spawn": [[x, 4], [x, 7]]} for x in (0, 20)]
    return {"rows": rows, "legend": legend, "sides": sides}


def hp(world, tile):
    return world.view.occupants[tile][Health].current


def refusal(world, command):
    with pytest.raises(IllegalCommand) as caught:
        world.play(command)
    return str(caught.value)


def _scenario(units, keys):
    return {"ruleset": "frontline", "map": "open", "units": list(units), **keys}
