"""What a client may say about giving up, absent players, and what its user has seen."""

from typing import Literal

from components import record
from components.maps import Seat
from trench_ecs.net.versions import since

STAND_IN = "normal"
"""The computer player who takes over from one who leaves a match."""
WITH_ABSENCE = 3
"""The protocol that brought these, with notes and the allies' lines in the chat."""


@record
class ResignNow:
    """Give up the match, whoever's turn it is. The seat is kept, to see the result from."""

    type: Literal["resign"] = since(3, "resign")


@record
class SkipTurn:
    """End the turn of a player whose agreed time is over."""

    seat: Seat
    type: Literal["skip"] = since(3, "skip")


@record
class PutOut:
    """Put out an enemy whose agreed time is over. If that was the last one, the match is won."""

    seat: Seat
    type: Literal["put_out"] = since(3, "put_out")


@record
class TakeBack:
    """The sender is there after all, and wants the seat back from any computer."""

    type: Literal["take_back"] = since(3, "take_back")


@record
class Seen:
    """The result of the match with this number has been shown."""

    match: int
    type: Literal["seen"] = since(3, "seen")


@record
class ReadChat:
    """All that has been said so far has been shown."""

    type: Literal["read"] = since(3, "read")


AboutAbsence = ResignNow | SkipTurn | PutOut | TakeBack | Seen | ReadChat
