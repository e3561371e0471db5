"""Servers and clients for tests. Every server is on loopback, on a port that the system picks."""

import asyncio
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext

import orjson
from websockets.sync.client import connect

from components import Attack, Buy, Move, NextPhase
from systems.queries.board import distance
from systems.queries.options import legal_commands
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net.client import Client
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import VERSION
from trench_ecs.net.replies import Error
from trench_ecs.net.requests import Create, Ready
from trench_ecs.net.server import running

PATIENCE = 120
LENIENT = "--rate", "100000", "--grace", "0"
CLASSIC = Create("classic", "classic_field")


class Server:
    """`trench-ecs serve` in a process of its own."""

    def __init__(self, folder, *options, before=(), module="trench_ecs", log=None):
        """`before` is a command that runs it elsewhere. `log` is a file for its error output."""
        self._module, self._log = module, log
        self.folder, self._options, self._before, self.port = folder, options, before, 0
        self.start()

    def start(self):
        """Again on the port that it had."""
        command = "-m", self._module, "serve", "--port", str(self.port)
        command += ("--folder", str(self.folder)) if self.folder else ()
        with self._log.open("ab") if self._log else nullcontext() as log:
            self.process = subprocess.Popen(
                [*self._before, sys.executable, *command, *self._options],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.greeting = self.process.stdout.readline()
        self.url, port = re.search(r"(ws://[\d.]+:(\d+))", self.greeting).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


@contextmanager
def threaded(folder, **limits):
    """The same server in a thread, with any limits. Meanwhile the test must stay out of esper."""
    with in_thread(folder, **limits) as server:
        yield f"ws://127.0.0.1:{server.port}", server.lobby


@contextmanager
def in_thread(folder, **limits):
    started, stop = Future(), threading.Event()

    async def serve():
        async with running(
            "127.0.0.1", 0, folder, Limits(**{"rate": 100_000, "pause": 0} | limits)
        ) as server:
            started.set_result(server)
            await asyncio.to_thread(stop.wait)

    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)
    thread.start()
    try:
        yield started.result(PATIENCE)
    finally:
        stop.set()
        thread.join(PATIENCE)


def wait_for(condition, step=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "still waiting"
        if not step():
            time.sleep(0.003)


class Player(Client):
    """The game's own client, with ways to wait for it."""

    def __init__(self, url, nickname="Ann"):
        self.news = []
        super().__init__(url, nickname)

    def until(self, condition):
        wait_for(condition, self._step)

    def _step(self):
        if news := self.poll():
            self.news.append(news)
        return news

    def refusal(self, act, *arguments):
        """The key of the reason why the server refuses this."""
        self.news.clear()
        act(*arguments)
        self.until(lambda: any(isinstance(one, Error) for one in self.news))
        return next(one.reason.key for one in self.news if isinstance(one, Error))

    def host(self, wish=CLASSIC, content=""):
        self.create(wish, content)
        self.until(lambda: self.room or not self.entering)
        assert self.room, self.news
        return self.room.code

    def enter(self, code, password="", watch=False):
        self.join(code, password, watch)
        self.until(lambda: self.room or not self.entering)
        assert self.room, self.news
        return self

    def order(self, command):
        self.play(command)
        self.until(lambda: not self.pending)


def start(*players):
    number = players[0].match + 1
    for player in players:
        player.send(Ready())
    for player in players:
        player.until(lambda player=player: player.match == number)


def pair(url, wish=CLASSIC, content=""):
    """Two players at the start of a match."""
    ann = Player(url, "Ann")
    bob = Player(url, "Bob").enter(ann.host(wish, content), wish.password)
    start(ann, bob)
    return ann, bob


def charge(view):
    """Buy, make for the enemy's HQ, and shoot at it."""
    goal, commands = view.hqs[1 - view.turn.player].tiles, legal_commands(view)
    moves = [
        one
        for one in commands
        if isinstance(one, Move) and distance(one.to, goal[0]) < distance(one.unit, goal[0]) > 5
    ]
    wanted = [
        one for one in commands if isinstance(one, Buy) or (isinstance(one, Attack) and one.target in goal)
    ]
    return next(iter(wanted or sorted(moves, key=lambda one: distance(one.to, goal[0]))), NextPhase())


def agree(one, other):
    other.until(lambda: state_hash(other.view) == state_hash(one.view))


class Raw:
    """A client that sends whatever it is told to, and records every byte that it gets."""

    def __init__(self, connection):
        self.connection, self.received = connection, []

    def send(self, type, **fields):
        self.connection.send(orjson.dumps({"type": type, **fields}).decode())

    def read(self, type):
        while True:
            self.received.append(self.connection.recv(PATIENCE))
            if (message := orjson.loads(self.received[-1]))["type"] == type:
                return message

    def refusal(self):
        return self.read("error")["reason"]["key"]


@contextmanager
def raw(url, greet=True, address=None, **options):
    """With an `address`, it comes as if a proxy on this machine spoke for a client there."""
    if address:
        options["additional_headers"] = {"X-Forwarded-For": address}
    with connect(url, proxy=None, close_timeout=0.1, max_size=None, **options) as connection:
        client = Raw(connection)
        if greet:
            client.send("hello", protocol=VERSION, nickname="Raw")
            client.read("welcome")
        yield client
