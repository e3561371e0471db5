"""A changed view keeps indexes of the one before it. They must be what a fresh view would build."""

from random import Random

import pytest

from components import Health, Position, View
from systems.movement.queries import destinations
from systems.movement.threats import threatened_tiles
from systems.queries.memo import reading
from systems.queries.modifiers import stats
from trench_ecs import Match

INDEXES = ("players", "occupants", "units", "hqs", "trenches", "remains", "flags", "clouds", "zones")
QUERIES = stats, destinations, threatened_tiles


def assert_like_fresh(view):
    fresh = View(view.entities)
    assert [getattr(view, name) for name in INDEXES] == [getattr(fresh, name) for name in INDEXES]
    for unit in view.units[:3]:
        assert [query(view, unit) for query in QUERIES] == [query(fresh, unit) for query in QUERIES]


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


def test_an_answer_lasts_until_a_component_that_it_reads_changes():
    asked = []

    @reading(Position)
    def corners(view):
        asked.append(view)
        return [unit.tile for unit in view.units]

    view = Match.from_scenario(
        {"ruleset": "classic", "units": [{"prefab": "gunner", "player": 0, "at": [5, 4]}]}
    ).snapshot
    [unit] = view.units
    hurt, moved = view.having(unit.having(Health(9, 1))), view.having(unit.having(Position(6, 4)))
    assert [corners(one) for one in (hurt, view, moved, view.without(unit.uid))] == [
        [(5, 4)],
        [(5, 4)],
        [(6, 4)],
        [],
    ]
    assert view not in asked
