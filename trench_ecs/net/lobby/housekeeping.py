"""What happens in a server's rooms as time passes: computers' turns, clocks, falling asleep and expiry."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic, time

from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.room_keeper import RoomKeeper
from trench_ecs.net.protocol import Refused
from trench_ecs.net.rooms.absence import end_overdue_turn
from trench_ecs.net.rooms.computer import play_turn
from trench_ecs.net.rooms.room_host import RoomHost

log = logging.getLogger(__name__)
SWEEP = 0.25
REST_AFTER_FAULT = 5
HEARTBEAT = 60
"""How often the server notes that it runs. After a kill, up to so many seconds more count as an outage."""
CLOSING_TIME = 3


class Housekeeping:
    def __init__(self, rooms: RoomKeeper, limits: Limits) -> None:
        self._rooms, self._limits = rooms, limits
        self._chores: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._heartbeat = monotonic() + HEARTBEAT

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SWEEP)
            try:
                self.sweep(time())
            except Exception:
                log.exception("the housekeeping failed")
                await asyncio.sleep(REST_AFTER_FAULT)

    def sweep(self, now: float) -> None:
        """It looks only at the rooms that are awake."""
        self._rooms.notice_pause()
        while self._rooms.interrupted:
            self._start(code := self._rooms.interrupted.pop(), "waking", partial(self._wake, code))
        for code, room_host in self._rooms.awake.items():
            if room_host.room.computer_to_move:
                self._start(code, "computer", partial(play_turn, room_host))
            if room_host.room.is_overdue(now):
                self._start(code, "clock", partial(_end_overdue_turn, room_host))
            if room_host.lock.locked():
                continue
            if (swept := room_host.room.swept(now, self._limits)) is not room_host.room:
                room_host.adopt(swept)
            if not room_host.peers and (code, "computer") not in self._chores:
                self._start(code, "falling asleep", partial(self._rooms.put_to_sleep, room_host))
        self._rooms.delete_expired(now)
        if self._rooms.quotas.has_news or monotonic() > self._heartbeat:
            self._heartbeat = monotonic() + HEARTBEAT
            self._start("", "saving of usage", self._rooms.save_usage)

    async def finish(self) -> None:
        """Once the clients have gone. A room that takes too long to fall asleep is as if killed."""
        hosts = list(self._rooms.awake.values())
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_TIME):
                await asyncio.gather(*map(self._put_to_sleep_at_once, hosts))
        self._rooms.notice_pause()
        await self._rooms.save_usage()
        for chore in self._chores.values():
            chore.cancel()

    async def _put_to_sleep_at_once(self, room_host: RoomHost) -> None:
        try:
            await self._rooms.put_to_sleep(room_host, at_once=True)
        except Exception:
            log.exception("room %s: the falling asleep failed", room_host.room.code)

    async def _wake(self, code: str) -> None:
        with suppress(Refused):
            await self._rooms.wake(code)

    def _start(self, code: str, name: str, chore: Callable[[], Awaitable[None]]) -> None:
        """Unless it is running already."""
        key = code, name

        async def run() -> None:
            try:
                await chore()
            except Refused as refusal:
                log.warning("room %s: the %s must wait: %s", *key, refusal.reason.key)
                await asyncio.sleep(REST_AFTER_FAULT)
            except Exception:
                log.exception("room %s: the %s failed", *key)
                await asyncio.sleep(REST_AFTER_FAULT)
            finally:
                del self._chores[key]

        if key not in self._chores:
            self._chores[key] = asyncio.create_task(run())


async def _end_overdue_turn(room_host: RoomHost) -> None:
    async with room_host.lock:
        if not room_host.closed:
            await end_overdue_turn(room_host)
