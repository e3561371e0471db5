"""What a feature declares, and the registry through which the rest of the game learns of it."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import partial
from inspect import getmembers, isclass
from operator import attrgetter, itemgetter
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, TypeVar, get_args, get_type_hints

from components import (
    Command,
    Component,
    Consequence,
    Effect,
    Entity,
    Event,
    Impact,
    Local,
    Occasion,
    Phase,
    Phrase,
    Private,
    Public,
    Requirement,
    Rules,
    Ruleset,
    Signal,
    Step,
    Tile,
    Trigger,
    TurnEnd,
    TurnStart,
    View,
)
from components.abilities import TRIGGERS
from components.base import RECORDS, json_key, members_of

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S")
C = TypeVar("C", bound=Command)
E = TypeVar("E", bound=Effect)
R = TypeVar("R", bound=Requirement)
When = Literal["before", "instead", "after"]
USUAL = 100
"""The `order` of whatever states none. Lower ones come first, and equal ones go by the list of features."""
_OWN_TRIGGERS = tuple(TRIGGERS)
_NAMED_BY: dict[type, str] = {
    Effect: 'a field such as `effect: Literal["heal"]`',
    Requirement: "a first field with no default",
}


class Hook(Generic[P, T]):
    """A question that any feature may add to. Calling it gives all their answers, in order."""

    def __init__(self) -> None:
        self._answers: list[tuple[int, Callable[P, Iterable[T]]]] = []

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        found: list[T] = []
        for _, answer in self._answers:
            found += answer(*args, **kwargs)
        return found

    def add(self, order: int = USUAL) -> Callable[[Callable[P, Iterable[T]]], None]:
        """Decorate a function of a `display.py` to make it one of the answers."""
        return lambda answer: insort(self._answers, (order, answer), key=itemgetter(0))

    def by(self, answer: Callable[P, Iterable[T]], order: int = USUAL) -> "Answer":
        """An entry for `Feature.answers`."""
        return Answer(self, answer, order)


class Answer(NamedTuple):
    hook: Hook[..., Any]
    function: Callable[..., Iterable[Any]]
    order: int


@dataclass(frozen=True)
class Reaction(Generic[S]):
    """Steps that a feature adds to another's. `respond` sees the world as it is before that step.

    It changes nothing itself. `instead` replaces the step, if it gives any. A reaction to `Command`
    itself is to each command that a player sends.
    """

    when: When
    step: type[S]
    respond: Callable[[S], Iterable[Step] | None]
    order: int = USUAL


@dataclass(frozen=True)
class PlayerCommand(Generic[C]):
    """A command, why it would be refused, and the ways in which a player might send it."""

    kind: type[C]
    check: Callable[[C, View], Phrase | None]
    options: Callable[[View], Iterable[C]]
    """Those that pass the check are listed by `legal_commands`."""
    order: int = USUAL
    """Its place in that list. The commands of units come just before the usual order."""
    phase: Phase | None = None
    """The only phase in which it is listed."""


@dataclass(frozen=True)
class UnitCommand(Generic[C]):
    """The same for what a unit does as its one action of a phase."""

    kind: type[C]
    check: Callable[[C, View], Phrase | None]
    options: Callable[[View, Entity], Iterable[C]]
    order: int = USUAL
    phase: Phase | None = None
    exact: bool = False
    """Whether all its options are legal, so that they need no check."""
    free: bool = False
    """Whether a match with abilities asks for its options in any phase, also after the unit has acted."""


@dataclass(frozen=True)
class EffectRule(Generic[E]):
    """`EffectRule(kind, steps)`: an effect, and the steps that carry out one `Impact` of it."""

    kind: type[E]
    steps: Callable[[E, Impact, Occasion], Iterable[Step]]
    impacts: Callable[[E, Occasion], Iterable[Impact]] | None = None
    """Without it, a `UnitEffect` has one on each unit that it touches, and any other one at the centre."""
    order: int = USUAL
    """Where abilities fire together, lower ones are carried out first. Damage has the usual order."""
    lasts: bool = False
    """Whether an ability with no `when` can have it. `lasting(view, unit, kind)` then finds it."""


@dataclass(frozen=True)
class RequirementRule(Generic[R]):
    """`RequirementRule(kind, answer)`: a condition, and whether it holds or, for a `Measure`, its number."""

    kind: type[R]
    answer: Callable[[R, Occasion], int]


Witness = Callable[[Any, frozenset[Tile]], Iterable[Event]]
"""What an enemy who sees these tiles learns of an event."""


@dataclass(frozen=True)
class Feature:
    """All that one mechanic adds to the game."""

    name: str
    records: ModuleType | Sequence[type]
    """Its components, commands, steps and events, or the module that defines them."""
    system: Any = None
    """The `RuleSystem` that owns its commands and steps."""
    on: Callable[[Ruleset], object] = lambda ruleset: True
    """Whether a ruleset has a use for its reactions and its part in a turn."""
    commands: Sequence[PlayerCommand[Any] | UnitCommand[Any]] = ()
    reactions: Sequence[Reaction[Any]] = ()
    turn_start: Mapping[int, Callable[[int], Step]] = field(default_factory=dict)
    """By order, the steps that begin a player's turn."""
    turn_end: Mapping[int, Callable[[int], Step]] = field(default_factory=dict)
    witnesses: Mapping[type[Event], Witness] = field(default_factory=dict)
    """For each of its events that is not `Public`, `Private` or `Local`, what fog lets through."""
    answers: Sequence[Answer] = ()
    """What it adds to the hooks of `systems.hooks`, such as `BONUSES.by(function)`."""
    display: str = ""
    """The module with its scenes, marks, buttons and card lines. Only a screen imports it."""
    content: Path | None = None
    """A plug-in's folder of texts, pictures and prefabs, laid out as a mod is."""
    needed: Callable[[Rules], object] | None = None
    """Like `on`, for what depends on a match's prefabs."""
    triggers: Sequence[Trigger] = ()
    """Words for an ability's `when`. Its reactions or its system give a `Notice` when one happens."""
    requirements: Sequence[RequirementRule[Any]] = ()
    """Conditions for an `if`."""
    effects: Sequence[EffectRule[Any]] = ()
    """Effects for skills and abilities."""

    def is_used(self, rules: Rules) -> bool:
        return bool(self.on(rules.ruleset) and (self.needed is None or self.needed(rules)))

    def declared(self, base: type) -> list[Any]:
        """Its records that have this base class."""
        kinds: Iterable[Any] = () if isinstance(self.records, ModuleType) else self.records
        if isinstance(module := self.records, ModuleType):
            kinds = (kind for _, kind in getmembers(module, isclass) if kind.__module__ == module.__name__)
        return [kind for kind in kinds if issubclass(kind, base)]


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
        if faults := list(_misspelt(feature)) or [*self._faults(feature), *self._vocabulary_faults(feature)]:
            raise BadFeature(f'the feature "{feature.name}" cannot be added: {"; ".join(faults)}')
        turns = *_in_turn(TurnStart, feature.turn_start), *_in_turn(TurnEnd, feature.turn_end)
        self.features[feature.name] = feature
        self.owners |= dict.fromkeys(_owned(feature), feature.name)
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

    def _faults(self, feature: Feature) -> Iterator[str]:
        owned, checked = _owned(feature), [one.kind for one in feature.commands if callable(one.check)]
        if feature.name in self.features:
            yield "another feature has that name"
        for kind in owned:
            if kind in self.owners:
                yield f'{kind.__name__} is already resolved by "{self.owners[kind]}"'
        for kind in dict.fromkeys([*feature.declared(Command), *feature.declared(Consequence), *owned]):
            if issubclass(kind, Command) and kind not in checked:
                yield f"the command {kind.__name__} has no check; add it to `commands`"
            if kind not in owned and not issubclass(kind, Signal):
                yield f"no method of its system resolves {kind.__name__}"
        for kind in feature.declared(Event):
            place = "at" if issubclass(kind, Local) else "player" if issubclass(kind, Private) else ""
            if not (
                issubclass(kind, Public) or kind in feature.witnesses or place in kind.__dataclass_fields__
            ):
                yield (
                    f"the event {kind.__name__} has no rule for fog; make it Public, Private with a `player` "
                    "or Local with an `at`, or add it to `witnesses`"
                )
        for base, kinds in ((Command, checked), (Event, feature.declared(Event))):
            for kind in kinds:
                if not tag_of(kind) or tag_of(kind) in self.kinds(base):
                    yield f"{kind.__name__} needs a name of its own in JSON: the default of `do` or `event`"

    def _vocabulary_faults(self, feature: Feature) -> Iterator[str]:
        names = [*self.triggers]
        for name in (trigger.name for trigger in feature.triggers):
            if name in names:
                yield f'there is already a trigger "{name}"'
            names.append(name)
        for base, what, known, rules in (
            (Effect, "effect", self.effects, feature.effects),
            (Requirement, "condition", self.requirements, feature.requirements),
        ):
            ruled: list[type] = [rule.kind for rule in rules]
            names = [*map(word_of, known)]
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


def word_of(kind: Any) -> str:
    """The name of an effect in JSON, or the first key of a condition."""
    if issubclass(kind, Requirement):
        first = next((one for one in fields(kind) if not one.kw_only), None)
        return json_key(first.name) if first and first.default is first.default_factory is MISSING else ""
    names = get_args(get_type_hints(kind).get("effect"))
    return names[0] if len(names) == 1 and isinstance(names[0], str) else ""


def tag_of(kind: Any) -> str:
    """The name of a command or an event in JSON."""
    tag = getattr(
        kind.__dataclass_fields__.get("do" if issubclass(kind, Command) else "event"), "default", ""
    )
    return tag if isinstance(tag, str) else ""


def _owned(feature: Feature) -> list[type]:
    return list(feature.system.rules) if feature.system else []


def _in_turn(signal: type[Any], steps: Mapping[int, Callable[[int], Step]]) -> Iterator[Reaction[Any]]:
    def respond(make: Callable[[int], Step], step: TurnStart | TurnEnd) -> list[Step]:
        return [make(step.player)]

    return (Reaction("after", signal, partial(respond, make), order) for order, make in steps.items())


REGISTRY = Registry()
