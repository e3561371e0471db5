"""For how long a room is kept after the last thing that happened in it."""

from math import inf

from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.summaries import is_empty
from trench_ecs.net.rooms.room import Room


def lifetime(room: Room, limits: Limits) -> float:
    """In seconds of the server's running. Coming and going count as things that happen."""
    if not room.members:
        return -inf
    if room.is_awaited:
        return max(limits.results, _while_idle(room, limits))
    if not is_empty(room):
        return _while_idle(room, limits)
    if all(one.seat is None for one in room.members):
        return limits.grace
    # Before a first match, and while a seat is free, an invitation may be on its way.
    is_done = room.matches and not (room.playing or room.free_seats or room.is_slow)
    return min(limits.deserted, limits.idle) if is_done else _while_idle(room, limits)


def _while_idle(room: Room, limits: Limits) -> float:
    """A match is not idle before its clock has run out."""
    if not room.playing:
        return limits.idle
    return inf if limits.keeps_matches else room.setup.clock + limits.idle
