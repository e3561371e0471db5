"""What a server reads in a room with a match: spoilt and misplaced requests about absent players and chat.

Time passes between them. No socket is opened.
"""

import asyncio
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, cast

import orjson

from components import Turn
from tools.fuzzing.mutations import spoilt_bytes
from trench_ecs.net import jobs
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.limits import Limits
from trench_ecs.net.paces import DAY, LIVE_AGREED
from trench_ecs.net.protocol import Refused, read_reply, read_request, written
from trench_ecs.net.replies import Reply, Said
from trench_ecs.net.requests import InRoom
from trench_ecs.net.rooms import room_requests
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.rooms.storage import Store

STEPS = 40
SECRET = "for allies"


class Hearer:
    """In place of a `Peer`. What it is sent must be readable."""

    address, is_exempt, revision = "", True, 0

    def __init__(self, key: str, protocol: int) -> None:
        self.key, self.protocol, self.overheard = key, protocol, False

    def send(self, message: Reply | bytes) -> None:
        if not isinstance(message, bytes):
            read_reply(written(message))
            self.overheard |= isinstance(message, Said) and message.allies


def absence(folder: Path, chance: Random) -> None:
    asyncio.run(_session(folder, chance))


def _request(chance: Random, seq: int, turn: Turn) -> bytes:
    seat = chance.randrange(4)
    command = chance.choice([{"do": "end_turn"}, {"do": "next_phase"}, {"do": "forfeit", "player": seat}])
    good: list[dict[str, Any]] = [
        *({"type": name} for name in ("resign", "take_back", "read", "ready")),
        *({"type": name, "seat": seat} for name in ("skip", "put_out", "assign", "sit")),
        {"type": "assign", "seat": seat, "computer": "easy"},
        {"type": "seen", "match": 1},
        {"type": "say", "text": SECRET, "allies": True},
        {"type": "play", "seq": seq, "round": turn.round, "command": command},
    ]
    one = chance.choice(good)
    return spoilt_bytes(one, chance) if chance.random() < 0.4 else orjson.dumps(one)


async def _session(folder: Path, chance: Random) -> None:
    limits, clock = Limits(), chance.choice([0, 60, DAY])
    context = ServerContext(limits, Store(folder), Pool(limits), Pool(limits), ("easy",))
    setup = jobs.prepare("", "frontline", chance.choice(["two_fronts", "four_corners"]), True, clock)
    peers = [Hearer(str(number), chance.choice([2, 3])) for number in range(5)]
    members = (
        Member(one.key, one.key, "", seat, True) for one, seat in zip(peers, [0, 1, 2, 3, None], strict=True)
    )
    host = RoomHost(context, Stored(Room("FUZZY", setup, ("",) * 4, members=tuple(members))))
    host.peers = {one.key: cast(Peer, one) for one in peers}
    for one in peers:
        host.room = host.room.entered(one.key, one.protocol)
    await host.change(host.room)
    for seq in range(1, STEPS):
        assert host.trail
        host.room = host.room.delayed(-chance.choice([0, 0, 60, LIVE_AGREED, DAY]))
        with suppress(Refused):
            request, peer = read_request(_request(chance, seq, host.trail.turn)), chance.choice(peers)
            if isinstance(request, InRoom) and peer.key in host.peers:
                await room_requests.handle(host, cast(Peer, peer), request)
        assert host.room.matches > 1 or not host.room.playing or not peers[-1].overheard
    assert context.store.read("FUZZY").chat == host.chat
