"""Components of the match as a whole, and of its players."""

from typing import Literal

from components.base import State, Tile, record

Phase = Literal["buy", "move", "attack"]


@record
class Turn(State):
    """Whose turn it is, and how far it has come."""

    round: int
    player: int
    phase: Phase


@record
class Outcome(State):
    """Present once the match is over."""

    winner: int | None
    """Of a team, its first player who is still in. `None` is a draw."""
    at_limit: bool = False
    """Whether the round limit decided it."""


@record
class Dice(State):
    """The source of every random draw and every new uid. No player's view has it."""

    seed: int
    draws: int = 0
    uids: int = 0


@record
class Camp(State):
    """One player's corner of the board."""

    spawn: tuple[Tile, ...]
    """Where bought units appear, in order."""
    zone: tuple[Tile, ...]
    """The whole spawn zone: nobody moves into it, and units in it cannot be hit."""
    home_column: int
    """The column from which the depth of a trench is counted."""


@record
class Board(State):
    """Terrain ids by row and column; `None` is a hole."""

    terrain: tuple[tuple[str | None, ...], ...]

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)


@record
class Fog(State):
    """Present if players see only what their side sees."""

    chart: Board
    """The terrain as everybody knew it at the start."""


@record
class Veil(State):
    """Present in a view from which fog has taken things. The truth never has it."""

    viewer: int
    seen: frozenset[Tile]


@record
class Player(State):
    """A seat at the match."""

    index: int
    defeated: bool = False
    team: int | None = None


@record
class Purse(State):
    """A player's gold."""

    gold: int


@record
class Shop(State):
    """A player's offers, as prefab ids. A sold one is `None`."""

    offers: tuple[str | None, ...] = ()
    extras: int = 0
    locked: bool = False
    army_value: int = 0
    """What the odds of the tiers go by, in a shop that has tiers."""


@record
class Slots(State):
    """How many field slots a player has bought."""

    bought: int = 0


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
