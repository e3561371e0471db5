"""Many rooms on one real server: how long a reply takes, whether anything is lost, and what a room weighs."""

import asyncio
import gc
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random

import psutil
from websockets.asyncio.client import ClientConnection, connect

from components import Attack, Buy, Dig, Move, NextPhase, UseSkill
from tools.benchmarks import Figure
from trench_ecs import Match
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net import jobs
from trench_ecs.net.credentials import key_of
from trench_ecs.net.patches import first_view, patched
from trench_ecs.net.protocol import VERSION, read_reply, written
from trench_ecs.net.replies import Update, WholeView
from trench_ecs.net.requests import Hello, Play, Rejoin, Say
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.trail import Trail

OPENING_ROUNDS = 6
SEATS = 0, 1
PATIENCE = 60


@dataclass(frozen=True)
class Script:
    """Worked out beforehand, so that the clients' thinking is not measured as the server's."""

    trail: Trail
    plays: list[tuple[int, bytes]]
    end: Match


@dataclass(frozen=True)
class Run:
    milliseconds: list[float]
    lost: int
    kilobytes: float
    cpu_seconds: float

    @property
    def cpu_ms_each(self) -> float:
        return 1000 * self.cpu_seconds / len(self.milliseconds)


def script(seed: int, commands: int, ruleset: str = "frontline") -> Script:
    """From the middle of a match. Every other one has fog."""
    match, chance = Match.new(ruleset, seed, fog=bool(seed % 2)), Random(seed)

    def play(seq: int) -> tuple[int, bytes]:
        turn = match.snapshot.turn
        wishes = [
            one for one in match.legal_commands() if isinstance(one, Buy | Move | Dig | Attack | UseSkill)
        ]
        match.apply(command := chance.choice(wishes) if wishes else NextPhase())
        return turn.player, written(Play(seq, turn.round, command))

    while match.snapshot.turn.round <= OPENING_ROUNDS:
        play(1)
    return Script(jobs.trail_of(match), [play(1 + index) for index in range(commands)], match)


class Seat:
    """A client that only notes what it gets, and reads it afterwards."""

    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self._received: list[bytes] = []

    async def until(self, *kinds: str) -> None:
        """Keys are sorted, so the type is near the end."""
        marks = [f'"type":"{kind}"'.encode() for kind in kinds]
        async with asyncio.timeout(PATIENCE):
            while True:
                self._received.append(message := await self.connection.recv(decode=False))
                if any(mark in message[-50:] for mark in marks):
                    return

    def final_hash(self) -> str:
        replies = list(map(read_reply, self._received))
        view = next(first_view(reply) for reply in replies if isinstance(reply, WholeView))
        for reply in replies:
            if isinstance(reply, Update):
                view = patched(view.entities, reply.entities, view.rules)
        return state_hash(view)


async def play_room(seats: list[Seat], script: Script, start: float, pace: float) -> list[float]:
    """A command that a late reply has held up is timed from when it was due."""
    taken = []
    for index, (seat, play) in enumerate(script.plays):
        due = start + index * pace
        late = time.perf_counter() > due
        await asyncio.sleep(due - time.perf_counter())
        sent = due if late else time.perf_counter()
        await seats[seat].connection.send(play, text=True)
        await seats[seat].until("done", "error")
        taken.append(1000 * (time.perf_counter() - sent))
    return taken


async def play_rooms(url: str, rooms: dict[str, Script], pace: float, together: bool, pid: int) -> Run:
    async with AsyncExitStack() as stack:
        seats: dict[str, list[Seat]] = {code: [] for code in rooms}
        for code, index in product(rooms, SEATS):
            seat = Seat(await stack.enter_async_context(connect(url, proxy=None, max_queue=None)))
            for request in (Hello(VERSION, "Benchmark"), Rejoin(code, f"{code} {index}")):
                await seat.connection.send(written(request), text=True)
            await seat.until("position")
            seats[code].append(seat)
        # Together, rooms start at random moments of the first second. Otherwise each waits for the last.
        chance, start, games = Random(0), time.perf_counter() + pace, []
        for index, (code, script) in enumerate(rooms.items()):
            wait = chance.random() if together else index * (len(script.plays) + 1)
            games.append(play_room(seats[code], script, start + wait * pace, pace))
        gc.disable()
        _, cpu_before = usage(pid)
        taken = [one for game in await asyncio.gather(*games) for one in game]
        gc.enable()
        (kilobytes, cpu), lost = usage(pid), 0
        for code, index in product(rooms, SEATS):
            seat = seats[code][index]
            await seat.connection.send(written(Say(f"{index}")), text=True)
            for _ in range(index + 1):
                await seat.until("said")
            lost += seat.final_hash() != state_hash(rooms[code].end.view(index))
    return Run(taken, lost, kilobytes, cpu - cpu_before)


def usage(pid: int) -> tuple[float, float]:
    """Resident kilobytes, and the processor seconds of all threads and of any workers."""
    process = psutil.Process(pid)
    times = [one.cpu_times() for one in (process, *process.children(recursive=True))]
    return process.memory_info().rss / 1024, sum(one.user + one.system for one in times)


def run(scripts: list[Script], count: int, pace: float, together: bool) -> Run:
    """A room counts as lost if a client's view, or its file after the server is killed, is not as planned."""
    rooms = {f"R{index}": scripts[index % len(scripts)] for index in range(count)}
    ruleset = scripts[0].end.snapshot.ruleset
    setup = jobs.prepare("", ruleset.id, ruleset.map, False, 0)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        store = Store(Path(folder))
        for code, one in rooms.items():
            members = tuple(Member(key_of(f"{code} {seat}"), "Benchmark", seat=seat) for seat in SEATS)
            room = Room(code, setup, ("", ""), members=members, touched=time.time()).begun(one.trail.turn, 0)
            store.write(Stored(room, trail=one.trail))
        store.close()
        command = [sys.executable, "-m", "trench_ecs", "serve", "--port", "0", "--folder", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[2]
                result = asyncio.run(play_rooms(url, rooms, pace, together, server.pid))
            finally:
                server.kill()
                log.seek(0)
                if "Traceback" in (logged := log.read()):
                    print(logged, file=sys.stderr)
        kept = sum(
            jobs.look(one.trail, None, None, 1).match.hash() == rooms[one.room.code].end.hash()
            for one in Store(Path(folder)).read_all()
            if one.trail
        )
    return replace(result, lost=result.lost + count - kept)


def measure(quick: bool) -> Iterator[Figure]:
    kinds, count, commands, pace = (2, 10, 5, 0.1) if quick else (8, 200, 40, 1.0)
    scripts = [script(seed, commands) for seed in range(kinds)]
    # The same commands, one room after another. At this pace the server is still idle between them.
    alone, crowd = run(scripts, kinds, 0.1, together=False), run(scripts, count, pace, together=True)
    others = [script(seed, commands, "breakthrough") for seed in range(kinds)]
    other = run(others, count // 2, pace, together=True)
    one, many = (
        statistics.quantiles(each.milliseconds, n=100, method="inclusive") for each in (alone, crowd)
    )
    yield Figure("room_reply_ms", one[49], "the median reply to a command, on disk, with one room playing")
    yield Figure("room_reply_p99_ms", one[98], f"its 99th percentile, of {len(alone.milliseconds)} commands")
    yield Figure("rooms_reply_ms", many[49], f"the median with {count} rooms, a command each {pace:g} s")
    yield Figure("rooms_reply_p99_ms", many[98], f"its 99th percentile, of {len(crowd.milliseconds)}")
    yield Figure("rooms_p99_ratio", many[98] / one[98], "that against one room's", "≤ 5")
    yield Figure(
        "rooms_lost",
        alone.lost + crowd.lost + other.lost,
        "views or files that ended otherwise than planned",
        "0",
    )
    each = (crowd.kilobytes - alone.kilobytes) / (count - kinds)
    yield Figure("room_kb", each, "the server's memory for each further room with two clients")
    yield Figure("command_cpu_ms", crowd.cpu_ms_each, "its processor time for each command", "≤ 1.5")
    yield Figure(
        "breakthrough_cpu_ms", other.cpu_ms_each, f"the same in Breakthrough, with {count // 2} rooms"
    )
    yield Figure("server_mb", crowd.kilobytes / 1024, f"its memory with {count} rooms")
