from collections import Counter

from systems.queries.chance import by_weight


def test_each_key_gets_exactly_its_share_of_the_rolls():
    assert Counter(by_weight({"b": 3, "never": 0, "a": 1}, roll) for roll in range(8)) == {"a": 2, "b": 6}


def test_the_order_of_the_weights_does_not_matter():
    assert all(by_weight({"a": 1, "b": 3}, roll) == by_weight({"b": 3, "a": 1}, roll) for roll in range(4))
