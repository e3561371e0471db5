"""What a log holds for each game."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Variant:
    """A player's liking for one unit or doctrine. `way` and `kind` are fields of `Habits` and `Choices`."""

    way: Literal["favours", "bans"]
    kind: Literal["units", "doctrines"]
    id: str
    counts: bool = True
    """It does not if it is only there to be the field for an outlier."""


@dataclass(frozen=True)
class Entrant:
    player: str
    commander: str | None
    variants: tuple[Variant, ...] = ()


@dataclass(frozen=True)
class Game:
    """Two that are equal are the same game, and count once."""

    ruleset: str
    part: str
    seed: int
    map: str
    entrants: tuple[Entrant, ...]
    """By seat."""


@dataclass
class Deeds:
    """What one seat did."""

    bought: Counter[str] = field(default_factory=Counter)
    """By unit, as are the next four."""
    gold: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)
    """To enemy units."""
    hq_damage: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    skills: Counter[str] = field(default_factory=Counter)
    """The uses of each by units."""
    powers: Counter[str] = field(default_factory=Counter)
    """The uses of each by the HQ."""
    offered: set[str] = field(default_factory=set)
    """Doctrines."""
    adopted: set[str] = field(default_factory=set)
    trenches: int = 0
    merges: int = 0
    attacks: int = 0
    """By units."""
    ranges: int = 0
    """The sum of the attacks' distances."""
    depths: int = 0
    """The sum of where they were made from: 0 is at the own HQ, and 100 at the nearest enemy's."""


@dataclass(frozen=True)
class Standing:
    """How things stood after a turn, by seat."""

    round: int
    hq: tuple[int, ...]
    army: tuple[int, ...]
    flags: tuple[int, ...]
    unspent: int
    """The gold of the one whose turn it was."""


@dataclass(frozen=True, kw_only=True)
class Record:
    """Fields without a note are those of `GameResult`."""

    version: Literal[1] = 1
    game: Game
    numbers: str
    """A digest of the content that it was played with."""
    seconds: float
    """Of processor time."""
    fault: str | None = None
    """Why it could not be played to its end. It then counts for nothing."""
    sides: tuple[tuple[int, ...], ...] = ()
    """The seats of each."""
    winners: tuple[int, ...] = ()
    rounds: int = 0
    at_limit: bool = False
    """Also if it was undecided when the simulator stopped it."""
    behind: int | None = None
    last_blow: str | None = None
    ended_near: bool = False
    stars: int = 0
    first_out: int | None = None
    hq_damage: Counter[str] = field(default_factory=Counter)
    deeds: tuple[Deeds, ...] = ()
    """By seat."""
    standings: tuple[Standing, ...] = ()

    def score(self, seat: int) -> float:
        """A draw is shared out."""
        return float(seat in self.winners) if self.winners else 1 / len(self.sides)

    @property
    def seats(self) -> list["Seat"]:
        pairs = enumerate(zip(self.game.entrants, self.deeds, strict=True))
        return [Seat(entrant, deeds, self.score(seat)) for seat, (entrant, deeds) in pairs]


@dataclass(frozen=True)
class Seat:
    """One player's game."""

    entrant: Entrant
    deeds: Deeds
    score: float
