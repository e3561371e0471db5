"""Runs one room. A change is worked out, then written to disk, and only then made and told."""

import asyncio
import gc
import logging
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from time import thread_time, time

from components import Command, EndTurn
from trench_ecs.ai.memory import Sightings
from trench_ecs.match import Match
from trench_ecs.net import jobs
from trench_ecs.net.credentials import key_of, new_token
from trench_ecs.net.jobs import JobResult, Trail, Viewer
from trench_ecs.net.limits import CHAT_KEPT, LONGEST_CHAT, Limits
from trench_ecs.net.peer import Peer
from trench_ecs.net.pool import Pool
from trench_ecs.net.protocol import VERSION, Refused, as_text, refused
from trench_ecs.net.replies import Done, Joined, Left, Reply, Said, Walked
from trench_ecs.net.requests import Appoint, Assign, InRoom, Leave, MoveCommander, Play, Ready, Say, Sit
from trench_ecs.net.room import Member, Room
from trench_ecs.net.storage import Store, Stored, StoredCommand

log = logging.getLogger(__name__)
SLOW_JOB = 0.25
"""A room that once takes so many seconds of the server's own process goes to the workers for good."""


@dataclass(frozen=True)
class ServerContext:
    """What all rooms share."""

    limits: Limits
    store: Store
    referees: Pool
    thinkers: Pool
    computers: tuple[str, ...]


class RoomHost:
    """Hold `lock` to call anything that changes it."""

    def __init__(self, context: ServerContext, stored: Stored) -> None:
        self.context, self.room, self.trail = context, stored.room, stored.trail
        self.match: Match | None = None
        """What the trail leads to. It is built again if it is missing."""
        self.memories: Mapping[int, Sightings] = {}
        """By seat. The trail is too short to give them again, so a server that restarts has forgotten."""
        self.lock = asyncio.Lock()
        self.peers: dict[str, Peer] = {}
        self.closed = False
        self._content, self._heavy = stored.content, stored.room.setup.modded
        self._chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self._figures: dict[int, Walked] = {}
        self._undo_and_redo = False, False
        self._commanders = b""
        """The message that presents the room's commanders, once somebody has needed it."""
        self._tidy = False
        """Whether the file is known to end in a whole line."""

    async def join(self, peer: Peer, watch: bool) -> None:
        token = new_token()
        member = Member(key_of(token), peer.nickname, peer.commander)
        await self._admit(peer, token, self.room.joined(member, watch, self.context.limits))

    async def rejoin(self, peer: Peer, token: str) -> None:
        await self._admit(peer, token, self.room.returned(key_of(token), time()))

    def drop(self, peer: Peer) -> None:
        if self.peers.get(peer.key) is peer:
            del self.peers[peer.key]
            self.adopt(self.room.dropped(peer.key, time()))

    def close(self) -> None:
        self.closed = True
        self.context.store.delete(self.room.code)
        while self.peers:
            self.peers.popitem()[1].refuse(refused("expired", final=True))

    async def handle(self, peer: Peer, request: InRoom) -> None:
        room, key, limits = self.room, peer.key, self.context.limits
        member = room.member(key)
        match request:
            case Play():
                await self._command(peer, request)
            case Sit(seat):
                await self._change(room.sat(key, seat, limits))
            case Ready(ready):
                await self._change(room.readied(key, ready))
            case Assign(seat, computer):
                # A name is never passed on unchecked: `module:Class` would run code.
                if computer and computer not in self.context.computers:
                    raise refused("no_such_computer")
                await self._change(room.assigned(key, seat, computer, time(), limits))
            case Appoint(seat, commander):
                await self._change(room.appointed(key, seat, commander))
            case Leave():
                await self._change(room.left(key))
                del self.peers[key]
                peer.send(Left())
            case Say(text) if words := as_text(text, LONGEST_CHAT):
                said = Said(member.nickname, member.seat, words)
                self._chat.append(replace(said, earlier=True))
                for listener in self.peers.values():
                    listener.send(said)
            case MoveCommander(x, y) if member.seat is not None:
                self._figures[member.seat] = walked = Walked(member.seat, x, y)
                for other in self.peers.values():
                    if other is not peer:
                        other.send(walked)

    async def play(self, command: Command, room: Room | None = None) -> JobResult:
        """For the seat whose turn it is."""
        assert self.trail
        watched = any(member.seat is None for member in self.room.members)
        try:
            result = await self._run(
                partial(jobs.advance, self.trail, self.match, command, watched, self.memories)
            )
        except Refused:
            raise
        except Exception:
            self.match = None
            raise
        mover = None if result.trail.over else result.trail.turn.player
        # If the disk fails, the match has gone further than its trail.
        self.match = None
        await self._commit((room or self.room).moved_on(mover, time()), result)
        return result

    async def end_overdue_turn(self) -> None:
        if self.room.is_overdue(time()):
            await self.play(EndTurn())

    def adopt(self, room: Room) -> None:
        """Everybody is told, but only of a difference: a hidden command must cause no message."""
        before, self.room, now, limits = self.room, room, time(), self.context.limits
        if room.public != before.public:
            for key in filter(room.find, self.peers):
                self.peers[key].send(room.state(key, now, limits))

    async def _command(self, peer: Peer, play: Play) -> None:
        if play.seq > self.room.member(peer.key).played:
            self.room.check_turn(peer.key)
            if self.trail and play.round != self.trail.turn.round:
                raise refused("too_late")
            await self.play(play.command, self.room.played(peer.key, play.seq))
        moving = self.room.member(peer.key).seat == self.room.mover
        peer.send(Done(play.seq, *self._undo_and_redo) if moving else Done(play.seq))

    async def _admit(self, peer: Peer, token: str, room: Room) -> None:
        member, result = room.member(key_of(token)), None
        if self.trail:
            result = await self._run(partial(jobs.look, self.trail, self.match, member.seat, room.matches))
            self.match, self._undo_and_redo = result.match, (result.undo, result.redo)
        is_led = bool(room.setup.commanders) and peer.protocol == VERSION
        if is_led and not self._commanders:
            job = partial(jobs.present_commanders, self._content, room.setup)
            self._commanders = await self.context.referees.run(job) if self._heavy else job()
        await self._commit(room)
        if earlier := self.peers.get(member.key):
            earlier.refuse(refused("replaced", final=True))
        peer.key, self.peers[member.key] = member.key, peer
        peer.send(Joined(room.code, token, member.played))
        if is_led:
            peer.send(self._commanders)
        peer.send(room.state(member.key, time(), self.context.limits))
        if result:
            peer.send(result.messages[member.seat])
        lately: list[Reply] = [*self._chat, *self._figures.values()]
        for news in lately:
            peer.send(news)

    async def _change(self, room: Room) -> None:
        """A change of seats, after which a match may begin."""
        if not room.can_begin:
            await self._commit(room)
            return
        result = await self._run(
            partial(jobs.begin, self._content, room.setup, room.matches + 1, room.leaders)
        )
        await self._commit(room.begun(result.trail.turn, time()), result)
        self._figures.clear()
        log.info("room %s: match %d begins", room.code, room.matches + 1)

    async def _commit(self, room: Room, result: JobResult | None = None) -> None:
        room = replace(room, touched=time())
        await self._write(room, result.trail if result else self.trail)
        self.adopt(room)
        if result:
            self.trail, self.match, self.memories = result.trail, result.match, result.memories
            self._undo_and_redo = result.undo, result.redo
            self._tell(result.messages)

    async def _write(self, room: Room, trail: Trail | None) -> None:
        store, tidy, self._tidy = self.context.store, self._tidy, False
        try:
            if tidy and trail and trail is not self.trail and trail.commands:
                await asyncio.to_thread(store.append, StoredCommand(trail.commands[-1], room, trail.turn))
            else:
                await asyncio.to_thread(store.write, Stored(room, self._content, trail))
        except OSError as error:
            log.error("room %s cannot be written: %s", room.code, error)
            raise refused("disk") from None
        self._tidy = True

    def _tell(self, messages: Mapping[Viewer, bytes]) -> None:
        for member in self.room.members:
            if member.key in self.peers and member.seat in messages:
                self.peers[member.key].send(messages[member.seat])

    async def _run(self, job: Callable[[], JobResult]) -> JobResult:
        """Modded content may take any time at all, so it never runs in the server's own process."""
        if self._heavy:
            return await self.context.referees.run(job)
        collected, start, result = _full_collections(), thread_time(), job()
        self._heavy = thread_time() - start > SLOW_JOB and collected == _full_collections()
        return result


def _full_collections() -> int:
    """Such a pause is no room's fault."""
    count: int = gc.get_stats()[-1]["collections"]
    return count
