"""What the list and a status need of a room. It is all that a sleeping one keeps in memory."""

from dataclasses import replace
from typing import NamedTuple

from components import Turn
from trench_ecs.net.credentials import handle_of
from trench_ecs.net.replies import Listing
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.status_messages import AskedSeat, SeatState, SeatStatus


class Holder(NamedTuple):
    """A member, as a status knows them."""

    key: str
    nickname: str
    seat: int | None
    unseen: bool
    ready: bool


class Summary(NamedTuple):
    listing: Listing
    holders: tuple[Holder, ...]
    computers: tuple[str, ...]
    """Those in the seats that no person has."""
    has_result: bool
    round: int
    mover: int | None
    turn_ends: float | None
    """Only for a clock that is running."""

    def holder(self, handle: str) -> Holder | None:
        return next((one for one in self.holders if handle_of(one.key) == handle), None)

    def status(self, asked: AskedSeat, now: float) -> SeatStatus:
        if (asker := self.holder(asked.handle)) is None:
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
            awaited=self._waits_only_for(asker, seated),
        )

    def _waits_only_for(self, asker: Holder, seated: list[Holder]) -> bool:
        unready = [one for one in seated if not one.ready]
        return self.mover is None and not self.listing.free and len(seated) > 1 and unready == [asker]

    def _state_for(self, asker: Holder) -> SeatState:
        if asker.unseen or self.mover is None:
            return "over" if self.has_result else "waiting"
        return "yours" if asker.seat == self.mover else "theirs"


def summary_of(room: Room, turn: Turn | None) -> Summary:
    """The room must have a member."""
    return Summary(
        listing_of(room),
        tuple(Holder(one.key, one.nickname, one.seat, one.unseen, one.ready) for one in room.members),
        tuple(name for seat, name in enumerate(room.computers) if name and not room.sitter(seat)),
        has_result=room.matches > 0,
        round=turn.round if turn else 0,
        mover=room.mover,
        turn_ends=room.turn_ends if room.is_slow or room.present else None,
    )


def listing_of(room: Room) -> Listing:
    return replace(room.listing(), empty=True) if is_empty(room) else room.listing()


def is_empty(room: Room) -> bool:
    """Whether nobody is connected."""
    return all(one.away_since is not None for one in room.members)


def gone(asked: AskedSeat) -> SeatStatus:
    return SeatStatus(asked.code, asked.handle, "gone")
