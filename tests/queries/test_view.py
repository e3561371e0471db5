"""A changed view keeps indexes of the one before it. They must be what a fresh view would build."""

from random import Random

import pytest

from components import Position, View
from trench_ecs import Match

INDEXES = ("players", "occupants", "units", "hqs", "trenches", "remains", "flags", "clouds", "zones")


def assert_like_fresh(view):
    fresh = View(view.entities)
    assert [getattr(view, name) for name in INDEXES] == [getattr(fresh, name) for name in INDEXES]


@pytest.mark.parametrize("fog", [False, True])
def test_indexes_are_right_after_every_command(fog):
    match, chance = Match.new(seed=3, fog=fog), Random(3)
    for _ in range(250):
        match.apply(chance.choice(match.legal_commands()))
        assert_like_fresh(match.snapshot)


def test_a_swap_in_two_steps_loses_nobody():
    units = [{"prefab": "gunner", "player": 0, "at": [5, y]} for y in (4, 5)]
    view = Match.from_scenario({"ruleset": "classic", "units": units}).snapshot
    upper, lower = view.units
    for moved in (upper.having(Position(5, 5)), lower.having(Position(5, 4))):
        view = view.having(moved)
        assert_like_fresh(view)
    assert [unit.uid for unit in view.units] == [lower.uid, upper.uid]


def test_an_index_that_nothing_touched_is_not_built_again():
    match = Match.new("classic")
    hqs = match.snapshot.hqs
    match.apply({"do": "buy", "offer": 0})
    assert match.snapshot.hqs is hqs
