"""All the rooms of a server: making one, finding one, and what happens in them as time passes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import time
from typing import TypeVar

from systems.feature import REGISTRY
from trench_ecs.net import admission, jobs
from trench_ecs.net.computer import play_turn
from trench_ecs.net.content import is_shipped
from trench_ecs.net.credentials import as_code, hashed, new_code, opens
from trench_ecs.net.limits import LARGEST_CONTENT, ROOMS_LISTED
from trench_ecs.net.older_clients import check_can_play
from trench_ecs.net.peer import Peer
from trench_ecs.net.protocol import as_text, refused
from trench_ecs.net.replies import Rooms
from trench_ecs.net.requests import Create, InLobby, Join, ListRooms, Rejoin, Upload
from trench_ecs.net.room import Room
from trench_ecs.net.room_host import RoomHost, ServerContext
from trench_ecs.net.status_messages import AskedSeat, SeatStatus, Status, Statuses
from trench_ecs.net.storage import Stored
from trench_ecs.net.summaries import gone, summary_of

log = logging.getLogger(__name__)
T = TypeVar("T")
SWEEP = 0.25
REST_AFTER_FAULT = 5


class Lobby:
    def __init__(self, context: ServerContext, prefix: str) -> None:
        self._context, self._prefix = context, prefix
        self.room_hosts: dict[str, RoomHost] = {}
        self._chores: dict[tuple[str, str], asyncio.Task[None]] = {}
        # A thread of its own, so that a flood of guesses does not queue before the disk's work.
        self._hasher = ThreadPoolExecutor(1)
        for stored in context.store.read_all():
            woken = Stored(stored.room.restarted(time()), stored.content, stored.trail)
            self.room_hosts[stored.room.code] = RoomHost(context, woken)

    async def handle(self, peer: Peer, request: InLobby) -> RoomHost | None:
        """The table at which the peer now is, if any."""
        match request:
            case ListRooms():
                rooms = [room_host.room for room_host in self.room_hosts.values() if room_host.room.members]
                rooms.sort(key=lambda room: (room.playing, not room.free_seats))
                peer.send(Rooms(tuple(room.listing() for room in rooms[:ROOMS_LISTED])))
            case Status(seats):
                peer.send(Statuses(tuple(map(self._status, seats))))
            case Upload(text, first):
                peer.upload = text if first else peer.upload + text
                if len(peer.upload.encode()) > LARGEST_CONTENT:
                    raise refused("content_too_large", final=True, limit=LARGEST_CONTENT // 2**10)
            case Create():
                return await self._create(peer, request)
            case Join(code, password, watch):
                check_can_play(peer.protocol, self._find(code).room.setup)
                stored = self._find(code).room.password
                if stored and not password:
                    raise refused("needs_password")
                if stored and not await self._hash(partial(opens, password, stored)):
                    raise refused("wrong_password")
                return await self._enter(code, lambda room_host: admission.join(room_host, peer, watch))
            case Rejoin(code, token):
                return await self._enter(code, lambda room_host: admission.rejoin(room_host, peer, token))
        return None

    async def keep_house(self) -> None:
        while True:
            await asyncio.sleep(SWEEP)
            now, limits = time(), self._context.limits
            for room_host in list(self.room_hosts.values()):
                if room_host.room.computer_to_move:
                    self._start(room_host, "computer", play_turn)
                if room_host.room.is_overdue(now):
                    self._start(room_host, "clock", _end_overdue_turn)
                if room_host.lock.locked():
                    continue
                if (swept := room_host.room.swept(now, limits)) is not room_host.room:
                    room_host.adopt(swept)
                if room_host.room.is_expired(now, limits):
                    log.info("room %s is closed", room_host.room.code)
                    self.room_hosts.pop(room_host.room.code).close()

    async def _create(self, peer: Peer, wish: Create) -> RoomHost:
        content, peer.upload = peer.upload, ""
        self._check_space()
        if missing := sorted({*wish.plugins} - {*REGISTRY.plugins}):
            raise refused("server_needs_plugin", names=as_text(", ".join(missing), 200))
        content = "" if is_shipped(content, wish.ruleset, wish.map) else content
        job = partial(jobs.prepare, content, wish.ruleset, wish.map, wish.fog, wish.clock)
        setup = await self._context.referees.run(job) if content else job()
        password = wish.password and await self._hash(partial(hashed, wish.password))
        self._check_space()
        code = new_code(self._prefix)
        while code in self.room_hosts or self._context.store.has(code):
            code = new_code(self._prefix)
        room = Room(code, setup, ("",) * len(setup.teams), password)
        self.room_hosts[code] = RoomHost(self._context, Stored(room, content))
        log.info("room %s is opened", code)
        return await self._enter(code, lambda room_host: admission.join(room_host, peer, watch=False))

    def _status(self, asked: AskedSeat) -> SeatStatus:
        room_host = self.room_hosts.get(as_code(asked.code))
        if not (room_host and room_host.room.members):
            return gone(asked)
        round = room_host.trail.turn.round if room_host.trail else 0
        return summary_of(room_host.room, round).status(asked, time())

    def _check_space(self) -> None:
        if len(self.room_hosts) >= self._context.limits.rooms:
            raise refused("no_more_rooms")

    def _find(self, code: str) -> RoomHost:
        if (room_host := self.room_hosts.get(as_code(code))) is None:
            raise refused("no_such_room")
        return room_host

    async def _enter(self, code: str, admit: Callable[[RoomHost], Awaitable[None]]) -> RoomHost:
        room_host = self._find(code)
        async with room_host.lock:
            if room_host.closed:
                raise refused("no_such_room")
            await admit(room_host)
        return room_host

    async def _hash(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._hasher.submit(job))

    def _start(self, room_host: RoomHost, name: str, chore: Callable[[RoomHost], Awaitable[None]]) -> None:
        """Unless it is running already."""
        key = room_host.room.code, name

        async def run() -> None:
            try:
                await chore(room_host)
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
            await room_host.end_overdue_turn()
