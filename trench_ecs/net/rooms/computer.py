"""Computer players in a room. They think in a worker, while the room goes on answering."""

import asyncio
import logging
from copy import copy
from functools import partial
from time import monotonic, time

from components import Command, EndTurn, Phrase
from systems.queries.words import phrase
from trench_ecs.net import jobs
from trench_ecs.net.protocol import Refused
from trench_ecs.net.replies import Error
from trench_ecs.net.rooms.chat_lines import ChatLine
from trench_ecs.net.rooms.room_host import RoomHost

log = logging.getLogger(__name__)
MOST_PLANS = 200
"""A player that needs more in one turn is taken to be stuck."""
STUCK_REST = 15 * 60
CHEAPER = "easy", "rush"
"""Who plays the rest of a turn, if the seat's own computer player fails."""
SKIPPED = phrase("net.turn_skipped")


async def play_turn(room_host: RoomHost) -> None:
    """Until the turn is over, or the seat's own player is back."""
    await _Turn(room_host).play()


class _Turn:
    def __init__(self, host: RoomHost) -> None:
        self._host, self._seat, self._name = host, host.room.mover, host.room.computer_to_move
        self._trail = host.trail
        """What the plan in hand goes on from."""

    @property
    def _is_wanted(self) -> bool:
        room = self._host.room
        return not self._host.closed and (room.mover, room.computer_to_move) == (self._seat, self._name)

    async def play(self) -> None:
        players = [self._name, self._name, *(name for name in CHEAPER if name != self._name)]
        for _ in range(MOST_PLANS):
            if not (players and self._is_wanted):
                break
            began = monotonic()
            try:
                await self._carry_out(await self._plan(players[0]))
            except Exception as error:
                if isinstance(error, Refused) and error.reason.key == "net.disk":
                    raise
                log.warning(
                    "room %s: the computer player %s failed: %r", self._host.room.code, players[0], error
                )
                # A worker may die by bad luck, but what was too slow would be so again.
                was_slow = monotonic() - began >= self._host.context.limits.patience
                players = [name for name in players[1:] if not (was_slow and name == players[0])]
        try:
            await self._skip()
        except Refused as refusal:
            if refusal.reason.key != "net.too_heavy":
                raise
            await self._give_up(refusal.reason)

    async def _plan(self, player: str) -> list[Command]:
        host = self._host
        async with host.lock:
            # The job is pickled later, in a thread, when the room's own match may have moved on.
            self._trail, match, memories = host.trail, copy(host.match), host.memories
        if not (self._trail and self._is_wanted):
            return []
        job = partial(jobs.plan, self._trail, match, player, memories.get(self._trail.turn.player, {}))
        return await host.context.thinkers.run(job, host.owner, custom=host.heavy)

    async def _carry_out(self, commands: list[Command]) -> None:
        host = self._host
        for index, command in enumerate(commands):
            await asyncio.sleep(host.context.limits.pause)
            async with host.lock:
                if host.trail is not self._trail or not self._is_wanted:
                    return
                try:
                    if (await host.play(command)).news:
                        return
                except Refused as refusal:
                    # Fog may spoil the rest of a plan, but never its first command.
                    if index and refusal.reason.key != "net.too_heavy":
                        return
                    raise
                self._trail = host.trail

    async def _skip(self) -> None:
        """End the turn, if it is not over, and tell everybody: in the chat too, for those who are away."""
        host = self._host
        async with host.lock:
            if not self._is_wanted:
                return
            await host.play(EndTurn())
            for peer in host.peers.values():
                peer.send(Error(SKIPPED))
            await host.keep_chat(ChatLine(time(), note=SKIPPED, match=host.room.matches))

    async def _give_up(self, reason: Phrase) -> None:
        """Not even the turn's end can be worked out. Trying again at once would keep a worker for ever."""
        log.warning("room %s: the computer's turn cannot be ended", self._host.room.code)
        for peer in self._host.peers.values():
            peer.send(Error(reason))
        until = monotonic() + STUCK_REST
        while self._is_wanted and monotonic() < until:
            await asyncio.sleep(1)
