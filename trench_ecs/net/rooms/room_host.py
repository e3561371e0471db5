"""Runs one room. A change is worked out, then written to disk, and only then made and told."""

import asyncio
import gc
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from time import thread_time, time
from typing import Any

from components import Command, Turn
from trench_ecs.ai.memory import Sightings
from trench_ecs.match import Match
from trench_ecs.net import jobs
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.gate.pool import ASKER, Pool
from trench_ecs.net.jobs import JobResult, Viewer
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Walked
from trench_ecs.net.rooms.chat_lines import ChatLine, with_line
from trench_ecs.net.rooms.lineups import lineup_of
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Change, Stored
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.rooms.writers import Writers
from trench_ecs.net.story_messages import FinishedMatch
from trench_ecs.net.trail import packed_memories, unpacked_memories
from trench_ecs.saves.versions import RULES_VERSION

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
    writers: Writers = field(default_factory=Writers, kw_only=True)


class RoomHost:
    """Hold `lock` to call anything that changes it."""

    def __init__(self, context: ServerContext, stored: Stored) -> None:
        self.context, self.room, self.trail = context, stored.room, stored.trail
        self.match: Match | None = None
        """What the trail leads to. It is built again if it is missing."""
        self.memories: Mapping[int, Sightings] = unpacked_memories(stored.memories)
        """By seat. Only `rest` stores them, so a server that is killed has forgotten."""
        self.lineup, self._owed = stored.lineup, stored.owed
        self.lock = asyncio.Lock()
        self.peers: dict[str, Peer] = {}
        self.closed = False
        self.content, self.heavy = stored.content, stored.room.setup.modded
        self.looks = stored.looks
        self.chat = stored.chat
        self.figures: dict[int, Walked] = {}
        self.undo_and_redo = False, False
        self.commanders = b""
        """The message that presents the room's commanders, once somebody has needed it."""

    @property
    def stored(self) -> Stored:
        """All that the room's file is to hold."""
        return Stored(self.room, self.content, self.trail, self.looks, self.chat, "", self.lineup, self._owed)

    @property
    def owner(self) -> str:
        """Whose share of the workers its own jobs take, so that many rooms of one address count as one."""
        addresses = (peer.address for peer in self.peers.values() if not peer.is_exempt)
        return next(addresses, self.room.opener or self.room.code)

    def finished(self, number: int) -> FinishedMatch:
        """It is empty unless that match is over: its opening holds the seed, and all that the fog hid."""
        trail = self.trail
        if trail and trail.over and trail.opening and number == self.room.matches:
            parts = trail.rules, RULES_VERSION, trail.opening, trail.checkpoint, trail.earlier
            return FinishedMatch(number, *parts, self.lineup)
        return next((one for one in self._owed if one.match == number), FinishedMatch(number))

    def drop(self, peer: Peer) -> None:
        if self.peers.get(peer.key) is peer:
            del self.peers[peer.key]
            self.adopt(self.room.dropped(peer.key, time()))

    def close(self) -> None:
        self.closed = True
        self.context.store.delete(self.room.code)
        while self.peers:
            self.peers.popitem()[1].refuse(refused("expired", final=True))

    async def play(self, command: Command, room: Room | None = None) -> JobResult:
        """For the seat whose turn it is."""
        assert self.trail
        watched = any(member.seat is None for member in self.room.members)
        try:
            result = await self.run(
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
        await self.commit((room or self.room).moved_on(mover, time()), result, command)
        return result

    def adopt(self, room: Room) -> None:
        """Everybody is told, but only of a difference: a hidden command must cause no message."""
        before, self.room, now, limits = self.room, room, time(), self.context.limits
        if room.public != before.public:
            for key in filter(room.find, self.peers):
                self.peers[key].send(room.state(key, now, limits))

    async def change(self, room: Room) -> None:
        """A change of seats, after which a match may begin."""
        if not room.can_begin:
            await self.commit(room)
            return
        result = await self.run(partial(jobs.begin, self.content, room.setup, room.matches + 1, room.leaders))
        await self.commit(room.begun(result.trail.turn, time()), result)
        self.figures.clear()
        log.info("room %s: match %d begins", room.code, room.matches + 1)

    async def commit(
        self, room: Room, result: JobResult | None = None, command: Command | None = None
    ) -> None:
        """`result` is that of `command`, or else a new match."""
        room = replace(room, touched=time())
        if result and command:
            trail = result.trail
            checkpoint = "" if trail.commands else trail.checkpoint
            await self._keep(Change(room, trail.turn, command, checkpoint, trail.over))
        elif result:
            await self._let_match_go(room, trail=result.trail, lineup=lineup_of(room))
        else:
            await self._keep(Change(room, self._turn))
        self.adopt(room)
        if result:
            self.trail, self.match, self.memories = result.trail, result.match, result.memories
            self.undo_and_redo = result.undo, result.redo
            self._tell(result.messages)

    async def keep_chat(self, said: ChatLine, room: Room | None = None) -> None:
        """Add a line to `chat` and to the file. The caller then tells it to those who may hear it."""
        room = replace(room or self.room, touched=time())
        await self._keep(Change(room, self._turn, said=said))
        self.chat = with_line(self.chat, said)
        self.adopt(room)

    async def rest(self) -> None:
        """Store all that a host needs which is made from the file again."""
        room = replace(self.room, touched=time())
        change = Change(room, self._turn, memories=packed_memories(self.memories))
        await self._on_disk(partial(self.context.store.keep, change, lambda: self.stored, is_last=True))
        self.adopt(room)

    async def reset(self, room: Room, content: str, looks: str) -> None:
        """Take other content, between matches. The last match is let go, and the whole file is written."""
        room = replace(room, touched=time())
        await self._let_match_go(room, content=content, looks=looks, trail=None)
        self.trail, self.match, self.memories = None, None, {}
        self.content, self.looks, self.commanders, self.heavy = content, looks, b"", room.setup.modded
        self.adopt(room)

    @property
    def _turn(self) -> Turn | None:
        return self.trail.turn if self.trail else None

    async def _let_match_go(self, room: Room, **changes: Any) -> None:
        """Write the whole file, with only those finished matches that somebody has yet to get."""
        owed = tuple(map(self.finished, {one.freed[0] for one in room.members if one.freed}))
        stored = replace(self.stored, room=room, owed=owed, **changes)
        await self._on_disk(partial(self.context.store.write, stored))
        self.lineup, self._owed = stored.lineup, owed

    async def _keep(self, change: Change) -> None:
        store = self.context.store
        await self._on_disk(partial(store.keep, change, lambda: self.stored), store.appends(self.room.code))

    async def _on_disk(self, write: Callable[[], None], is_short: bool = False) -> None:
        writers = self.context.writers
        try:
            await (writers.run_short(write) if is_short else writers.run(write))
        except OSError as error:
            log.error("room %s cannot be written: %s", self.room.code, error)
            raise refused("disk") from None

    def _tell(self, messages: Mapping[Viewer, bytes]) -> None:
        for member in self.room.members:
            if member.key in self.peers and member.seat in messages:
                self.peers[member.key].send(messages[member.seat])

    async def run(self, job: Callable[[], JobResult]) -> JobResult:
        """Modded content may take any time at all, so it never runs in the server's own process."""
        if self.heavy:
            return await self.context.referees.run(job, ASKER.get() or self.owner)
        collected, start, result = _collections(), thread_time(), job()
        self.heavy = thread_time() - start > SLOW_JOB and collected == _collections()
        return result


def _collections() -> int:
    """Such a pause is no room's fault."""
    return sum(generation["collections"] for generation in gc.get_stats())
