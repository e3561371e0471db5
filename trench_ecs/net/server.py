"""The server: it accepts connections, and hands each message to the lobby or to the sender's room."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from trench_ecs.ai.roster import player_names
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.gate.collecting import COLLECTOR
from trench_ecs.net.gate.gate import CLOSING_TIME, Gate, Visit, connection_class
from trench_ecs.net.gate.listening import open_listener, survive_resets
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.places import Role
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.identity import identity_of, with_prefix
from trench_ecs.net.limits import LARGEST_REQUEST, LONGEST_NICKNAME, Limits
from trench_ecs.net.lobby.lobby import Lobby
from trench_ecs.net.protocol import Refused, as_text, check_version, read_request, refused
from trench_ecs.net.quiet_log import SILENT
from trench_ecs.net.replies import Welcome
from trench_ecs.net.requests import Hello, InLobby, InRoom, Play, Request
from trench_ecs.net.rooms import room_requests
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.rooms.storage import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    port: int
    lobby: Lobby
    gate: Gate
    host: str
    """The address that it listens on, also if it was given a name."""
    identity: str
    folder: Path
    """Where its rooms are: within the one that was asked for, if another server has that."""


@asynccontextmanager
async def running(
    host: str, port: int, folder: Path, limits: Limits, prefix: str = ""
) -> AsyncIterator[Running]:
    """Serve for as long as the block lasts. Raises `BadInput` if the port or the folder cannot be had."""
    # The port first: if another server has it, that one's folder must be left alone.
    with open_listener(host, port) as listener:
        survive_resets(asyncio.get_running_loop())
        context = ServerContext(
            limits, Store(folder), Pool(limits), Pool(limits), tuple(player_names(load_catalog()))
        )
        lobby = Lobby(context, prefix)
        gate = Gate(limits, is_one_of_several=bool(prefix))
        identity = with_prefix(identity_of(folder), prefix)
        housekeeping = asyncio.create_task(lobby.keep_house())
        try:
            async with serve(
                _Door(context, lobby, identity).receive,
                sock=listener,
                create_connection=connection_class(gate),
                max_size=LARGEST_REQUEST,
                max_queue=4,
                compression=None,
                close_timeout=CLOSING_TIME,
                server_header=None,
                logger=SILENT,
            ):
                address, port, *_ = listener.getsockname()
                yield Running(port, lobby, gate, address, identity, context.store.folder)
        finally:
            housekeeping.cancel()
            await lobby.housekeeping.finish()
            context.referees.close()
            context.thinkers.close()


def tune_interpreter() -> None:
    """For a process that only serves."""
    COLLECTOR.take_over()
    # After each call to the system, a thread that writes a room waits this long for a busy event loop.
    sys.setswitchinterval(0.0005)


class _Door:
    def __init__(self, context: ServerContext, lobby: Lobby, identity: str) -> None:
        self._context, self._lobby, self._identity = context, lobby, identity
        self._room_hosts: dict[Peer, RoomHost | None] = {}

    async def receive(self, connection: ServerConnection) -> None:
        visit = Visit(connection)
        peer = visit.peer
        delivery = asyncio.create_task(peer.deliver())
        self._room_hosts[peer] = None
        try:
            with suppress(ConnectionClosed):
                await self._greet(visit, connection)
                while not peer.dismissed:
                    await self._answer(visit, await connection.recv())
                    visit.take_role(self._role_of(peer))
                    # Messages that are waiting already would be read without a pause for other rooms.
                    await asyncio.sleep(0)
        finally:
            visit.end()
            if room_host := self._room_hosts.pop(peer):
                async with room_host.lock:
                    room_host.drop(peer)
            if peer.dismissed:
                await asyncio.wait([delivery], timeout=CLOSING_TIME)
                connection.transport.abort()
            delivery.cancel()

    async def _greet(self, visit: Visit, connection: ServerConnection) -> None:
        peer = visit.peer
        try:
            greeting = await asyncio.wait_for(connection.recv(), self._context.limits.greeting)
            check_version(greeting)
            if not isinstance(hello := read_request(greeting), Hello):
                raise refused("out_of_place")
            visit.greeted()
        except TimeoutError:
            peer.refuse(refused("timeout", final=True))
        except Refused as refusal:
            peer.refuse(Refused(refusal.reason, final=True))
        else:
            peer.protocol, peer.has = hello.protocol, hello.has
            peer.nickname = as_text(hello.nickname, LONGEST_NICKNAME) or "?"
            peer.commander = as_text(hello.commander, len(hello.commander))
            peer.send(Welcome(self._context.computers, self._identity))

    async def _answer(self, visit: Visit, data: str | bytes) -> None:
        peer = visit.peer
        request: Request | None = None
        try:
            try:
                request = read_request(data)
            finally:
                await visit.pay_for(request)
            async with visit.permit(request):
                await self._route(peer, request)
        except Refused as refusal:
            peer.refuse(refusal, request.seq if isinstance(request, Play) else 0)
        except Exception:
            log.exception("a %s failed", type(request).__name__)
            peer.refuse(refused("fault"), request.seq if isinstance(request, Play) else 0)

    def _role_of(self, peer: Peer) -> Role:
        room_host = self._room_hosts[peer]
        if member := room_host and room_host.room.find(peer.key):
            return Role.WATCHING if member.seat is None else Role.SEATED
        return Role.BROWSING

    async def _route(self, peer: Peer, request: Request) -> None:
        room_host = self._room_hosts[peer]
        if room_host and isinstance(request, InRoom):
            async with room_host.lock:
                # It may have been replaced while it waited.
                if room_host.peers.get(peer.key) is peer:
                    self._lobby.charge(peer, room_host, request)
                    await room_requests.handle(room_host, peer, request)
                if room_host.peers.get(peer.key) is not peer:
                    self._room_hosts[peer] = None
        elif not room_host and not peer.dismissed and isinstance(request, InLobby):
            self._room_hosts[peer] = await self._lobby.handle(peer, request)
        else:
            raise refused("out_of_place")
