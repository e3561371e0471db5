"""Events: what happened, for screens and statistics. No rule reads one. They name entities by uid."""

from typing import Literal

from components.base import Tile, record
from components.match import Phase


class Event:
    __slots__ = ()


@record
class TurnBegan(Event):
    player: int
    round: int
    event: Literal["turn_began"] = "turn_began"


@record
class PhaseBegan(Event):
    player: int
    phase: Phase
    event: Literal["phase_began"] = "phase_began"


@record
class IncomePaid(Event):
    player: int
    gold: int
    event: Literal["income_paid"] = "income_paid"


@record
class OffersDrawn(Event):
    player: int
    event: Literal["offers_drawn"] = "offers_drawn"


@record
class Bought(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    cost: int
    event: Literal["bought"] = "bought"


@record
class Moved(Event):
    uid: int
    prefab: str
    player: int
    path: tuple[Tile, ...]
    """Every tile from the old one to the new one."""
    event: Literal["moved"] = "moved"


@record
class Looted(Event):
    uid: int
    player: int
    at: Tile
    gold: int
    event: Literal["looted"] = "looted"


@record
class Dug(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["dug"] = "dug"


@record
class Attacked(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    target: Tile
    event: Literal["attacked"] = "attacked"


@record
class Damaged(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    amount: int
    """The HP that it lost: never more than it had."""
    hp: int
    event: Literal["damaged"] = "damaged"


@record
class Destroyed(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    event: Literal["destroyed"] = "destroyed"


@record
class Promoted(Event):
    uid: int
    prefab: str
    player: int
    at: Tile
    level: int
    event: Literal["promoted"] = "promoted"


@record
class MatchEnded(Event):
    winner: int | None
    event: Literal["match_ended"] = "match_ended"
