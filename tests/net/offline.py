"""A lobby with no sockets and no housekeeping of its own, so that a test decides what happens when."""

import asyncio
from dataclasses import replace
from functools import wraps
from time import time

import pytest

from components import EndTurn
from tests.net.serving import CLASSIC
from trench_ecs.net.credentials import handle_of
from trench_ecs.net.gate.origins import Origin
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.lobby import Lobby
from trench_ecs.net.lobby.usage import UsageFile
from trench_ecs.net.protocol import Refused, read_reply, written
from trench_ecs.net.replies import Joined, Rooms
from trench_ecs.net.requests import Assign, Join, ListRooms, Play, Ready, Rejoin
from trench_ecs.net.rooms import room_requests
from trench_ecs.net.rooms.room_host import ServerContext
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.status_messages import AskedSeat, Status, Statuses


def in_loop(test):
    return wraps(test)(lambda *given, **named: asyncio.run(asyncio.wait_for(test(*given, **named), 120)))


class Inline:
    """In place of the workers."""

    async def run(self, job, *_, **__):
        return job()


class Offline:
    def __init__(self, folder, **limits):
        self.store = Store(folder)
        context = ServerContext(Limits(pause=0, **limits), self.store, Inline(), Inline(), ("rush",))
        self.lobby = Lobby(context, "")
        self.rooms = self.lobby.rooms

    def guest(self, nickname="Ann", address=""):
        return Guest(self.lobby, nickname, address)

    async def settle(self, later=0):
        """Keep house, as if so many seconds from now, until there is nothing more to do."""
        for _ in range(3):
            self.lobby.housekeeping.sweep(time() + later)
            await asyncio.gather(*self.lobby.housekeeping._chores.values())

    async def pair(self, wish=CLASSIC, addresses=("", "")):
        """Two players at the start of a match."""
        ann, bob = self.guest("Ann", addresses[0]), self.guest("Bob", addresses[1])
        await ann.ask(wish)
        await bob.ask(Join(ann.code))
        await ann.ask(Ready())
        await bob.ask(Ready())
        return ann, bob

    async def against_computer(self, wish=CLASSIC, address=""):
        ann = self.guest("Ann", address)
        for request in (wish, Assign(1, "rush"), Ready()):
            await ann.ask(request)
        return ann

    async def abandoned(self, address="", wish=CLASSIC):
        """The only player of a room that waits for a second, and that has fallen asleep."""
        await (ann := self.guest("Ann", address)).ask(wish)
        await self.sleep(ann)
        return ann

    async def sleep(self, *guests):
        for guest in guests:
            guest.hang_up()
        await self.settle()


class Guest(Peer):
    """It keeps what it is sent. With no address it is exempt."""

    def __init__(self, lobby, nickname, address):
        super().__init__(None, Limits(), Origin(address, not address), lambda: None)
        self.lobby, self.nickname = lobby, nickname
        self.host, self.got, self._seq = None, [], 0

    def send(self, message):
        self.got.append(read_reply(message if isinstance(message, bytes) else written(message)))

    def refuse(self, refusal):
        self.got.append(refusal.reason)

    def last(self, kind):
        return next(one for one in reversed(self.got) if isinstance(one, kind))

    @property
    def code(self):
        return self.first_joined.code

    @property
    def first_joined(self):
        return next(one for one in self.got if isinstance(one, Joined))

    async def ask(self, request):
        if not self.host:
            self.host = await self.lobby.handle(self, request)
            return
        async with self.host.lock:
            self.lobby.charge(self, self.host, request)
            await room_requests.handle(self.host, self, request)

    async def refusal(self, request):
        with pytest.raises(Refused) as refusal:
            await self.ask(request)
        return refusal.value.reason

    async def play(self, command=None):
        self._seq += 1
        await self.ask(Play(self._seq, self.host.trail.turn.round, command or EndTurn()))

    def hang_up(self):
        self.host.drop(self)
        self.host = None

    async def come_back(self, server=None):
        self.lobby = server.lobby if server else self.lobby
        await self.ask(Rejoin(self.code, self.first_joined.token))

    async def status(self, server):
        await (asker := server.guest()).ask(Status((AskedSeat(self.code, handle_of(self.key)),)))
        return next(iter(asker.last(Statuses).seats), None)

    async def listed(self):
        await self.ask(ListRooms())
        return [one.code for one in self.last(Rooms).rooms]


def switch_off(folder, seconds):
    """Leave a server's files as if it had stopped so long ago."""
    store, file = Store(folder), UsageFile(folder)
    for stored in store.read_all():
        room = replace(stored.room.delayed(-seconds), touched=stored.room.touched - seconds)
        store.write(replace(stored, room=room))
    usage = file.read()
    outages = tuple((start - seconds, end - seconds) for start, end in usage.outages)
    file.write(replace(usage, alive=time() - seconds, outages=outages))
