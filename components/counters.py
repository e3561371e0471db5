"""Counters: numbers that a mod names, such as ammunition, a commander's charge or the weather."""

from typing import Annotated, Literal

from annotated_types import Len

from components.base import Amount, Positive, Stat, State, Tile, record
from components.bonuses import TraitId
from components.effects import Change, UnitEffect, Whom
from components.events import Event
from components.requirements import CounterId, Measure
from components.steps import Consequence


@record
class Count(Stat):
    """It is a whole number from 0 up, which abilities and skills read and change."""

    scope: Literal["unit", "side", "match"] = "unit"
    """Who has one. Fog hides an enemy side's, and never the match's."""
    start: Amount = 0
    """Its first value."""
    max: Positive = 1_000_000
    """Its highest value."""
    wraps: bool = False
    """Whether it goes on from 0 after its highest value."""
    labels: Annotated[tuple[str, ...], Len(0, 32)] = ()
    """What players see in place of 0, 1 and so on: texts' keys, or the words themselves."""
    odds: Annotated[tuple[Amount, ...], Len(0, 32)] = ()
    """For a counter of the match: the weights of 0, 1 and so on, by which each round draws it anew."""


@record
class Counters(State):
    """The counters of a thing, a side or the match that are not at their first value, sorted by id."""

    values: tuple[tuple[str, int], ...] = ()


@record
class Adjust(UnitEffect):
    """Changes a counter. That of a side or of the match changes once, however many units are touched."""

    effect: Literal["counter"]
    """Names the effect."""
    counter: CounterId
    """The counter."""
    add: Change = 0
    """What is added."""
    set: Amount | None = None
    """What it is set to first."""
    on: Whom = "self"
    """Whose it is, or whose side's."""
    trait: TraitId | None = None
    """Only units with this trait."""
    times: Measure | None = None
    """A number that `add` is multiplied by."""


@record
class ChangeCounter(Consequence):
    """Change a counter of this entity, which is a thing, a seat or the match."""

    holder: int
    counter: str
    add: int = 0
    set: int | None = None


@record
class DrawCounters(Consequence):
    """The start of a turn. If it is a round's first, draw each counter that has `odds`."""

    player: int


@record
class CounterChanged(Event):
    """A counter has a new value. A side's has no `uid` and no tile, and the match's no `player` either."""

    counter: str
    value: int
    change: int
    player: int | None = None
    uid: int | None = None
    at: Tile | None = None
    event: Literal["counter_changed"] = "counter_changed"
