"""A room's chat as it is stored: which lines are kept, and who may read each."""

from collections.abc import Sequence

from components import Phrase, record
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_record import Member

KEPT, KEPT_APART = 200, 100
"""Lines to everybody; and lines of each team, and notes. No kind pushes out another, which would tell."""


@record
class ChatLine:
    at: float
    nickname: str = ""
    seat: int | None = None
    text: str = ""
    speaker: str = ""
    """The key of the member who said or did it."""
    team: int | None = None
    """The team that it is for, if it is not for everybody."""
    hearers: tuple[str, ...] = ()
    """The keys of those who were in that team then."""
    note: Phrase | None = None
    """In place of a text, the server's own account of what somebody did."""
    match: int = 0

    @property
    def channel(self) -> tuple[int | None, bool]:
        return self.team, self.note is not None


def with_line(chat: Sequence[ChatLine], line: ChatLine) -> tuple[ChatLine, ...]:
    """The oldest line of its channel gives way if that is full."""
    alike = [index for index, one in enumerate(chat) if one.channel == line.channel]
    most = KEPT if line.team is None and line.note is None else KEPT_APART
    oldest = alike[0] if len(alike) >= most else None
    return (*(one for index, one in enumerate(chat) if index != oldest), line)


def can_read(room: Room, reader: Member, line: ChatLine) -> bool:
    """A team's line is for those who heard it, and only while none of them sits on another side."""
    if line.team is None:
        return True
    if reader.seat is None or reader.key not in line.hearers:
        return False
    seats = (one.seat for one in room.members if one.key in line.hearers and one.seat is not None)
    return all(room.are_allies(reader.seat, seat) for seat in seats)
