"""Who is in a room, and who may do what. It knows no socket and no clock: a change gives a new room."""

from dataclasses import replace
from typing import Any, Self

from components import Phrase, Turn, record
from systems.queries.words import phrase, verbatim
from trench_ecs.content.offering import RANDOM
from trench_ecs.net import paces
from trench_ecs.net.absence_messages import WITH_ABSENCE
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
    protocol: int = 1
    due: float | None = None
    """From when the others may act for this player: in a match, or while its result is unseen."""
    unseen: bool = False
    """Whether the result of this player's last match has yet to be shown."""
    read: float = 0
    """When this member last looked at the chat."""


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

    def joined(self, member: Member, watch: bool, limits: Limits) -> Self:
        if watch:
            self._check_gallery(limits)
        elif self.playing or not self.free_seats:
            raise refused("under_way" if self.playing else "room_full")
        seated = replace(member, seat=None if watch else self.free_seats[0])
        return replace(self, members=(*self.members, seated))

    def entered(self, key: str, protocol: int) -> Self:
        """An older client cannot say that it has shown a result, so being sent one counts."""
        room = self._with(key, protocol=protocol)
        return room if protocol >= WITH_ABSENCE else room.seen(key)

    def returned(self, key: str, now: float) -> Self:
        """The seat comes back from the computer too. A live clock, which stood still, starts afresh."""
        room = self._with(key, away_since=None).retaken(key, now)
        if self.playing and not self.is_slow and room._timekeepers and not self._timekeepers:
            return room._with_all(due=None)._clocked(now)
        return room

    def retaken(self, key: str, now: float) -> Self:
        """The player is at the seat again, in place of any computer."""
        room = replace(self._computer(self.member(key).seat, ""), computer_turns=0)
        return room._with(key, due=None) if self._ends_turns and self.playing else room.spared(key, now)

    def spared(self, key: str, now: float) -> Self:
        """After a sign of life. It counts once in a turn, or harmless commands would hold that for ever."""
        member, until = self.member(key), now + paces.last_chance(self.setup.clock)
        if not self.playing or member.seat != self.mover or member.due is None or self.spared_until:
            return self
        if self._ends_turns:
            return replace(self, spared_until=self.turn_ends)
        return replace(self, spared_until=until) if until > member.due else self

    def dropped(self, key: str, now: float) -> Self:
        """In a slow room one stays ready, so that the match can begin when the others come."""
        return self._with(key, away_since=now, ready=self.is_slow and self.member(key).ready)

    def restarted(self, now: float) -> Self:
        """Read from disk, so nobody is connected. Long waits go on from where they were."""
        room = self
        for one in self.members:
            room = room if self.is_slow and one.away_since else room.dropped(one.key, now)
        return room

    def delayed(self, seconds: float) -> Self:
        """With all that is running out put off by the time for which the server was down."""

        def later(moment: float | None) -> float | None:
            return moment and moment + seconds

        members = (replace(one, due=later(one.due), away_since=later(one.away_since)) for one in self.members)
        room = replace(self, turn_ends=later(self.turn_ends), spared_until=later(self.spared_until))
        return replace(room, members=tuple(members))

    def seen(self, key: str) -> Self:
        member = self.member(key)
        return self._with(key, unseen=False, due=None) if member.unseen else self

    def chat_read(self, key: str, until: float) -> Self:
        return self._with(key, read=until)

    def check_result_seen(self) -> None:
        """Call it before anything that would take the last match from a seated player."""
        if late := next((one for one in self.members if one.unseen and one.seat is not None), None):
            raise refused("result_unseen", name=verbatim(late.nickname))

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
        return self.seen(key)._with(key, seat=seat, ready=False)

    def assigned(self, key: str, seat: int, computer: str, now: float, limits: Limits) -> Self:
        """Before a match the host fills the seats. In one, any player may hand over a deserted seat."""
        asker, sitter = self.member(key), self.sitter(seat)
        wait = self.safe_for(sitter, now, limits) if sitter else 0
        if seat >= len(self.computers) or wait is None or sitter == asker:
            raise refused("seat_taken")
        if self.playing and (asker.seat is None or not computer or self.computers[seat]):
            raise refused("under_way")
        # The host of a slow room may be the one who never comes.
        is_freeing = sitter and self._comes_and_goes(asker) and not computer
        if not (self.playing or is_freeing) and asker != self.host:
            raise refused("not_host")
        if sitter:
            self.check_waited(sitter, wait, now)
        room = self._unseated(sitter, limits) if sitter and not self.playing else self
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

    def renamed(self, key: str, nickname: str) -> Self:
        return self._with(key, nickname=nickname)

    def readied(self, key: str, ready: bool) -> Self:
        if self.playing or self.member(key).seat is None:
            raise refused("under_way" if self.playing else "spectator")
        return self.seen(key)._with(key, ready=ready)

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
        room = self
        if self.mover is not None and (last := self.sitter(self.mover)):
            # Where the clock ends turns, the agreed time runs on through those that a player sits out.
            was_missed = self._ends_turns and not (self.spared_until or self.computers[self.mover])
            room = room if was_missed else room._with(last.key, due=None)
        turns = self.computer_turns + 1 if mover is not None and self.computers[mover] else 0
        room = replace(room, mover=mover, computer_turns=turns)._clocked(now)
        for one in self.members if mover is None else ():
            if one.seat is not None:
                unseen = one.away_since is not None or one.protocol >= WITH_ABSENCE
                due = now + self.agreed_time if unseen else None
                room = room._computer(one.seat, "")._with(one.key, unseen=unseen, due=due)
        return room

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
            values = ("name", verbatim(member.nickname)), ("time", paces.spoken_time(wait))
            # An older game has no text for it.
            raise Refused(Phrase("net.still_moving", values, "This player has just come back."))
        if wait:
            raise refused("grace")

    def swept(self, now: float, limits: Limits) -> Self:
        """Without the spectators who have not come back in time."""
        stay = tuple(
            one for one in self.members if one.seat is not None or self.safe_for(one, now, limits) != 0
        )
        return self if len(stay) == len(self.members) else replace(self, members=stay)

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

    def _unseated(self, member: Member, limits: Limits) -> Self:
        """One who has not seen the result stays on as a spectator, so as to learn it."""
        if member.unseen and sum(one.seat is None for one in self.members) < limits.spectators:
            return self._with(member.key, seat=None, due=None)
        return self.left(member.key)

    def _check_gallery(self, limits: Limits) -> None:
        if sum(one.seat is None for one in self.members) >= limits.spectators:
            raise refused("gallery_full")

    def _with(self, key: str, **changes: Any) -> Self:
        members = tuple(replace(one, **changes) if one.key == key else one for one in self.members)
        return replace(self, members=members)

    def _with_all(self, **changes: Any) -> Self:
        return replace(self, members=tuple(replace(one, **changes) for one in self.members))

    def _computer(self, seat: int | None, name: str) -> Self:
        names = tuple(name if index == seat else other for index, other in enumerate(self.computers))
        return replace(self, computers=names)

    def _clocked(self, now: float) -> Self:
        ends = now + self.setup.clock if self.setup.clock and self.playing else None
        room = replace(self, turn_ends=ends, spared_until=None)
        mover = None if self.mover is None else self.sitter(self.mover)
        return room._with(mover.key, due=mover.due or now + self.agreed_time) if mover else room
