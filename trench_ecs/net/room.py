"""Who is in a room, and who may do what. It knows no socket and no clock: a change gives a new room."""

from dataclasses import replace
from typing import Any, Self

from components import Turn, record
from systems.queries.words import phrase
from trench_ecs.content.offering import RANDOM
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Listing, Person, RoomSetup, RoomState

STAND_IN = "normal"
"""The computer player who takes over from one who leaves a match."""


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


@record
class Room:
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

    @property
    def playing(self) -> bool:
        return self.mover is not None

    @property
    def present(self) -> list[Member]:
        """The players who are connected."""
        return [one for one in self.members if one.seat is not None and one.away_since is None]

    @property
    def host(self) -> Member | None:
        """Of those who are connected, whoever came first."""
        return next((one for one in self.members if one.away_since is None), None)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, name in enumerate(self.computers) if not name and not self.sitter(seat)]

    @property
    def can_begin(self) -> bool:
        waiting = any(not one.ready for one in self.members if one.seat is not None)
        return not (self.playing or self.free_seats or waiting) and bool(self.present)

    @property
    def computer_to_move(self) -> str:
        """Nobody thinks for a room that nobody looks at."""
        return self.computers[self.mover] if self.mover is not None and self.host else ""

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
        people = [(one.key, one.seat, one.ready, one.away_since) for one in self.members]
        return people, self.computers, self.leaders, self.playing, self.turn_ends

    def find(self, key: str) -> Member | None:
        return next((one for one in self.members if one.key == key), None)

    def member(self, key: str) -> Member:
        if (found := self.find(key)) is None:
            raise refused("seat_gone")
        return found

    def sitter(self, seat: int) -> Member | None:
        return next((one for one in self.members if one.seat == seat), None)

    def joined(self, member: Member, watch: bool, limits: Limits) -> Self:
        if watch:
            self._check_gallery(limits)
        elif self.playing or not self.free_seats:
            raise refused("under_way" if self.playing else "room_full")
        seated = replace(member, seat=None if watch else self.free_seats[0])
        return replace(self, members=(*self.members, seated))

    def returned(self, key: str, now: float) -> Self:
        """The seat comes back from the computer too. A clock that stood still starts afresh."""
        room = self._with(key, away_since=None)._computer(self.member(key).seat, "")
        return room._clocked(now) if room.present and not self.present else room

    def dropped(self, key: str, now: float) -> Self:
        return self._with(key, away_since=now, ready=False)

    def restarted(self, now: float) -> Self:
        return replace(self, members=tuple(replace(one, away_since=now, ready=False) for one in self.members))

    def left(self, key: str) -> Self:
        seat = self.member(key).seat
        room = replace(self, members=tuple(one for one in self.members if one.key != key))
        return room._computer(seat, STAND_IN if self.playing else "")

    def sat(self, key: str, seat: int | None, limits: Limits) -> Self:
        if self.playing:
            raise refused("under_way")
        if seat is None:
            self._check_gallery(limits)
        elif seat not in self.free_seats:
            raise refused("seat_taken")
        return self._with(key, seat=seat, ready=False)

    def assigned(self, key: str, seat: int, computer: str, now: float, limits: Limits) -> Self:
        """Before a match the host fills the seats. In one, any player may hand over a deserted seat."""
        asker, sitter = self.member(key), self.sitter(seat)
        if seat >= len(self.computers) or (sitter and sitter.away_since is None):
            raise refused("seat_taken")
        if self.playing and (asker.seat is None or not computer or self.computers[seat]):
            raise refused("under_way")
        if not self.playing and asker != self.host:
            raise refused("not_host")
        if sitter and _grace(sitter, now, limits):
            raise refused("grace")
        room = self.left(sitter.key) if sitter and not self.playing else self
        # A host who is ready must not start the match by stepping through the computer players.
        return room._computer(seat, computer)._with(key, ready=False)

    def appointed(self, key: str, seat: int, commander: str) -> Self:
        """Each player chooses their own commander, and the host those of the computer players."""
        asker = self.member(key)
        if self.playing:
            raise refused("under_way")
        if not self.setup.commanders or commander not in (*self.setup.commanders, RANDOM):
            raise refused("no_such_commander")
        if seat == asker.seat:
            return self._with(key, commander=commander, ready=False)
        if seat >= len(self.computers) or self.sitter(seat):
            raise refused("seat_taken")
        if asker != self.host:
            raise refused("not_host")
        chosen = (commander if index == seat else one for index, one in enumerate(self._computers_leaders))
        return replace(self, commanders=tuple(chosen))._with(key, ready=False)

    def readied(self, key: str, ready: bool) -> Self:
        if self.playing or self.member(key).seat is None:
            raise refused("under_way" if self.playing else "spectator")
        return self._with(key, ready=ready)

    def begun(self, turn: Turn, now: float) -> Self:
        members = tuple(replace(one, ready=False) for one in self.members)
        return replace(self, members=members, matches=self.matches + 1).moved_on(turn.player, now)

    def check_turn(self, key: str) -> None:
        seat = self.member(key).seat
        if seat is None:
            raise refused("spectator")
        if seat != self.mover:
            raise Refused(phrase("refusal.not_your_turn" if self.playing else "refusal.match_over"))

    def played(self, key: str, seq: int) -> Self:
        return self._with(key, played=seq)

    def moved_on(self, mover: int | None, now: float) -> Self:
        """After a command. With no mover the match is over, and seats that were handed over come back."""
        if mover == self.mover:
            return self
        room = replace(self, mover=mover)._clocked(now)
        for member in self.members if mover is None else ():
            room = room._computer(member.seat, "")
        return room

    def is_overdue(self, now: float) -> bool:
        """A computer player is never late: a busy server must not cost it its turn."""
        late = self.turn_ends is not None and now >= self.turn_ends
        return late and bool(self.present) and not self.computer_to_move

    def swept(self, now: float, limits: Limits) -> Self:
        """Without the spectators who have not come back in time."""
        stay = tuple(one for one in self.members if one.seat is not None or _grace(one, now, limits) != 0)
        return self if len(stay) == len(self.members) else replace(self, members=stay)

    def is_expired(self, now: float, limits: Limits) -> bool:
        last_seen = max(
            (now if one.away_since is None else one.away_since for one in self.members), default=0
        )
        deserted = not self.playing and now - last_seen > limits.deserted
        return not self.members or deserted or now - self.touched > limits.idle

    def listing(self) -> Listing:
        host = (self.host or self.members[0]).nickname
        setup = replace(self.setup, commanders=())
        return Listing(self.code, host, setup, len(self.free_seats), bool(self.password), self.playing)

    def state(self, key: str, now: float, limits: Limits) -> RoomState:
        people = tuple(
            Person(one.nickname, one.commander, one.seat, one.ready, _grace(one, now, limits))
            for one in self.members
        )
        you = self.members.index(self.member(key))
        host = self.members.index(self.host) if self.host else None
        clock = None if self.turn_ends is None else max(0, self.turn_ends - now)
        leaders = self.leaders if self.setup.commanders else ()
        return RoomState(
            self.code, self.setup, people, you, host, self.computers, self.playing, clock, leaders
        )

    def _check_gallery(self, limits: Limits) -> None:
        if sum(one.seat is None for one in self.members) >= limits.spectators:
            raise refused("gallery_full")

    def _with(self, key: str, **changes: Any) -> Self:
        members = tuple(replace(one, **changes) if one.key == key else one for one in self.members)
        return replace(self, members=members)

    def _computer(self, seat: int | None, name: str) -> Self:
        names = tuple(name if index == seat else other for index, other in enumerate(self.computers))
        return replace(self, computers=names)

    def _clocked(self, now: float) -> Self:
        return replace(self, turn_ends=now + self.setup.clock if self.setup.clock and self.playing else None)


def _grace(member: Member, now: float, limits: Limits) -> float | None:
    return None if member.away_since is None else max(0, member.away_since + limits.grace - now)
