"""Computer players in a room. They think in a worker, while the room goes on answering."""

import asyncio
import logging
from copy import copy
from functools import partial
from itertools import count

from components import Command, EndTurn
from trench_ecs.net import jobs
from trench_ecs.net.protocol import Refused
from trench_ecs.net.table import Table

log = logging.getLogger(__name__)
MOST_PLANS = 200
"""A player that needs more in one turn is taken to be stuck."""


async def play_turn(table: Table) -> None:
    """Until the turn is over, or the seat's own player is back."""
    seat, name = table.room.mover, table.room.computer_to_move

    def is_wanted() -> bool:
        return not table.closed and (table.room.mover, table.room.computer_to_move) == (seat, name)

    for attempt in count():
        async with table.lock:
            # The job is pickled later, in a thread, when the room's own match may have moved on.
            trail, match = table.trail, copy(table.match)
        if not (trail and is_wanted()):
            return
        commands: list[Command] = [EndTurn()]
        if attempt < MOST_PLANS:
            try:
                commands = await table.house.thinkers.run(partial(jobs.plan, trail, match, name))
            except Exception as error:
                log.warning("room %s: the computer player failed: %r", table.room.code, error)
        for index, command in enumerate(commands):
            await asyncio.sleep(table.house.limits.pause)
            async with table.lock:
                if table.trail is not trail or not is_wanted():
                    break
                try:
                    await table.play(command)
                except Refused:
                    # Fog may spoil the rest of a plan, but never its first command.
                    if index:
                        break
                    raise
                trail = table.trail
