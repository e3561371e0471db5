"""What the list, a status and expiry need of a room. It is all that a sleeping one keeps in memory."""

from typing import Literal

from components import record
from trench_ecs.net.credentials import handle_of
from trench_ecs.net.replies import Listing
from trench_ecs.net.room import Room
from trench_ecs.net.status_messages import AskedSeat, SeatState, SeatStatus

Stage = Literal["unseated", "gathering", "playing", "result", "finished"]
"""No person has a seat; a match is yet to begin; one is on; somebody has yet to see its result; all have."""


@record
class Holder:
    """A member, as a status knows them."""

    handle: str
    nickname: str
    seat: int | None


@record
class Summary:
    listing: Listing
    stage: Stage
    touched: float
    holders: tuple[Holder, ...]
    computers: tuple[str, ...]
    """Those in the seats that no person has."""
    round: int = 0
    mover: int | None = None
    turn_ends: float | None = None
    """Only for a clock that is running."""

    def status(self, asked: AskedSeat, now: float) -> SeatStatus:
        """`now` is by the room's own clock."""
        asker = next((one for one in self.holders if one.handle == asked.handle), None)
        if asker is None:
            return gone(asked)
        seated = [one for one in self.holders if one.seat is not None]
        return SeatStatus(
            asked.code,
            asked.handle,
            self._state_for(asker),
            map=self.listing.setup.map.name,
            map_id=self.listing.setup.map.id,
            rivals=tuple(one.nickname for one in seated if one is not asker),
            computers=self.computers,
            round=self.round,
            mover=next((one.nickname for one in seated if one.seat == self.mover), ""),
            clock=None if self.turn_ends is None else max(0, self.turn_ends - now),
        )

    def _state_for(self, asker: Holder) -> SeatState:
        if self.listing.playing:
            return "yours" if asker.seat == self.mover else "theirs"
        return "over" if self.stage in ("result", "finished") else "waiting"


def summary_of(room: Room, round: int) -> Summary:
    """The room must have a member."""
    is_running = room.present or getattr(room, "is_slow", False)
    return Summary(
        room.listing(),
        stage_of(room),
        room.touched,
        tuple(Holder(handle_of(one.key), one.nickname, one.seat) for one in room.members),
        tuple(name for seat, name in enumerate(room.computers) if name and not room.sitter(seat)),
        round,
        room.mover,
        room.turn_ends if is_running else None,
    )


def stage_of(room: Room) -> Stage:
    if all(one.seat is None for one in room.members):
        return "unseated"
    if room.playing:
        return "playing"
    if getattr(room, "is_awaited", False):
        return "result"
    return "finished" if room.matches else "gathering"


def gone(asked: AskedSeat) -> SeatStatus:
    return SeatStatus(asked.code, asked.handle, "gone")
