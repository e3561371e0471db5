"""How far this user has watched each online match, so that coming back goes on from there."""

from dataclasses import replace
from hashlib import sha256
from typing import Literal

from components import record
from trench_ecs.content.stored import StoredFile
from trench_ecs.net.client_parts.tickets import Ticket
from trench_ecs.net.story_messages import Bookmark
from trench_ecs.unwritten import Unwritten

MOST_KEPT = 200


@record
class Watched:
    seat: str
    """See `seat_of`."""
    match: int
    bookmark: Bookmark
    view: str
    """The hash of the view there. If a position has the same, nothing was missed."""


@record
class WatchedMatches:
    version: Literal[1] = 1
    seats: tuple[Watched, ...] = ()
    """The newest first."""


WATCHED = StoredFile("online/watched.json", "watched", WatchedMatches, private=True)


def seat_of(ticket: Ticket, watching: bool = False) -> str:
    """A name that stays when the server's address changes, and that opens nothing.

    A spectator's token soon lapses, so theirs goes by the room.
    """
    name = f"{ticket.server} {ticket.code}" if watching else ticket.token
    return sha256(f"watched {name}".encode()).hexdigest()[:24]


def read_watched(seat: str, match: int, unwritten: Unwritten) -> Watched | None:
    return next(
        (one for one in unwritten.load(WATCHED).seats if (one.seat, one.match) == (seat, match)), None
    )


def keep_watched(watched: Watched, unwritten: Unwritten) -> None:
    def keep(before: WatchedMatches) -> WatchedMatches:
        others = (one for one in before.seats if one.seat != watched.seat)
        return replace(before, seats=(watched, *others)[:MOST_KEPT])

    unwritten.change(WATCHED, keep)
