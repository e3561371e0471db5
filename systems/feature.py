"""The registry through which the game learns of its features, and the names that declare one."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from components import (
    Command,
    Event,
    Step,
    TurnEnd,
    TurnStart,
)
from components.abilities import TRIGGERS
from systems.declarations import (
    USUAL,
    Answer,
    EffectRule,
    Feature,
    Hook,
    PlayerCommand,
    Reaction,
    RequirementRule,
    UnitCommand,
    When,
    Witness,
    tag_of,
    word_of,
)
from systems.feature_checks import faults_of

__all__ = [
    "REGISTRY",
    "USUAL",
    "Answer",
    "BadFeature",
    "EffectRule",
    "Feature",
    "Hook",
    "PlayerCommand",
    "Reaction",
    "Registry",
    "RequirementRule",
    "UnitCommand",
    "When",
    "Witness",
    "tag_of",
    "word_of",
]

T = TypeVar("T")
_OWN_TRIGGERS = tuple(TRIGGERS)


class BadFeature(Exception):
    """A feature's declaration is incomplete, or clashes with that of another."""


class Registry:
    """The features that are in the game, and what they have declared."""

    def __init__(self) -> None:
        self.features: dict[str, Feature] = {}
        self.plugins: list[str] = []
        """The names of those that came from other packages."""
        self.owners: dict[type, str] = {}
        self.commands: dict[type[Command], PlayerCommand[Any] | UnitCommand[Any]] = {}
        """In the order of `legal_commands`."""
        self.events: dict[type[Event], Witness | None] = {}
        self.reactions: dict[type, list[tuple[Reaction[Any], Feature]]] = {}
        self.effects: dict[type, EffectRule[Any]] = {}
        self.requirements: dict[type, RequirementRule[Any]] = {}
        self.triggers = dict.fromkeys(_OWN_TRIGGERS, "abilities")
        """For each word for `when`, the feature that brought it."""

    def add(self, feature: Feature) -> None:
        """Raises `BadFeature`, and then adds nothing."""
        if faults := faults_of(feature, self):
            raise BadFeature(f'the feature "{feature.name}" cannot be added: {"; ".join(faults)}')
        turns = *_in_turn(TurnStart, feature.turn_start), *_in_turn(TurnEnd, feature.turn_end)
        self.features[feature.name] = feature
        self.owners |= dict.fromkeys(feature.owned, feature.name)
        commands = sorted([*self.commands.values(), *feature.commands], key=attrgetter("order"))
        self.commands = {command.kind: command for command in commands}
        self.events |= {kind: feature.witnesses.get(kind) for kind in feature.declared(Event)}
        for reaction in (*feature.reactions, *turns):
            insort(
                self.reactions.setdefault(reaction.step, []), (reaction, feature), key=lambda r: r[0].order
            )
        self.effects |= {rule.kind: rule for rule in feature.effects}
        self.requirements |= {rule.kind: rule for rule in feature.requirements}
        self.triggers |= {trigger.name: feature.name for trigger in feature.triggers}
        TRIGGERS.update((trigger.name, trigger) for trigger in feature.triggers)
        for hook, function, order in feature.answers:
            hook.add(order)(function)

    def kinds(self, base: type[T]) -> dict[str, type[T]]:
        """Every `Command` or every `Event`, by its name in JSON."""
        known: Iterable[Any] = self.commands if base is Command else self.events
        return {tag_of(kind): kind for kind in known}


def _in_turn(signal: type[Any], steps: Mapping[int, Callable[[int], Step]]) -> Iterator[Reaction[Any]]:
    def respond(make: Callable[[int], Step], step: TurnStart | TurnEnd) -> list[Step]:
        return [make(step.player)]

    return (Reaction("after", signal, partial(respond, make), order) for order, make in steps.items())


REGISTRY = Registry()
