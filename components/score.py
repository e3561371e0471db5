"""Each player's results."""

from components.base import State, record
from components.steps import Consequence


@record
class Tally(State):
    """A player's results so far."""

    score: int = 0
    kills: int = 0
    losses: int = 0
    spent: int = 0
    kills_this_turn: int = 0


@record
class Chronicle(State):
    """A player's standing at the end of each round, and of the match: (round, army value, HQ HP)."""

    rounds: tuple[tuple[int, int, int], ...] = ()


@record
class Credit(Consequence):
    """Adds to a player's tally."""

    player: int
    score: int = 0
    kills: int = 0
    losses: int = 0
    spent: int = 0
