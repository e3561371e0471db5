from dataclasses import replace
from itertools import pairwise

import pytest

from components import Count, EndTurn
from tests.breakthrough.field import FAR, HERE, battle, mine, numbers, play, prefab, shipped, theirs
from trench_ecs import Match


@pytest.mark.parametrize(
    ("sky", "id", "lowered"),
    [
        ("rain", "sniper", {"movement"}),
        ("rain", "biplane", {"movement"}),
        ("mist", "howitzer", {"damage"}),
        ("mist", "biplane", {"damage"}),
        ("mist", "sniper", set()),
        ("night", "sniper", {"sight", "range"}),
        ("night", "cavalry", {"sight"}),
    ],
)
def test_weather_lowers_just_these_numbers_on_both_sides(sky, id, lowered):
    clear, bad = (battle(mine(id), theirs(id, FAR), sky=name) for name in ("clear", sky))
    for at in HERE, FAR:
        usual, now = numbers(clear, at)._asdict(), numbers(bad, at)._asdict()
        assert {name for name in usual if now[name] != usual[name]} == lowered
        assert all(now[name] < usual[name] for name in lowered)


def test_every_weather_can_come():
    ahead = prefab("sky_ahead")[Count]
    assert ahead.labels == prefab("sky")[Count].labels
    assert len(ahead.odds) == len(ahead.labels)
    assert all(ahead.odds)


def test_the_weather_is_announced_a_round_ahead_and_lasts_the_round():
    even = replace(prefab("sky_ahead"), components=(replace(prefab("sky_ahead")[Count], odds=(1, 1, 1, 1)),))
    content = replace(shipped(), definitions={**shipped().definitions, even.id: even})
    match, rounds = Match.from_catalog(content, {"ruleset": "breakthrough", "fog": True}), []
    for _ in range(8):
        rounds.append(match.state(0)["counters"])
        assert play(match, EndTurn()).state(1)["counters"] == rounds[-1]
        play(match, EndTurn())
    assert all(now["sky"] == before["sky_ahead"] for before, now in pairwise(rounds))
    assert len({one["sky"] for one in rounds}) > 1
