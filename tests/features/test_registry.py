"""Whatever a feature leaves out raises when it is added, and reactions come in their stated order."""

from dataclasses import replace
from typing import Literal

import pytest

from components import Attack, Command, Consequence, Damage, Event, Health, Local, NextPhase, Public, record
from systems import CombatSystem
from systems.feature import REGISTRY, BadFeature, Feature, PlayerCommand, Reaction, Registry
from systems.phase.system import PhaseSystem
from systems.queries.fog import as_witnessed
from systems.rules.agenda import RuleSystem, resolves
from tests.frontline import battle, unit
from trench_ecs import IllegalCommand, Match


@record
class Wave(Command):
    do: Literal["wave"] = "wave"


@record
class Waved(Event):
    event: Literal["waved"] = "waved"


@record
class Placeless(Local):
    event: Literal["placeless"] = "placeless"


@record
class Twin(Public):
    event: Literal["moved"] = "moved"


@record
class Note(Consequence):
    text: str


class WaveSystem(RuleSystem):
    @resolves(Wave)
    def wave(self, step):
        yield Waved()


class HarmSystem(RuleSystem):
    @resolves(Damage)
    def harm(self, step):
        pass


def shipped():
    registry = Registry()
    for feature in REGISTRY.features.values():
        registry.add(replace(feature, answers=()))
    return registry


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        (Feature("new", [Wave], WaveSystem), "the command Wave has no check"),
        (Feature("new", [], WaveSystem), "the command Wave has no check"),
        (Feature("new", [Waved]), "the event Waved has no rule for fog"),
        (Feature("new", [Placeless]), "the event Placeless has no rule for fog"),
        (Feature("new", [], HarmSystem), 'Damage is already resolved by "combat"'),
        (Feature("new", [Note]), "no method of its system resolves Note"),
        (Feature("new", [Twin]), "Twin needs a name of its own"),
        (Feature("new", [], HarmSystem()), "the class, and not an instance"),
        (Feature("new", [type("Bare", (Command,), {})]), "Bare needs `@record`"),
        (Feature("new", [], reactions=[Reaction("After", Damage, list)]), "and not 'After'"),
        (Feature("new", [], reactions=[Reaction("after", Waved, list)]), "Waved is neither"),
        (Feature("new", [], answers=[list]), "is made by a hook"),
        (Feature("combat", []), "another feature has that name"),
    ],
)
def test_an_incomplete_feature_raises_and_adds_nothing(feature, cause):
    registry = shipped()
    with pytest.raises(BadFeature, match=cause):
        registry.add(feature)
    assert (registry.features.keys(), registry.owners) == (REGISTRY.features.keys(), REGISTRY.owners)


def test_a_whole_feature_is_added():
    registry, command = shipped(), PlayerCommand(Wave, lambda command, view: None, lambda view: [Wave()])
    registry.add(
        Feature("new", [Wave, Waved], WaveSystem, commands=[command], witnesses={Waved: lambda *_: []})
    )
    assert (registry.kinds(Command)["wave"], registry.kinds(Event)["waved"]) == (Wave, Waved)


def test_two_methods_of_one_system_cannot_own_a_step():
    with pytest.raises(BadFeature, match="the same step"):

        class Twice(RuleSystem):
            one, other = (resolves(Note)(lambda self, step: None) for _ in range(2))


def test_a_match_refuses_a_command_of_no_feature_but_a_sandbox_runs_its_system(world):
    with pytest.raises(IllegalCommand, match="no feature"):
        Match.new("classic").apply(Wave())
    assert world.run(WaveSystem, Wave()).events == [Waved()]


def test_fog_hides_an_event_of_no_feature():
    assert list(as_witnessed(Waved(), battle(unit("scout", 0, (5, 4)), fog=True).snapshot, 0)) == []


@pytest.fixture
def react(monkeypatch):
    registry = shipped()
    monkeypatch.setattr(REGISTRY, "reactions", registry.reactions)
    return lambda *reactions, **more: registry.add(
        Feature(f"new {len(registry.features)}", [], reactions=reactions, **more)
    )


def note(when, kind, text, order=100):
    return Reaction(when, kind, lambda step: [Note(text)], order)


def duel(world):
    world.spawn("gunner", player=0, at=(5, 4))
    target = world.spawn("gunner", player=1, at=(9, 4))
    return target, world.run(CombatSystem, Attack((5, 4), (9, 4))).steps


def test_reactions_go_by_their_order_and_then_by_the_list(world, react):
    react(note("after", Attack, "5"), note("after", Damage, "3"), note("before", Damage, "2"))
    react(note("after", Attack, "6"), note("after", Attack, "4", order=1), note("before", Attack, "1"))
    react(note("after", Attack, "off"), on=lambda ruleset: ruleset.morale)
    assert [step.text for step in duel(world)[1]] == list("123456")


def test_a_reaction_can_replace_a_step(world, react):
    react(note("instead", Damage, "parried"))
    target, steps = duel(world)
    assert (world.get(target, Health).current, steps) == (100, [Note("parried")])


def test_a_reaction_may_give_nothing_as_a_rule_may(world, react):
    react(Reaction("instead", Damage, lambda step: None))
    target, _ = duel(world)
    assert world.get(target, Health).current < 100


def test_a_reaction_to_any_command_comes_once_even_if_that_causes_another(world, react):
    react(note("after", Command, "done"), turn_end={1: lambda player: Note(f"end of {player}")})
    world.set_turn(phase="attack")
    steps = world.run(PhaseSystem, NextPhase()).steps
    assert [step.text for step in steps if isinstance(step, Note)] == ["end of 0", "done"]
