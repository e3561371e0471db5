"""Components of the match as a whole, and of its players."""

from typing import Literal

from components.base import State, Tile, record

Phase = Literal["buy", "move", "attack", "open"]
"""`open` is a whole turn, in which all that the other three allow can be done in any order."""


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
    clear: bool = False
    """Whether everything is seen but what hides. A match with no fog has this if something in it can hide."""


@record
class Veil(State):
    """Present in a view from which fog has taken things. The truth never has it."""

    viewer: int
    seen: frozenset[Tile]


@record
class MatchTerms(State):
    """Present if the match has a handicap or a ban."""

    handicaps: tuple[int, ...] = ()
    """By seat, the percentage of the usual starting gold and income. Without them, all get 100."""
    bans: tuple[str, ...] = ()
    """The units and doctrines that nobody is offered."""

    def handicap(self, player: int) -> int:
        return self.handicaps[player] if player < len(self.handicaps) else 100


@record
class Player(State):
    """A seat at the match."""

    index: int
    defeated: bool = False
    team: int | None = None
