from collections import Counter

import pytest

from components import Arrive, CloseTurn, Command, Consequence, Event, Signal, record
from systems.feature import REGISTRY
from systems.rules.agenda import RuleSystem, resolves, rule_systems, settle
from systems.world import World


@record
class Ping(Consequence):
    name: str


@record
class Pong(Consequence):
    name: str


@record
class Heard(Event):
    name: str


class PingSystem(RuleSystem):
    @resolves(Ping)
    def ping(self, step):
        yield Heard(step.name)
        if step.name == "first":
            yield Pong("second")
            yield Ping("fourth")


class PongSystem(RuleSystem):
    @resolves(Pong)
    def pong(self, step):
        yield Heard(step.name)
        yield Ping("third")


@pytest.mark.parametrize("line", [(PingSystem, PongSystem), (PongSystem, PingSystem)])
def test_consequences_go_in_front_whatever_the_order_of_the_systems(line):
    with World(system() for system in line):
        assert [event.name for event in settle(Ping("first"))] == ["first", "second", "third", "fourth"]


def test_a_step_that_nobody_owns_raises():
    with World([PingSystem()]), pytest.raises(LookupError, match="no system resolves Pong"):
        settle(Ping("first"))


def test_each_kind_of_step_has_exactly_one_owner():
    steps = {
        kind for feature in REGISTRY.features.values() for kind in feature.declared(Command | Consequence)
    }
    needing_one = {kind for kind in steps if not issubclass(kind, Signal)} | {Arrive, CloseTurn}
    assert Counter(kind for system in rule_systems() for kind in system.rules) == dict.fromkeys(
        needing_one, 1
    )
    assert len(needing_one) > 50
