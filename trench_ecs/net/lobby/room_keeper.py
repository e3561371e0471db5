"""Keeps a server's rooms: in memory while anybody is in them, and otherwise asleep on disk."""

import asyncio
import logging
from dataclasses import replace
from time import time

from components import Turn
from trench_ecs.content.problems import BadInput
from trench_ecs.net.lobby.expiry import lifetime
from trench_ecs.net.lobby.quotas import Quotas, RoomAccount
from trench_ecs.net.lobby.sleepers import Sleeper, Sleepers
from trench_ecs.net.lobby.summaries import Summary, summary_of
from trench_ecs.net.lobby.usage import Outages, Usage, UsageFile
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext

log = logging.getLogger(__name__)
LONGEST_PAUSE = 30
"""A server that has not run for more seconds was suspended, which counts as an outage."""
UNRECORDED = 32 * 2**10
"""A room's file tells who caused its bytes, to within so many."""
DELETED_AT_ONCE = 20


class RoomKeeper:
    """A room is in `awake` or in `asleep`, never in both. Its file is whole at every moment."""

    def __init__(self, context: ServerContext) -> None:
        self._context, self._store = context, context.store
        self.awake: dict[str, RoomHost] = {}
        self.asleep = Sleepers()
        self.unreadable: set[str] = set()
        """The codes of files that could not be used. They are left as they are."""
        self.interrupted: list[str] = []
        """The sleepers in which a computer player was to move when the server stopped."""
        self._waking: dict[str, asyncio.Task[None]] = {}
        self._as_woken: dict[str, float] = {}
        """Each woken room's `touched` then, which shows whether anything has happened since."""
        self._usage_file, self._alive = UsageFile(self._store.folder), time()
        self._usage, self._saving = self._usage_file.read(), asyncio.Lock()
        self._outages = Outages(self._usage.outages)
        if codes := self._store.codes():
            self._outages.add(self._usage.alive, self._alive)
        self.quotas = Quotas(context.limits, self._usage, self._store.folder)
        self._find_rooms(codes)
        # Before any room is written with this salt, or with this outage made up for.
        self._usage_file.write(self._usage_now())
        self._alive = time()

    def __len__(self) -> int:
        return len(self.awake) + len(self.asleep)

    def __contains__(self, code: str) -> bool:
        return code in self.awake or self.asleep.get(code) is not None

    def summary(self, code: str) -> Summary | None:
        if (host := self.awake.get(code)) and host.room.members:
            return summary_of(host.room, host.trail.turn if host.trail else None)
        sleeper = self.asleep.get(code)
        return sleeper.summary if sleeper else None

    def open(self, stored: Stored) -> None:
        self.awake[stored.room.code] = RoomHost(self._context, stored)
        self.quotas.note_new_room(stored.room.code, stored.room.opener, time())

    async def wake(self, code: str) -> RoomHost:
        """It may fall asleep again unless its lock is held, and is then `closed`."""
        while (host := self.awake.get(code)) is None:
            if code not in self and code not in self.unreadable:
                raise refused("no_such_room")
            if code not in self._waking:
                self._waking[code] = asyncio.create_task(self._read(code))
            # Others may wait for the same reading, so one who hangs up must not cancel it.
            await asyncio.shield(self._waking[code])
        return host

    async def put_to_sleep(self, host: RoomHost, at_once: bool = False) -> None:
        """Unless somebody has come meanwhile. With `at_once`, a computer player's turn is not waited for."""
        async with host.lock:
            if host.closed or host.peers or not host.room.members:
                return
            if host.room.computer_to_move and not at_once:
                return
            code = host.room.code
            # One who only knocked must not keep the room from expiring.
            if self._as_woken.get(code) != host.room.touched:
                self.bill(host, exactly=True)
                try:
                    await host.rest()
                except Refused:
                    log.warning("room %s sleeps as it was last written", code)
                self._measure(code)
            self._release(host)
            sleeper = self._sleeper(host.room, host.trail.turn if host.trail else None)
            self.asleep.add(sleeper._replace(heavy=host.heavy, figures=tuple(host.figures.values())))

    def bill(self, host: RoomHost, payer: str | None = None, exactly: bool = False) -> None:
        """Count what the file has gained, and have `payer` answer for what comes. Hold the room's lock."""
        known, size = self.quotas.accounts[host.room.code], self._store.size(host.room.code)
        # Counting after every command would cost a twentieth as much as playing it.
        if not exactly and payer == known.payer and 0 <= size - known.size < UNRECORDED // 8:
            return
        account = self._measure(host.room.code, payer)
        if exactly or abs(account.size - sum(share for _, share in host.room.shares)) > UNRECORDED:
            host.room = replace(host.room, shares=account.shares)

    def delete_expired(self, now: float) -> None:
        for host in list(self.awake.values()):
            room = host.room
            # A room that all have just left is touched as it falls asleep, and is judged then.
            is_judged = (host.peers or not room.members) and not host.lock.locked()
            if is_judged and now > self._expiry(room):
                self._release(host)
                host.close()
                self._forget(room.code)
        for code in self.asleep.expired(now)[:DELETED_AT_ONCE]:
            if code not in self._waking:
                self.asleep.remove(code)
                if code not in self.unreadable:
                    self._store.delete(code)
                self._forget(code)

    def notice_pause(self) -> None:
        """Call it often. Time in which the machine was suspended counts against nobody."""
        before, self._alive = self._alive, time()
        if self._alive - before > LONGEST_PAUSE:
            self._outages.add(before, self._alive)
            self.asleep.put_off(self._alive - before)
            for host in self.awake.values():
                host.adopt(host.room.delayed(self._alive - before))

    async def save_usage(self) -> None:
        async with self._saving:
            for code in self.awake:
                self._measure(code)
            await asyncio.to_thread(self._usage_file.write, self._usage_now())

    def _usage_now(self) -> Usage:
        usage = replace(self._usage, alive=self._alive, outages=self._outages.all)
        return self.quotas.noted_in(usage, self._alive)

    def _find_rooms(self, codes: list[str]) -> None:
        found = []
        for code in codes:
            try:
                room, turn, size = self._store.latest(code)
            except BadInput as error:
                log.warning("a room is left out: %s", error.problems[0])
                self.unreadable.add(code)
                continue
            if not (room := self._resumed(room)).members:
                self._store.delete(code)
                continue
            found.append((room.touched, self._sleeper(room, turn)))
            self.quotas.enter(code, _account_of(room, size))
            if room.computer_to_move:
                self.interrupted.append(code)
        for _, sleeper in sorted(found, key=lambda pair: pair[0]):
            self.asleep.add(sleeper)

    async def _read(self, code: str) -> None:
        try:
            # In a thread, so that other rooms go on.
            stored = await asyncio.to_thread(self._store.read, code)
            host = RoomHost(self._context, replace(stored, room=self._resumed(stored.room)))
        except BadInput as error:
            log.warning("a room cannot be woken: %s", error.problems[0])
            if self._store.has(code):
                # The fault may pass, so the next who comes tries again.
                self.unreadable.add(code)
                raise refused("room_unreadable") from None
            self.asleep.remove(code)
            self.unreadable.discard(code)
            self._forget(code)
            raise refused("no_such_room") from None
        finally:
            del self._waking[code]
        if sleeper := self.asleep.get(code):
            host.heavy |= sleeper.heavy
            host.figures |= {one.seat: one for one in sleeper.figures}
        if code not in self.quotas.accounts:
            self.quotas.enter(code, _account_of(host.room, self._store.size(code)))
        self.unreadable.discard(code)
        self.asleep.remove(code)
        self.awake[code], self._as_woken[code] = host, host.room.touched

    def _resumed(self, room: Room) -> Room:
        """A room from disk, as it is now. Only an outage is a restart: mere sleep changes nothing."""
        if lost := self._outages.seconds_since(room.touched):
            return room.delayed(lost).restarted(self._outages.all[-1][1])
        for member in room.members:
            # The disk was full as it fell asleep, or the clock has been put back.
            room = room.dropped(member.key, time()) if member.away_since is None else room
        return room

    def _sleeper(self, room: Room, turn: Turn | None) -> Sleeper:
        return Sleeper(summary_of(room, turn), self._expiry(room))

    def _expiry(self, room: Room) -> float:
        return room.touched + lifetime(room, self._context.limits) + self._outages.seconds_since(room.touched)

    def _measure(self, code: str, payer: str | None = None) -> RoomAccount:
        account = self.quotas.accounts[code].grown(self._store.size(code))
        self.quotas.enter(code, account := account if payer is None else account._replace(payer=payer))
        return account

    def _release(self, host: RoomHost) -> None:
        host.closed = True
        del self.awake[host.room.code]
        self._as_woken.pop(host.room.code, None)

    def _forget(self, code: str) -> None:
        log.info("room %s is closed", code)
        self.quotas.enter(code, None)


def _account_of(room: Room, size: int) -> RoomAccount:
    return RoomAccount(room.opener, room.shares, room.opener).scaled(size)
