"""Who is in a room, and who may do what. It knows no socket and no clock: a change gives a new room."""

from dataclasses import replace
from typing import Any, Self

from components import Turn, record
from trench_ecs.content.offering import RANDOM
from trench_ecs.net import paces
from trench_ecs.net.absence_messages import STAND_IN, WITH_ABSENCE
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import refused
from trench_ecs.net.rooms.room_record import Member, RoomRecord


@record
class Room(RoomRecord):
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
        seat = self.member(key).seat
        room = replace(self._computer(seat, ""), computer_turns=0)
        if not self.playing:
            return room
        if self._ends_turns or seat != self.mover:
            return room._with(key, due=None)
        # A slow clock has begun afresh with each turn of a stand-in.
        return (room._with(key, due=self.turn_ends) if self.is_slow else room).spared(key, now)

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
        return self._with(key, unseen=False, due=None, freed=None) if member.unseen else self

    def chat_read(self, key: str, until: float) -> Self:
        return self._with(key, read=until)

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

    def played(self, key: str, seq: int) -> Self:
        return self._with(key, played=seq)

    def moved_on(self, mover: int | None, now: float) -> Self:
        """After a command. With no mover the match is over, and seats that were handed over come back."""
        if mover == self.mover:
            return self
        room = self
        if self.mover is not None and (last := self.sitter(self.mover)):
            # The agreed time runs on through the turns that a stand-in plays, or that a live clock ends.
            was_missed = self.computers[self.mover] or (self._ends_turns and not self.spared_until)
            room = room if was_missed else room._with(last.key, due=None)
        turns = self.computer_turns + 1 if mover is not None and self.computers[mover] else 0
        room = replace(room, mover=mover, computer_turns=turns)._clocked(now)
        for one in self.members if mover is None else ():
            if one.seat is not None:
                unseen = one.away_since is not None or one.protocol >= WITH_ABSENCE
                due = now + self.agreed_time if unseen else None
                room = room._computer(one.seat, "")._with(one.key, unseen=unseen, due=due)
        return room

    def swept(self, now: float, limits: Limits) -> Self:
        """Without the spectators who have not come back in time."""
        stay = tuple(
            one for one in self.members if one.seat is not None or self.safe_for(one, now, limits) != 0
        )
        return self if len(stay) == len(self.members) else replace(self, members=stay)

    def _unseated(self, member: Member, limits: Limits) -> Self:
        """One who has not seen the result stays on as a spectator, to learn it and get the replay."""
        if member.unseen and sum(one.seat is None for one in self.members) < limits.spectators:
            # At the end of the line, or coming to look would make a former host the host again.
            others = tuple(one for one in self.members if one.key != member.key)
            room = replace(self, members=(*others, member))
            return room._with(member.key, seat=None, due=None, freed=(self.matches, member.seat))
        return self.left(member.key)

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
