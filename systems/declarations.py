"""What a feature declares. Features import these from `systems.feature`."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from inspect import getmembers, isclass
from operator import itemgetter
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, TypeVar, get_args, get_type_hints

from components import (
    Command,
    Effect,
    Entity,
    Event,
    Impact,
    Occasion,
    Phase,
    Phrase,
    Requirement,
    Rules,
    Ruleset,
    Step,
    Tile,
    Trigger,
    View,
)
from components.base import json_key

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S")
C = TypeVar("C", bound=Command)
E = TypeVar("E", bound=Effect)
R = TypeVar("R", bound=Requirement)
When = Literal["before", "instead", "after"]
USUAL = 100
"""The `order` of whatever states none. Lower ones come first, and equal ones go by the list of features."""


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

    @property
    def owned(self) -> list[type]:
        """The commands and steps that its system resolves."""
        return list(self.system.rules) if self.system else []

    def declared(self, base: type) -> list[Any]:
        """Its records that have this base class."""
        kinds: Iterable[Any] = () if isinstance(self.records, ModuleType) else self.records
        if isinstance(module := self.records, ModuleType):
            kinds = (kind for _, kind in getmembers(module, isclass) if kind.__module__ == module.__name__)
        return [kind for kind in kinds if issubclass(kind, base)]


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
