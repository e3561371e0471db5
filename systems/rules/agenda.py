"""How rule systems share work: each kind of step has one owner, and the queue runs until it is empty."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

import esper

from components import Agenda, Command, Event, Rules, Signal, Step, View
from systems.feature import REGISTRY, BadFeature, Feature, Reaction
from systems.queries.memo import IdentityKey
from systems.rules.snapshots import snapshot
from systems.world import World

Reactions = Mapping[type, list[tuple[Reaction[Any], Feature]]]
Consequences = Iterable[Step | Event]
Rule = TypeVar("Rule", bound=Callable[[Any, Any], Consequences | None])


def resolves(kind: type[Step]) -> Callable[[Rule], Rule]:
    """Mark a rule system's method as the owner of this kind of step."""

    def mark(rule: Rule) -> Rule:
        rule.step_kind = kind  # type: ignore[attr-defined]
        return rule

    return mark


class RuleSystem(esper.Processor):
    """Takes its own steps from the head of the agenda. A rule yields the events and steps that follow."""

    rules: ClassVar[dict[type, Callable[[Any, Any], Consequences | None]]] = {}

    def __init_subclass__(cls) -> None:
        own = [rule for rule in vars(cls).values() if hasattr(rule, "step_kind")]
        if len({rule.step_kind for rule in own}) < len(own):
            raise BadFeature(f"two methods of {cls.__name__} resolve the same step")
        cls.rules = cls.rules | {rule.step_kind: rule for rule in own}

    def process(self, agenda: Agenda) -> None:
        while agenda.steps and (rule := self.rules.get(type(agenda.steps[0]))):
            steps = []
            for consequence in rule(self, take(agenda)) or ():
                if isinstance(consequence, Event):
                    agenda.events.append(consequence)
                    if agenda.moments is not None:
                        agenda.moments.append(snapshot())
                else:
                    steps.append(consequence)
            agenda.steps.extendleft(reversed(steps))
            _announce(agenda)


def rule_systems() -> list[type[RuleSystem]]:
    """Phase, Movement, Combat and Economy, and then the systems of the other features."""
    return [feature.system for feature in REGISTRY.features.values() if feature.system]


def match_world() -> World:
    """An empty world with every feature's system."""
    return World(system() for system in rule_systems())


def run_owner(agenda: Agenda) -> None:
    """Run the system that owns the step which is due. It is `esper.process` without asking all the others."""
    feature = REGISTRY.features.get(REGISTRY.owners.get(type(agenda.steps[0]), ""))
    if feature and (system := esper.get_processor(feature.system)):
        esper.clear_dead_entities()
        system.process(agenda)
    else:
        esper.process(agenda)


def take(agenda: Agenda) -> Step:
    """Remove the step at the head of the queue."""
    agenda.announced.pop(id(agenda.steps[0]), None)
    return agenda.steps.popleft()


def settle(
    step: Step,
    moments: list[View] | None = None,
    process: Callable[[Agenda], None] = run_owner,
    unresolved: list[Step] | None = None,
) -> list[Event]:
    """Run the current world's rule systems until the step and all that follows from it is resolved.

    A step that no system takes raises, unless there is a list to put it in.
    """
    reactions = _reactions()
    first = _with_reactions(step, reactions.get(Command, ())) if isinstance(step, Command) else [step]
    agenda = Agenda(deque(first), [], moments, reactions=reactions)
    while head := _announce(agenda):
        waiting = len(agenda.steps)
        process(agenda)
        if len(agenda.steps) == waiting and agenda.steps[0] is head:
            if unresolved is None:
                raise LookupError(f"no system resolves {type(head).__name__}")
            unresolved.append(take(agenda))
    return agenda.events


def _announce(agenda: Agenda) -> Step | None:
    """Put the features' reactions around the head of the queue, and return the step that is then due."""
    steps, reactions = agenda.steps, agenda.reactions
    while steps:
        head = steps[0]
        if type(head) in reactions and id(head) not in agenda.announced:
            agenda.announced[id(head)] = head
            steps.extendleft(reversed(_with_reactions(steps.popleft(), reactions[type(head)])))
        elif isinstance(head, Signal) and type(head) not in REGISTRY.owners:
            take(agenda)
        else:
            return head
    return None


def _with_reactions(step: Step, reactions: Iterable[Reaction[Any]]) -> list[Step]:
    found: dict[str, list[Step]] = {"before": [], "instead": [], "after": []}
    for reaction in reactions:
        if steps := reaction.respond(step):
            found[reaction.when] += steps
    return found["before"] + (found["instead"] or [step]) + found["after"]


def _reactions() -> Mapping[type, Any]:
    """By kind of step. A test's world of its own may have no rules, and then has none."""
    known = REGISTRY.reactions
    for _, rules in esper.get_component(Rules):
        return _reactions_under(IdentityKey(rules), IdentityKey(known), sum(map(len, known.values())))
    return {}


@lru_cache(maxsize=256)
def _reactions_under(
    rules: IdentityKey[Rules], known: IdentityKey[Reactions], count: int
) -> Mapping[type, Any]:
    """The reactions of those features for which these rules have a use. `count` tells when there are more."""
    found = {
        kind: [reaction for reaction, feature in reactions if feature.is_used(rules.value)]
        for kind, reactions in known.value.items()
    }
    return {kind: reactions for kind, reactions in found.items() if reactions}
