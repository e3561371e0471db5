"""How rule systems share work: each kind of step has one owner, and the queue runs until it is empty."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

import esper

from components import Agenda, Event, Step, View
from systems.rules.truth import look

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
        own = {rule.step_kind: rule for rule in vars(cls).values() if hasattr(rule, "step_kind")}
        cls.rules = cls.rules | own

    def process(self, agenda: Agenda) -> None:
        while agenda.steps and (rule := self.rules.get(type(agenda.steps[0]))):
            steps = []
            for consequence in rule(self, agenda.steps.popleft()) or ():
                if isinstance(consequence, Event):
                    agenda.events.append(consequence)
                    if agenda.moments is not None:
                        agenda.moments.append(look())
                else:
                    steps.append(consequence)
            agenda.steps.extendleft(reversed(steps))


def settle(step: Step, moments: list[View] | None = None) -> list[Event]:
    """Run the current world's rule systems until the step and all that follows from it is resolved."""
    agenda = Agenda(deque([step]), moments=moments)
    while agenda.steps:
        head = agenda.steps[0]
        esper.process(agenda)
        if agenda.steps and agenda.steps[0] is head:
            raise LookupError(f"no system resolves {type(head).__name__}")
    return agenda.events
