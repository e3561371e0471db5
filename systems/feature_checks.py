"""Why a feature cannot be added: what is missing or misspelt in it, or clashes with another."""

from collections.abc import Iterator
from inspect import isclass
from typing import Any, Protocol, get_args

from components import (
    Command,
    Component,
    Consequence,
    Effect,
    Event,
    Local,
    Private,
    Public,
    Requirement,
    Signal,
    Trigger,
)
from components.base import RECORDS, members_of
from systems.declarations import Answer, EffectRule, Feature, RequirementRule, When, tag_of, word_of

_NAMED_BY: dict[type, str] = {
    Effect: 'a field such as `effect: Literal["heal"]`',
    Requirement: "a first field with no default",
}


class Known(Protocol):
    """What the features that are already in the game have declared."""

    features: dict[str, Feature]
    owners: dict[type, str]
    effects: dict[type, EffectRule[Any]]
    requirements: dict[type, RequirementRule[Any]]
    triggers: dict[str, str]

    def kinds(self, base: type[Any]) -> dict[str, type[Any]]: ...


def faults_of(feature: Feature, known: Known) -> list[str]:
    return list(_misspelt(feature)) or [*_clashes(known, feature), *_vocabulary_faults(known, feature)]


def _clashes(known: Known, feature: Feature) -> Iterator[str]:
    owned, checked = feature.owned, [one.kind for one in feature.commands if callable(one.check)]
    if feature.name in known.features:
        yield "another feature has that name"
    for kind in owned:
        if kind in known.owners:
            yield f'{kind.__name__} is already resolved by "{known.owners[kind]}"'
    for kind in dict.fromkeys([*feature.declared(Command), *feature.declared(Consequence), *owned]):
        if issubclass(kind, Command) and kind not in checked:
            yield f"the command {kind.__name__} has no check; add it to `commands`"
        if kind not in owned and not issubclass(kind, Signal):
            yield f"no method of its system resolves {kind.__name__}"
    for kind in feature.declared(Event):
        place = "at" if issubclass(kind, Local) else "player" if issubclass(kind, Private) else ""
        if not (issubclass(kind, Public) or kind in feature.witnesses or place in kind.__dataclass_fields__):
            yield (
                f"the event {kind.__name__} has no rule for fog; make it Public, Private with a `player` "
                "or Local with an `at`, or add it to `witnesses`"
            )
    for base, kinds in ((Command, checked), (Event, feature.declared(Event))):
        for kind in kinds:
            if not tag_of(kind) or tag_of(kind) in known.kinds(base):
                yield f"{kind.__name__} needs a name of its own in JSON: the default of `do` or `event`"


def _vocabulary_faults(known: Known, feature: Feature) -> Iterator[str]:
    names = [*known.triggers]
    for name in (trigger.name for trigger in feature.triggers):
        if name in names:
            yield f'there is already a trigger "{name}"'
        names.append(name)
    for base, what, taken, rules in (
        (Effect, "effect", known.effects, feature.effects),
        (Requirement, "condition", known.requirements, feature.requirements),
    ):
        ruled: list[type] = [rule.kind for rule in rules]
        names = [*map(word_of, taken)]
        for kind in ruled:
            if not (name := word_of(kind)):
                yield f"{kind.__name__} needs a name in JSON: {_NAMED_BY[base]}"
            elif name in names:
                yield f'the {what} "{name}" is taken'
            names.append(name)
        for kind in feature.declared(base):
            if kind in members_of(base) and kind not in ruled:
                yield f"the {what} {kind.__name__} has no rule; add it to `{base.__name__.lower()}s`"


def _misspelt(feature: Feature) -> Iterator[str]:
    """Parts of a declaration that are not even of the right sort."""
    if feature.system and not isclass(feature.system):
        yield "`system` is the class, and not an instance of it"
    for kind in (kind for base in (Component, Command, Event) for kind in feature.declared(base)):
        if kind not in RECORDS:
            yield f"{kind.__name__} needs `@record`"
    if not all(
        isinstance(trigger, Trigger) and isinstance(trigger.name, str) for trigger in feature.triggers
    ):
        yield 'each of `triggers` is a `Trigger`, as `Trigger("bandaged")` is'
    for base, made, rules in (
        (Effect, EffectRule, feature.effects),
        (Requirement, RequirementRule, feature.requirements),
    ):
        if not all(
            isinstance(rule, made) and rule.kind in RECORDS and issubclass(rule.kind, base) for rule in rules
        ):
            name = base.__name__
            yield f"`{name.lower()}s` takes `{made.__name__}`s, each for a `@record` that extends `{name}`"
    if not all(isinstance(answer, Answer) for answer in feature.answers):
        yield "each of `answers` is made by a hook, as `BONUSES.by(function)` is"
    for reaction in feature.reactions:
        if reaction.when not in get_args(When):
            yield f"a reaction comes before, instead or after, and not {reaction.when!r}"
        if not issubclass(reaction.step, Command | Consequence):
            yield f"a reaction is to a command or a step, and {reaction.step.__name__} is neither"
