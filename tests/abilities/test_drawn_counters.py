from collections import Counter

from components import EndTurn
from tests.frontline import front


def drawing(odds, seed=0):
    rain = {
        "id": "wet",
        "kind": "counter",
        "components": {"Count": {"scope": "match", "max": 2, "odds": odds}},
    }
    asks = {"if": [{"counter": "wet"}], "effects": [{"effect": "forbid", "actions": ["dig"]}]}
    rules = {"id": "frontline", "round_limit": None, "abilities": {"list": [asks]}}
    return front(prefabs=[rain, rules], seed=seed)


def values(world, turns):
    found = []
    for _ in range(turns):
        found.append(world.state()["counters"]["wet"])
        world.play(EndTurn())
    return found


def test_a_counter_with_odds_is_drawn_once_a_round_from_the_second_and_by_its_odds():
    seen = values(drawing([0, 3, 1]), 82)
    assert seen[:2] == [0, 0] and seen[::2] == seen[1::2]
    drawn = Counter(seen[2::2])
    assert set(drawn) == {1, 2} and drawn[1] > drawn[2]


def test_the_draws_follow_the_seed():
    assert (
        values(drawing([1, 1, 1]), 16) == values(drawing([1, 1, 1]), 16) != values(drawing([1, 1, 1], 1), 16)
    )
