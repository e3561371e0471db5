"""What a server reads about sleeping rooms: its usage file, a room's last line, and a status request."""

import asyncio
from pathlib import Path
from random import Random
from time import time
from typing import Any, cast

import orjson

from tools.fuzzing.messages import Listener
from tools.fuzzing.mutations import spoilt_bytes
from trench_ecs.net.credentials import handle_of
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.lobby import Lobby
from trench_ecs.net.paces import DAY
from trench_ecs.net.protocol import read_request
from trench_ecs.net.replies import ContentName, RoomSetup
from trench_ecs.net.requests import InLobby, Join, ListRooms
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Change, Stored, first_line, line_of
from trench_ecs.net.rooms.room_host import ServerContext
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.rooms.storage import Store

CODE = "ABCDE"
SETUP = RoomSetup(
    ContentName("classic", "Classic"), ContentName("classic_field", "Field"), (None, None), clock=DAY
)
STATUS = {"type": "status", "seats": [{"code": CODE, "handle": handle_of("ann")}, {"code": "", "handle": ""}]}


def sleepers(folder: Path, chance: Random) -> None:
    now, members = int(time()), (Member("ann", "Ann", seat=0, away_since=1000),)
    room = Room(
        CODE, SETUP, ("", ""), members=members, touched=now - 50, opener="ab", shares=(("ab", 9), ("", 5))
    )
    usage = {"version": 1, "salt": "00", "alive": now, "outages": [[5, 9], [20, 40]], "opened": {"ab": now}}
    inputs: list[Any] = [usage, orjson.loads(line_of(Change(room))), STATUS]
    texts, place = list(map(orjson.dumps, inputs)), chance.randrange(len(inputs))
    texts[place] = spoilt_bytes(inputs[place], chance)
    (folder / "usage.json").write_bytes(texts[0])
    (folder / f"{CODE}.room").write_bytes(first_line(Stored(room)) + texts[1] + b"\n")
    asyncio.run(_visit(folder, texts[2]))


async def _visit(folder: Path, status: bytes) -> None:
    limits, peer = Limits(), cast(Peer, Listener())
    lobby = Lobby(ServerContext(limits, Store(folder), Pool(limits), Pool(limits), ()), "")
    try:
        for request in (read_request(status), ListRooms(), Join(CODE)):
            if isinstance(request, InLobby) and (host := await lobby.handle(peer, request)):
                host.drop(peer)
    finally:
        await lobby.housekeeping.finish()
        lobby.rooms.delete_expired(time() + 100 * DAY)
