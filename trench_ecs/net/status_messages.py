"""Asking how one's seats stand. It neither enters nor wakes a room, and is not counted as being there."""

from typing import Annotated, Literal

from annotated_types import Len

from components import record
from trench_ecs.net.versions import since

MOST_SEATS = 50
SeatState = Literal["waiting", "yours", "theirs", "over", "gone"]


@record
class AskedSeat:
    code: Annotated[str, Len(0, 100)]
    handle: Annotated[str, Len(0, 100)]
    """`handle_of` the member's key."""


@record
class Status:
    seats: Annotated[tuple[AskedSeat, ...], Len(0, MOST_SEATS)]
    type: Literal["status"] = since(3, "status")


@record
class SeatStatus:
    code: str
    handle: str
    state: SeatState
    """`gone` only says that this server lacks the seat, and is all that it then says. Any server can."""
    map: str = ""
    """Its name."""
    map_id: str = ""
    rivals: tuple[str, ...] = ()
    """The nicknames of the other people who have seats."""
    computers: tuple[str, ...] = ()
    """The computer players in the seats that no person has."""
    round: int = 0
    mover: str = ""
    """The nickname of whoever's turn it is. It is empty for a computer player, and with no match on."""
    clock: float | None = None
    """The seconds that are left of this turn, if a clock is running."""
    awaited: bool = False
    """Whether the other people are ready for a match, which begins when this player is."""


@record
class Statuses:
    seats: tuple[SeatStatus, ...]
    """In the order asked, but without any whose room's file this server has and cannot read."""
    type: Literal["statuses"] = since(3, "statuses")
