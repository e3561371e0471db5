"""What a server reads: the messages of a short session, and a room's content. No socket is opened."""

import asyncio
from pathlib import Path
from random import Random
from typing import Any, cast

import orjson

from components import Map, Ruleset
from tools.fuzzing.files import RULESETS
from tools.fuzzing.mutations import spoilt_bytes
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.content import exported
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.lobby import Lobby
from trench_ecs.net.protocol import VERSION, check_version, read_request, written
from trench_ecs.net.replies import Reply
from trench_ecs.net.requests import InLobby, InRoom
from trench_ecs.net.rooms import room_requests
from trench_ecs.net.rooms.room_host import ServerContext
from trench_ecs.net.rooms.storage import Store

COMMANDS: list[dict[str, Any]] = [
    {"do": "buy", "offer": 0},
    {"do": "arrange", "unit": [1, 4], "to": [1, 3]},
    {"do": "next_phase"},
    {"do": "move", "unit": [1, 3], "to": [2, 3]},
    {"do": "undo"},
]
LAST_WORDS: list[dict[str, Any]] = [
    *({"do": do, "unit": [1, 3], "target": [4, 4]} for do in ("attack", "skill")),
    {"do": "merge", "unit": [1, 3], "onto": [1, 4]},
    {"do": "doctrine", "choice": 0},
    {"do": "power", "at": [0, 5], "skill": "drumfire", "target": [4, 4]},
]
SESSION: list[dict[str, Any]] = [
    {"type": "hello", "protocol": 1, "nickname": "Ann", "commander": ""},
    {"type": "list"},
    {"type": "create", "ruleset": "frontline", "map": "open", "fog": True, "password": "", "clock": 60},
    {"type": "sit", "seat": 1},
    {"type": "sit", "seat": 0},
    {"type": "assign", "seat": 1, "computer": "easy"},
    {"type": "say", "text": "Hello"},
    {"type": "ready", "ready": True},
    {"type": "walk", "x": 3, "y": 4},
    *({"type": "play", "seq": 1 + n, "round": 1, "command": one} for n, one in enumerate(COMMANDS)),
]


class Listener:
    """In place of a `Peer`. A reply must at least be writable."""

    nickname, commander, key, upload, protocol = "Ann", "", "", "", VERSION
    looks, has, revision = "", "", 0
    address, is_exempt = "203.0.113.7", False

    def send(self, message: Reply | bytes) -> None:
        if not isinstance(message, bytes):
            written(message)


def messages(folder: Path, chance: Random) -> None:
    if chance.random() < 0.25:
        _content(chance)
        return
    others: list[dict[str, Any]] = [
        {"type": "join", "code": "ABCDE", "password": "x", "watch": True},
        {"type": "rejoin", "code": "ABCDE", "token": "x"},
        {"type": "appoint", "seat": 0, "commander": "?"},
        {"type": "upload", "text": "[]", "first": True},
        *({"type": "play", "seq": 9, "round": 1, "command": one} for one in LAST_WORDS),
    ]
    texts, place = [orjson.dumps(message) for message in SESSION], chance.randrange(len(SESSION))
    texts[place] = spoilt_bytes(SESSION[place] if chance.random() < 0.7 else chance.choice(others), chance)
    asyncio.run(_session(folder, texts))


async def _session(folder: Path, texts: list[bytes]) -> None:
    limits, peer, room_host = Limits(), cast(Peer, Listener()), None
    context = ServerContext(limits, Store(folder), Pool(limits), Pool(limits), ("easy",))
    lobby = Lobby(context, "")
    try:
        for text in texts:
            check_version(text)
            request = read_request(text)
            if room_host and isinstance(request, InRoom) and peer.key in room_host.peers:
                await room_requests.handle(room_host, peer, request)
            elif not room_host and isinstance(request, InLobby):
                room_host = await lobby.handle(peer, request)
    finally:
        context.referees.close()


def _content(chance: Random) -> None:
    catalog = load_catalog()
    ruleset = catalog.get(Ruleset, chance.choice(RULESETS))
    good = orjson.loads(exported(catalog, ruleset, catalog.get(Map, "open")))
    content = spoilt_bytes(good, chance).decode(errors="replace")
    result = jobs.begin(content, jobs.prepare(content, ruleset.id, "open", fog=True, clock=0), 1)
    for _ in range(8):
        if legal := result.match.legal_commands():
            result = jobs.advance(result.trail, None, chance.choice(legal))
