"""Steps: the consequences that rule systems hand to each other. They name entities by esper's numbers."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from components.base import Tile, record
from components.bonuses import Condition
from components.commands import Command
from components.events import Cause, Event
from components.view import View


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
    reroll: bool = False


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
    by: int | None = None
    """The player to credit, where no unit is the source."""
    cause: Cause = "weapon"


@record
class Destroy(Consequence):
    target: int
    source: int | None = None
    by: int | None = None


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


@record
class Muster(Consequence):
    """The start of a turn goes on, if the flags have not ended the match."""

    player: int


@record
class PassTurn(Consequence):
    """Hands the turn on, unless that has already happened."""

    player: int
    round: int


@record
class Judge(Consequence):
    """The round limit is reached."""


@record
class Reinforce(Consequence):
    player: int


@record
class Review(Consequence):
    """A command has had all its effects, and may have decided the mission."""

    before: tuple[int, ...]
    """What the goals' numbers were."""


@record
class Walk(Consequence):
    """A unit follows a path, as far as it is free."""

    unit: int
    path: tuple[Tile, ...]


@record
class Shove(Consequence):
    """Like `Walk`, but against its will: it collects nothing and draws no fire."""

    unit: int
    path: tuple[Tile, ...]


@record
class Expose(Consequence):
    """A unit has ended a move where overwatch may catch it."""

    unit: int


@record
class WatchFire(Consequence):
    watcher: int
    target: int


@record
class StandWatch(Consequence):
    player: int


@record
class StandDown(Consequence):
    player: int


@record
class Pound(Consequence):
    """A shell hits a tile."""

    at: Tile


@record
class ChangeTerrain(Consequence):
    at: Tile
    terrain: str


@record
class TakeFlags(Consequence):
    player: int


@record
class DrainHqs(Consequence):
    """The player's flags wear down enemy HQs."""

    player: int


@record
class Heal(Consequence):
    target: int
    amount: int


@record
class Impose(Consequence):
    target: int
    condition: Condition


@record
class Recover(Consequence):
    """The start of a turn: the player's clouds thin, and its units bleed and heal."""

    player: int


@record
class WearOff(Consequence):
    """The end of a turn: clouds hurt the player's units, and their conditions run down."""

    player: int


@record
class Hearten(Consequence):
    unit: int
    occasion: Literal["per_attack", "per_hit"]


@record
class RaiseMorale(Consequence):
    player: int


@record
class FormCloud(Consequence):
    prefab: str
    player: int
    at: Tile
    turns: int


@record
class Deploy(Consequence):
    """A skill brings a new unit."""

    prefab: str
    player: int
    at: Tile


@record
class OfferDoctrines(Consequence):
    player: int


@record
class SettleDoctrine(Consequence):
    """A player who has not picked a doctrine gets the first."""

    player: int


@record
class CallBarrage(Consequence):
    """The player has just made a kill."""

    player: int


@record
class LandShells(Consequence):
    """The shells that were aimed at this player arrive."""

    player: int


Step = Command | Consequence


@dataclass(slots=True)
class Agenda:
    """One command's steps that are still to resolve, and its events so far."""

    steps: deque[Step] = field(default_factory=deque)
    events: list[Event] = field(default_factory=list)
    moments: list[View] | None = None
    """If it is a list, it gets the truth at each event, by which fog decides who saw it."""
