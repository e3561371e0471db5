from collections import Counter
from typing import get_args

import pytest

import components
from components import Command, Consequence, Event, Redo, Undo, record
from systems import RULE_SYSTEMS
from systems.rules.agenda import RuleSystem, resolves, settle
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
    exported = [kind for kind in vars(components).values() if isinstance(kind, type)]
    steps = {*get_args(Command), *(kind for kind in exported if issubclass(kind, Consequence))}
    owners = Counter(kind for system in RULE_SYSTEMS for kind in system.rules)
    assert owners == dict.fromkeys(steps - {Consequence, Undo, Redo}, 1)
