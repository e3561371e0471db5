"""Computer players in a room. They think in a worker, while the room goes on answering."""

import asyncio
import logging
from copy import copy
from functools import partial
from itertools import count

from components import Command, EndTurn
from trench_ecs.net import jobs
from trench_ecs.net.protocol import Refused
from trench_ecs.net.room_host import RoomHost

log = logging.getLogger(__name__)
MOST_PLANS = 200
"""A player that needs more in one turn is taken to be stuck."""


async def play_turn(room_host: RoomHost) -> None:
    """Until the turn is over, or the seat's own player is back."""
    seat, name = room_host.room.mover, room_host.room.computer_to_move

    def is_wanted() -> bool:
        return not room_host.closed and (room_host.room.mover, room_host.room.computer_to_move) == (
            seat,
            name,
        )

    for attempt in count():
        async with room_host.lock:
            # The job is pickled later, in a thread, when the room's own match may have moved on.
            trail, match = room_host.trail, copy(room_host.match)
            memories = room_host.memories
        if not (trail and is_wanted()):
            return
        commands: list[Command] = [EndTurn()]
        job = partial(jobs.plan, trail, match, name, memories.get(trail.turn.player, {}))
        if attempt < MOST_PLANS:
            try:
                commands = await room_host.context.thinkers.run(job)
            except Exception as error:
                log.warning("room %s: the computer player failed: %r", room_host.room.code, error)
        for index, command in enumerate(commands):
            await asyncio.sleep(room_host.context.limits.pause)
            async with room_host.lock:
                if room_host.trail is not trail or not is_wanted():
                    break
                try:
                    if (await room_host.play(command)).news:
                        break
                except Refused:
                    # Fog may spoil the rest of a plan, but never its first command.
                    if index:
                        break
                    raise
                trail = room_host.trail
