"""Steps: the consequences that rule systems hand to each other. They name entities by esper's numbers."""

from collections import deque
from dataclasses import dataclass, field

from components.base import record
from components.commands import Command
from components.events import Event


class Consequence:
    """A step that a rule causes, where a command is one that a player causes."""

    __slots__ = ()


@record
class BeginTurn(Consequence):
    player: int
    round: int


@record
class PayIncome(Consequence):
    player: int


@record
class Restock(Consequence):
    player: int


@record
class Arrive(Consequence):
    """A unit has ended a move."""

    unit: int


@record
class Damage(Consequence):
    """All harm, after cover."""

    target: int
    amount: int
    source: int | None = None


@record
class Destroy(Consequence):
    target: int
    source: int | None = None


@record
class Promote(Consequence):
    unit: int


@record
class Credit(Consequence):
    """Adds to a player's tally."""

    player: int
    score: int = 0
    kills: int = 0
    losses: int = 0
    spent: int = 0


@record
class CloseTurn(Consequence):
    player: int
    ends_round: bool


@record
class Defeat(Consequence):
    player: int


Step = Command | Consequence


@dataclass(slots=True)
class Agenda:
    """One command's steps that are still to resolve, and its events so far."""

    steps: deque[Step] = field(default_factory=deque)
    events: list[Event] = field(default_factory=list)
