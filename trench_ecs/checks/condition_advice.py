"""Warnings about conditions that can never hold."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from components import Measure, Requirement
from components.requirements import AffectedBy, CausedBy, CounterValue, Figure, HasTrait, Requirements
from systems.effects.questions import asks_about_other
from trench_ecs.checks.usage import Usage
from trench_ecs.content.problems import Fault, Keys
from trench_ecs.content.wording import suggestion

Lacks = Mapping[str, str]
"""For each of `other`, `target`, `amount` and `cause` that an occasion does not have, the reason."""
ENDLESS = 10**9


def proviso_faults(
    wanted: Requirements, barred: Requirements, keys: Keys, lacks: Lacks, usage: Usage, then: str
) -> Iterator[Fault]:
    """The faults of an `if` and an `unless`. `then` says what follows if they are never met."""
    for index, condition in enumerate(wanted):
        if why := why_never(condition, lacks, usage) or _clash(condition, wanted[:index], barred):
            yield (*keys, "if", index), f"{then}: {why}"
    for index, condition in enumerate(barred):
        if why := why_never(condition, lacks, usage):
            yield (*keys, "unless", index), f"this never holds: {why}"


def why_missing(condition: Requirement, lacks: Lacks) -> str | None:
    """Why the occasion lacks what the condition asks about."""
    needs = {
        "other": asks_about_other(condition),
        "target": getattr(condition, "of", "") == "target",
        "amount": isinstance(condition, Figure) and condition.number == "amount",
        "cause": isinstance(condition, CausedBy),
    }
    return next((why for what, why in lacks.items() if needs[what]), None)


def why_never(condition: Requirement, lacks: Lacks, usage: Usage) -> str | None:
    if why := why_missing(condition, lacks):
        return why
    match condition:
        case HasTrait(trait=trait) if trait in usage.catalog.definitions and not usage.bearers[trait]:
            return f'no unit has the trait "{trait}"'
        case AffectedBy(affected_by=id) if id not in usage.lingering:
            return f'nothing called "{id}" leaves an effect for some turns{suggestion(id, usage.lingering)}'
        case Measure():
            return _out_of_bounds(condition, usage)
    return None


def _out_of_bounds(measure: Measure, usage: Usage) -> str | None:
    (low, high), what, most = _span(measure), "it", ENDLESS
    if isinstance(measure, CounterValue):
        what, most = f'"{measure.counter}"', usage.highest(measure.counter) or ENDLESS
    elif isinstance(measure, Figure) and measure.number.endswith("percent"):
        what, most = f'"{measure.number}"', 100
    if low > high:
        return f"no number is at least {low} and at most {high}"
    if low > most:
        return f"{what} goes no higher than {most}"
    if min(high, most) // measure.every * measure.every < low:
        return f"no number from {low} to {min(high, most)} is a multiple of {measure.every}"
    return None


def _clash(condition: Requirement, earlier: Requirements, barred: Requirements) -> str | None:
    if condition in barred:
        return '"unless" has the same condition'
    for other in earlier:
        if isinstance(condition, Measure) and isinstance(other, Measure) and _bare(condition) == _bare(other):
            (low, high), (other_low, other_high) = _span(condition), _span(other)
            if (least := max(low, other_low)) > (most := min(high, other_high)):
                return f"all conditions must hold, and no number is at least {least} and at most {most}"
    return None


def _span(measure: Measure) -> tuple[int, int]:
    if measure == _bare(measure):
        return 1, ENDLESS
    return measure.at_least or 0, ENDLESS if measure.at_most is None else measure.at_most


def _bare(measure: Measure) -> Measure:
    return replace(measure, at_least=None, at_most=None, every=1)
