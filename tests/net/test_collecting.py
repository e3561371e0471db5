"""A server collects garbage by closed connections, which is sound only while play makes no cycles."""

import gc
from random import Random
from unittest.mock import Mock, call

import pytest

from trench_ecs import Match
from trench_ecs.net import jobs
from trench_ecs.net.gate import collecting


def test_closed_connections_start_young_collections_and_at_last_a_full_one(monkeypatch):
    monkeypatch.setattr(collecting, "gc", fake := Mock())
    collector = collecting.Collector()
    for _ in range(collecting.FULL_EVERY):
        collector.note_closed_connection()
    fake.collect.assert_not_called()
    collector.is_on = True
    for _ in range(collecting.FULL_EVERY):
        collector.note_closed_connection()
    assert fake.collect.mock_calls == [call(1)] * 63 + [call(2)]


@pytest.mark.parametrize("ruleset", ["frontline", "breakthrough"])
def test_play_leaves_nothing_for_the_collector(ruleset):
    match, chance, commands = Match.new(ruleset, 1, fog=True), Random(1), []
    trail = jobs.trail_of(match)
    for _ in range(15):
        match.apply(command := chance.choice(match.legal_commands()))
        commands.append(command)
    result = jobs.look(trail, None, 0, 1)
    gc.collect(0)
    gc.disable()
    try:
        for command in commands:
            result = jobs.advance(result.trail, result.match, command, True, result.memories)
        assert gc.collect(0) == 0
    finally:
        gc.enable()
