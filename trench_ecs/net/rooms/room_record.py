"""What is on record about a room, and all that follows from it. `Room` adds the changes."""

from dataclasses import replace

from components import record
from systems.queries.words import phrase, verbatim
from trench_ecs.content.offering import RANDOM
from trench_ecs.net import paces
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Listing, Person, RoomSetup, RoomState


@record
class Member:
    key: str
    """The digest of the member's token."""
    nickname: str
    commander: str = ""
    seat: int | None = None
    ready: bool = False
    played: int = 0
    away_since: float | None = None
    protocol: int = 1
    due: float | None = None
    """From when the others may act for this player: in a match, or while its result is unseen."""
    unseen: bool = False
    """Whether the result of this player's last match has yet to be shown."""
    read: float = 0
    """When this member last looked at the chat."""
    freed: tuple[int, int] | None = None
    """The match and the seat of one who lost it before seeing the result, until they have."""


@record
class RoomRecord:
    code: str
    setup: RoomSetup
    computers: tuple[str, ...]
    password: str = ""
    """Salted and hashed."""
    members: tuple[Member, ...] = ()
    matches: int = 0
    mover: int | None = None
    """The seat whose turn it is, while a match is on."""
    turn_ends: float | None = None
    touched: float = 0
    commanders: tuple[str, ...] = ()
    """By seat, whom the host has chosen to lead a computer player there."""
    spared_until: float | None = None
    """A mover who is late, but has turned up, is left alone until then. Nobody is told: fog may hide it."""
    computer_turns: int = 0
    """How many turns in a row have gone to computer players."""
    opener: str = ""
    """The salted hash of the address that it counts against."""
    shares: tuple[tuple[str, int], ...] = ()
    """The bytes of its file, by the hash of the address that caused them."""

    @property
    def is_slow(self) -> bool:
        """Whether its players come and go, so that being disconnected is no absence."""
        return paces.is_slow(self.setup.clock)

    @property
    def is_awaited(self) -> bool:
        """Whether somebody has yet to see a result."""
        return any(one.unseen for one in self.members)

    @property
    def agreed_time(self) -> int:
        return paces.agreed_time(self.setup.clock)

    @property
    def playing(self) -> bool:
        return self.mover is not None

    @property
    def present(self) -> list[Member]:
        """The players who are connected."""
        return [one for one in self.members if one.seat is not None and one.away_since is None]

    @property
    def host(self) -> Member | None:
        """Whoever came first, of those who are connected or have a seat in a slow room."""
        there = (one for one in self.members if one.away_since is None or self._comes_and_goes(one))
        return next(there, None)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.computers) if not name and not self.sitter(seat)]

    @property
    def can_begin(self) -> bool:
        waiting = any(not one.ready for one in self.members if one.seat is not None)
        return not (self.playing or self.free_seats or waiting) and bool(self.present)

    @property
    def computer_to_move(self) -> str:
        """In a room that nobody looks at, it only plays on to the next person's turn of a slow match."""
        is_watched = any(one.away_since is None for one in self.members)
        is_wanted = is_watched or (self.is_slow and self.computer_turns < len(self.computers))
        return self.computers[self.mover] if self.mover is not None and is_wanted else ""

    @property
    def leaders(self) -> tuple[str, ...]:
        """Each seat's commander, or `RANDOM`. A person whose own is not on offer gets the usual one."""
        offered, leaders = self.setup.commanders, list(self._computers_leaders)
        for one in self.members:
            if one.seat is not None:
                is_known = not offered or one.commander in (*offered, RANDOM)
                leaders[one.seat] = one.commander if is_known else offered[one.seat % len(offered)]
        return tuple(leaders)

    @property
    def _computers_leaders(self) -> tuple[str, ...]:
        return (*self.commanders, *[RANDOM] * len(self.computers))[: len(self.computers)]

    @property
    def public(self) -> object:
        """All that `state` tells and that can change."""
        people = [(one.key, one.seat, one.ready, one.away_since, one.due, one.unseen) for one in self.members]
        names = [one.nickname for one in self.members]
        return people, names, self.setup, self.computers, self.leaders, self.playing, self.turn_ends

    def find(self, key: str) -> Member | None:
        return next((one for one in self.members if one.key == key), None)

    def member(self, key: str) -> Member:
        if (found := self.find(key)) is None:
            raise refused("seat_gone")
        return found

    def sitter(self, seat: int) -> Member | None:
        return next((one for one in self.members if one.seat == seat), None)

    def are_allies(self, seat: int, other: int) -> bool:
        team = self.setup.teams[seat]
        return seat == other or (team is not None and team == self.setup.teams[other])

    def check_result_seen(self) -> None:
        """Call it before anything that would take the last match from a seated player."""
        if late := next((one for one in self.members if one.unseen and one.seat is not None), None):
            raise refused("result_unseen", name=verbatim(late.nickname))

    def check_turn(self, key: str) -> None:
        seat = self.member(key).seat
        if seat is None:
            raise refused("spectator")
        if seat != self.mover:
            raise Refused(phrase("refusal.not_your_turn" if self.playing else "refusal.match_over"))

    def is_overdue(self, now: float) -> bool:
        """Whether the clock ends the turn. A busy server must not cost a computer player its own."""
        late = self._ends_turns and self.turn_ends is not None and now >= self.turn_ends
        return late and bool(self.present) and not self.computer_to_move

    def late_in(self, member: Member, now: float) -> float | None:
        """The seconds until the agreed time is over for this player, if it is running."""
        if member.due is None:
            return None
        spared = self.spared_until if member.seat == self.mover else None
        return max(0, member.due - now, (spared or 0) - now)

    def safe_for(self, member: Member, now: float, limits: Limits) -> float | None:
        """The seconds until the seat can be given away, or `None` if nothing is running out."""
        late, is_patient = self.late_in(member, now), self._comes_and_goes(member)
        if member.unseen or member.away_since is None or (is_patient and self.playing):
            return late
        grace = max(0, member.away_since + (self.agreed_time if is_patient else limits.grace) - now)
        return grace if late is None else min(grace, late)

    def check_waited(self, member: Member, wait: float, now: float) -> None:
        """Refuses, unless no seconds are left to wait for this player."""
        if wait and self.playing and member.due is not None and member.due <= now:
            raise refused("still_moving", name=verbatim(member.nickname), time=paces.spoken_time(wait))
        if wait:
            raise refused("grace")

    def listing(self) -> Listing:
        host = (self.host or self.members[0]).nickname
        setup = replace(self.setup, commanders=())
        return Listing(self.code, host, setup, len(self.free_seats), bool(self.password), self.playing)

    def state(self, key: str, now: float, limits: Limits) -> RoomState:
        people = tuple(self._person(one, now, limits) for one in self.members)
        you = self.members.index(self.member(key))
        host = self.members.index(self.host) if self.host else None
        clock = None if self.turn_ends is None else max(0, self.turn_ends - now)
        leaders = self.leaders if self.setup.commanders else ()
        return RoomState(
            self.code, self.setup, people, you, host, self.computers, self.playing, clock, leaders
        )

    @property
    def _ends_turns(self) -> bool:
        """Whether it has a clock that ends a turn by itself."""
        return bool(self.setup.clock) and not self.is_slow

    @property
    def _timekeepers(self) -> list[Member]:
        """Those without whom a live room's time stands still. With no clock, somebody must be waiting."""
        return [one for one in self.present if self.setup.clock or one.seat != self.mover]

    def _comes_and_goes(self, member: Member) -> bool:
        return self.is_slow and member.seat is not None

    def _person(self, member: Member, now: float, limits: Limits) -> Person:
        is_away = member.away_since is not None
        grace: float | None = None
        if is_away and self.playing and self._comes_and_goes(member):
            # To an older client a grace time is an alarm, and an offer of a stand-in.
            grace = 0 if member.due is not None and member.due <= now else None
        elif is_away:
            grace = self.safe_for(member, now, limits) or 0
        due = None if member.due is None else max(0, member.due - now)
        return Person(
            member.nickname, member.commander, member.seat, member.ready, grace, is_away, due, member.unseen
        )

    def _check_gallery(self, limits: Limits) -> None:
        if sum(one.seat is None for one in self.members) >= limits.spectators:
            raise refused("gallery_full")
