"""Answers a client that is in no room: the list, how its seats stand, and opening or entering a room."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from time import time
from typing import TypeVar

from trench_ecs.net.absence_messages import ResignNow, Seen
from trench_ecs.net.credentials import as_code, hashed, invitation_key, is_same, new_code, opens
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.limits import ROOMS_LISTED
from trench_ecs.net.lobby.challenges import Challenges
from trench_ecs.net.lobby.housekeeping import Housekeeping
from trench_ecs.net.lobby.room_keeper import RoomKeeper
from trench_ecs.net.lobby.summaries import gone, is_empty, listing_of
from trench_ecs.net.older_clients import check_can_play
from trench_ecs.net.protocol import refused
from trench_ecs.net.replies import Listing, Rooms
from trench_ecs.net.requests import (
    Create,
    InLobby,
    InRoom,
    Join,
    Leave,
    ListRooms,
    MoveCommander,
    Rejoin,
    Upload,
)
from trench_ecs.net.rooms import admission, configuring
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.seat_messages import Claim
from trench_ecs.net.status_messages import AskedSeat, SeatStatus, Status, Statuses

log = logging.getLogger(__name__)
T = TypeVar("T")
WAYS_OUT = Leave, ResignNow, Seen
"""No quota refuses these."""


class Lobby:
    def __init__(self, context: ServerContext, prefix: str) -> None:
        self._context, self._prefix = context, prefix
        self.rooms = RoomKeeper(context)
        self.room_hosts = self.rooms.awake
        self.housekeeping = Housekeeping(self.rooms, context.limits)
        self._quotas = self.rooms.quotas
        self._entering: set[str] = set()
        """The codes of the rooms that somebody is being let into."""
        # A thread of its own, so that a flood of guesses does not queue before the disk's work.
        self._hasher = ThreadPoolExecutor(1)
        self._challenges = Challenges(self.key_for)

    async def handle(self, peer: Peer, request: InLobby) -> RoomHost | None:
        """The room in which the peer now is, if any."""
        match request:
            case ListRooms():
                peer.send(Rooms(self._listings(peer)))
            case Status(seats):
                peer.send(Statuses(tuple(filter(None, map(self._status, seats)))))
            case Upload():
                configuring.take_upload(peer, request)
            case Create():
                return await self._create(peer, request)
            case Join():
                return await self._join(peer, request)
            case Claim():
                self._challenges.answer(peer, request)
            case Rejoin(code):
                token = self._challenges.token_in(peer, request)
                return await self._enter(code, peer, lambda host: admission.rejoin(host, peer, token))
        return None

    async def keep_house(self) -> None:
        await self.housekeeping.run()

    def key_for(self, code: str, handle: str) -> str:
        """The key of the member with this handle, or an empty text. It wakes no room."""
        summary = self.rooms.summary(as_code(code))
        holder = summary.holder(handle) if summary else None
        return holder.key if holder else ""

    def charge(self, peer: Peer, room_host: RoomHost, request: InRoom) -> None:
        """Have the peer answer for what this request writes, or refuse it. Hold the room's lock."""
        if not isinstance(request, MoveCommander):
            self.rooms.bill(room_host, payer := self._quotas.payer_for(peer))
            if not isinstance(request, WAYS_OUT):
                self._quotas.check_writing(payer)

    def _listings(self, peer: Peer) -> tuple[Listing, ...]:
        """Rooms with people, the open ones first. Then the sleepers in which this address has played."""
        awake = [host.room for host in self.room_hosts.values() if host.room.members]
        awake.sort(key=lambda room: (is_empty(room), room.playing, not room.free_seats))
        own = self._quotas.rooms_of(self._quotas.payer_for(peer))
        listings = {room.code: listing_of(room) for room in awake[:ROOMS_LISTED]}
        for code in islice(chain(reversed(own), self.rooms.asleep.codes()), 2 * ROOMS_LISTED):
            if len(listings) < ROOMS_LISTED and (sleeper := self.rooms.asleep.get(code)):
                listings[code] = sleeper.summary.listing
        return tuple(listings.values())

    def _status(self, asked: AskedSeat) -> SeatStatus | None:
        if summary := self.rooms.summary(code := as_code(asked.code)):
            return summary.status(asked, time())
        return None if code in self.rooms.unreadable else gone(asked)

    async def _create(self, peer: Peer, wish: Create) -> RoomHost:
        content, looks = configuring.uploaded(peer, wish)
        self._check_new_room(peer, 0)
        setup = await configuring.prepared(self._context, wish, content, looks)
        password = wish.password and await self._hash(partial(hashed, wish.password))
        self._check_new_room(peer, len(content) + len(looks))
        code = new_code(self._prefix)
        while code in self.rooms or self._context.store.has(code):
            code = new_code(self._prefix)
        room = Room(
            code,
            setup,
            setup.scripted or ("",) * len(setup.teams),
            password,
            opener=self._quotas.payer_for(peer),
        )
        self.rooms.open(Stored(room, content, looks=looks))
        log.info("room %s is opened", code)
        return await self._enter(code, peer, lambda host: admission.join(host, peer, watch=False))

    async def _join(self, peer: Peer, wish: Join) -> RoomHost:
        room = (await self.rooms.wake(as_code(wish.code))).room
        check_can_play(peer.protocol, room.setup)
        is_locked = room.password and not is_same(wish.key, invitation_key(room.password))
        if is_locked and not wish.password:
            raise refused("needs_password")
        if is_locked and not await self._hash(partial(opens, wish.password, room.password)):
            raise refused("wrong_password")

        async def admit(room_host: RoomHost) -> None:
            check_can_play(peer.protocol, room_host.room.setup)
            if not room_host.peers:
                self._check_place(peer, "server_full", room.code)
            await admission.join(room_host, peer, wish.watch)

        return await self._enter(room.code, peer, admit)

    async def _enter(self, code: str, peer: Peer, admit: Callable[[RoomHost], Awaitable[None]]) -> RoomHost:
        """Wakes the room, however full the server is."""
        code, payer = as_code(code), self._quotas.payer_for(peer)
        while True:
            room_host = await self.rooms.wake(code)
            async with room_host.lock:
                # It fell asleep, or was deleted, while this waited for the lock.
                if room_host.closed:
                    continue
                self.rooms.bill(room_host, payer)
                self._entering.add(code)
                try:
                    await admit(room_host)
                finally:
                    self._entering.remove(code)
                self.rooms.bill(room_host)
                return room_host

    def _check_new_room(self, peer: Peer, size: int) -> None:
        self._check_place(peer, "no_more_rooms")
        self._quotas.check_new_room(self._quotas.payer_for(peer), size, time())

    def _check_place(self, peer: Peer, refusal: str, besides: str = "") -> None:
        """A room takes a place only while somebody is in it or on the way in, or a computer plays on."""
        in_use = Counter(
            self._holder_of(host)
            for code, host in self.room_hosts.items()
            if code != besides and (host.peers or code in self._entering or host.room.computer_to_move)
        )
        if not self._quotas.has_place(in_use):
            raise refused(refusal)
        self._quotas.check_share(self._quotas.payer_for(peer), in_use)

    def _holder_of(self, room_host: RoomHost) -> str:
        """The hashed address that keeps a room in use."""
        first = next(iter(room_host.peers.values()), None)
        return self._quotas.payer_for(first) if first else self._quotas.accounts[room_host.room.code].payer

    async def _hash(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._hasher.submit(job))
