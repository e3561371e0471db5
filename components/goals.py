"""The part of a mission that the rules decide. It is in the match, so saves and computer players have it."""

from typing import Annotated, Literal

from annotated_types import Len

from components.base import Amount, Positive, Ref, State, Tile, record
from components.maps import Seat
from components.steps import Consequence, Signal


@record
class Goal:
    """A number in the match, and the bounds that it must be within."""

    text: str
    """What the player reads: a text's key, or the words themselves."""
    count: Literal["units", "flags", "hq", "rounds", "kills", "losses", "counter"]
    """What is counted. `hq` is the HQ's HP, and `rounds` are those that have been fought."""
    at_least: Amount | None = None
    """The lower bound."""
    at_most: Amount | None = None
    """The upper bound."""
    player: Seat | None = None
    """Whose they are. Without it, the human's."""
    prefab: Annotated[str, Ref("unit")] | None = None
    """Only these units count. They are marked on the board."""
    area: tuple[Tile, Tile] | None = None
    """Only units within these two corners count. It is marked on the board."""
    counter: Annotated[str, Ref("counter")] | None = None
    """The counter to count. One that units have is summed over the player's army."""


@record
class Newcomer:
    """A unit of a wave."""

    prefab: Annotated[str, Ref("unit")]
    """What it is."""
    at: Tile
    """Where it appears, or as near as there is room."""
    level: Positive = 1
    """Its level."""


@record
class Wave:
    """Units that arrive at the start of a turn."""

    round: Positive
    """The round."""
    player: Seat
    """Whose turn, and whose units."""
    units: Annotated[tuple[Newcomer, ...], Len(1, 20)]
    """Who comes."""


@record
class Ending:
    """How a script has decided its mission."""

    won: bool
    text: str = ""


@record
class Operation(State):
    """Present in a match that a mission's goals decide."""

    player: int
    """Whose mission it is."""
    goals: tuple[Goal, ...] = ()
    duties: tuple[Goal, ...] = ()
    medals: tuple[Goal, ...] = ()
    waves: tuple[Wave, ...] = ()
    income: tuple[int, ...] = ()
    decisive: bool = True
    """Whether the goals are all that it takes to win."""
    counts: tuple[int, ...] = ()
    """Where the goals, duties and medals stand, in that order. Fog does not hide this."""
    ending: Ending | None = None


@record
class Reinforce(Consequence):
    """Bring in these units for a player, or else the player's waves that are due."""

    player: int
    units: tuple[Newcomer, ...] = ()


@record
class ReviewGoals(Consequence):
    """A command has had all its effects, and may have decided the mission."""

    before: tuple[int, ...]
    """What the goals' numbers were."""
    goals: tuple[Goal, ...] | None = None
    """The goals, duties and medals of that time, if they may have changed since."""


@record
class GoalsDecide(Signal):
    """The round limit is reached in a mission. The review that follows the command decides it."""
