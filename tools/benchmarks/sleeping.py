"""A real server with many rooms asleep in mid-match, beside one that has no others than those it wakes."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import psutil
from websockets.sync.client import ClientConnection, connect

from components import Attack, Buy, Dig, Move, NextPhase, UseSkill
from tools.benchmarks import Figure
from trench_ecs.net import jobs
from trench_ecs.net.credentials import handle_of, key_of
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.limits import Limits
from trench_ecs.net.paces import DAY
from trench_ecs.net.protocol import VERSION, written
from trench_ecs.net.requests import Hello, ListRooms, Rejoin, Request
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.status_messages import MOST_SEATS, AskedSeat, Status

MODEL, OPENER = "MODEL_CODE", "MODEL_OPENER"
PATIENCE = 60
WHAT = {
    "start_s": "from starting the server until it listens",
    "start_cpu_s": "its processor time for that",
    "mb": "its memory then",
    "idle_cpu_percent": "its share of a core with nobody connected",
    "disk_mb": "the rooms' files",
    "list_ms": "the median reply to a list",
    "status_ms": f"that to a status of {MOST_SEATS} seats",
    "wake_ms": "the median time from asking for a seat to its position",
    "wake_cpu_ms": "the server's processor time for each such visit",
}


def _key(code: str, seat: int) -> str:
    return key_of(f"{code} {seat}")


async def model_room(folder: Path, seed: int, rounds: int) -> bytes:
    """The file of a slow Frontline match as a server leaves it, after some rounds. Every other has fog."""
    limits, chance, store = Limits(), Random(seed), Store(folder)
    setup = jobs.prepare("", "frontline", "no_mans_land", bool(seed % 2), DAY)
    members = tuple(Member(_key(MODEL, seat), "Benchmark", seat=seat, ready=True) for seat in (0, 1))
    room = Room(MODEL, setup, ("", ""), members=members, opener=OPENER, shares=((OPENER, 1),))
    host = RoomHost(ServerContext(limits, store, Pool(limits), Pool(limits), ()), Stored(room))
    await host.change(room)
    while host.match and host.match.snapshot.turn.round <= rounds:
        legal = host.match.legal_commands()
        wishes = [one for one in legal if isinstance(one, Buy | Move | Dig | Attack | UseSkill)]
        host.heavy = False
        await host.play(chance.choice(wishes) if wishes else NextPhase())
    host.room = host.room.restarted(time.time())
    await host.rest()
    store.close()
    return store.path(MODEL).read_bytes()


def fill(folder: Path, models: list[bytes], codes: list[str]) -> None:
    """Each room has its own code, players and address."""
    for index, code in enumerate(codes):
        data = models[index % len(models)]
        keys = ((_key(MODEL, seat), _key(code, seat)) for seat in (0, 1))
        for old, new in ((MODEL, code), (OPENER, f"{index:016x}"), *keys):
            data = data.replace(old.encode(), new.encode())
        (folder / f"{code}.room").write_bytes(data)


def timed(connection: ClientConnection, request: Request, answer: str) -> float:
    """In milliseconds. Keys are sorted, so the type is near the end."""
    start = time.perf_counter()
    connection.send(written(request), text=True)
    while f'"type":"{answer}"'.encode() not in connection.recv(PATIENCE, decode=False)[-50:]:
        pass
    return 1000 * (time.perf_counter() - start)


def ask(url: str, request: Request, answer: str) -> float:
    with connect(url, proxy=None, max_size=None, max_queue=None) as connection:
        timed(connection, Hello(VERSION, "Benchmark"), "welcome")
        return timed(connection, request, answer)


def run(models: list[bytes], count: int, tries: int, idle: float) -> dict[str, float]:
    codes = [f"R{index}" for index in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), models, codes)
        found = {"disk_mb": sum(path.stat().st_size for path in Path(folder).iterdir()) / 2**20}
        command = [sys.executable, "-m", "trench_ecs", "serve", "--port", "0", "--folder", folder]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert server.stdout
                greeting, process = server.stdout.readline(), psutil.Process(server.pid)
                assert f" {count} rooms" in greeting, greeting
                url, found["start_s"] = greeting.split()[2], time.perf_counter() - start
                found["start_cpu_s"] = sum(process.cpu_times()[:2])
                found["mb"] = process.memory_info().rss / 2**20
                time.sleep(idle)
                found["idle_cpu_percent"] = 100 * (sum(process.cpu_times()[:2]) - found["start_cpu_s"]) / idle
                chosen = Random(0).sample(codes, tries)
                seats = tuple(AskedSeat(code, handle_of(_key(code, 0))) for code in chosen * MOST_SEATS)
                status = Status(seats[:MOST_SEATS])
                found["list_ms"] = statistics.median(ask(url, ListRooms(), "rooms") for _ in chosen)
                found["status_ms"] = statistics.median(ask(url, status, "statuses") for _ in chosen)
                before = sum(process.cpu_times()[:2])
                found["wake_ms"] = statistics.median(
                    ask(url, Rejoin(code, f"{code} 0"), "position") for code in chosen
                )
                found["wake_cpu_ms"] = 1000 * (sum(process.cpu_times()[:2]) - before) / tries
            finally:
                server.kill()
    return found


def measure(quick: bool) -> Iterator[Figure]:
    kinds, rounds, count, tries, idle = (1, 1, 50, 3, 0.2) if quick else (4, 8, 10_000, 20, 20)
    with tempfile.TemporaryDirectory() as folder:
        models = [asyncio.run(model_room(Path(folder, f"{seed}"), seed, rounds)) for seed in range(kinds)]
    few, many = run(models, tries, tries, idle), run(models, count, tries, idle)
    for key, what in WHAT.items():
        yield Figure(f"sleeping_{key}", many[key], f"with {count:,} sleeping rooms: {what}")
        yield Figure(f"sleeping_few_{key}", few[key], f"with {tries}")
    yield Figure("sleeping_room_kb", 1024 * (many["mb"] - few["mb"]) / (count - tries), "memory for each")
