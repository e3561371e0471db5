"""Answers a client that asks what it has missed, and gives a replay that is owed. Hold the room's lock."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.protocol import Refused
from trench_ecs.net.rooms import retelling
from trench_ecs.net.rooms.retelling import Progress
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.story_messages import Bookmark, Page, Recall, Story
from trench_ecs.net.trail import Trail, WholeMatch
from trench_ecs.saves.envelope import pack

log = logging.getLogger(__name__)
FEW_COMMANDS = 12
"""A story of so few is worked out on the spot, if the room's commands are."""

_telling: dict[Peer, asyncio.Task[None]] = {}
"""Each client's latest story, while it is being told."""


def recall(host: RoomHost, peer: Peer, request: Recall) -> None:
    """The pages are worked out without the lock, so the room plays on meanwhile."""
    trail = host.trail if request.match == host.room.matches else None
    whole = _shortest(trail, request.after or request.recent) if trail else None
    is_partial = bool(trail and whole and not request.after and whole.skipped > trail.opening_at)
    peer.send(Story(request.match, is_partial))
    _telling[peer] = asyncio.create_task(
        _tell(host, peer, whole, host.room.member(peer.key).seat, request.after, _telling.get(peer))
    )


def give_owed_replay(host: RoomHost, key: str) -> None:
    """To a member whose seat was freed before they saw the result, if they are connected."""
    member, peer = host.room.find(key), host.peers.get(key)
    if member and member.freed and peer:
        number, seat = member.freed
        peer.send(replace(host.finished(number), seat=seat))


def _shortest(trail: Trail, mark: Bookmark | None) -> WholeMatch:
    """The match from the start of the bookmark's turn, if that is still at hand, or else from its opening."""
    for start in trail.starts if trail.over else (*trail.starts, trail.start):
        if mark and (mark.round, mark.player) == (start.round, start.player):
            earlier = trail.earlier[start.pieces :]
            return WholeMatch(
                replace(trail, opening=start.checkpoint, earlier=earlier, opening_at=start.played)
            )
    return WholeMatch(trail)


async def _tell(
    host: RoomHost,
    peer: Peer,
    whole: WholeMatch | None,
    seat: int | None,
    after: Bookmark | None,
    earlier: asyncio.Task[None] | None,
) -> None:
    def is_wanted() -> bool:
        is_here = host.peers.get(peer.key) is peer and not peer.dismissed
        return is_here and _telling.get(peer) is asyncio.current_task()

    async def run(job: Callable[[], Progress]) -> Progress:
        if whole and not host.heavy and whole.trail.played - whole.skipped <= FEW_COMMANDS:
            return job()
        return await host.context.referees.run(job, custom=host.heavy)

    is_told = False
    try:
        # However often a client asks, it has one job at a time.
        await asyncio.wait([earlier]) if earlier else None
        job = partial(retelling.begin, whole, seat, after) if whole else None
        while job and is_wanted():
            pages, rest = await run(job)
            for page in pages if is_wanted() else ():
                peer.send(page)
            job, is_told = partial(retelling.go_on, rest) if rest else None, not rest
    except Refused as refusal:
        log.warning("room %s: a story is cut short: %s", host.room.code, refusal.reason.key)
    except Exception:
        log.exception("room %s: a story failed", host.room.code)
    finally:
        if is_wanted() and not is_told:
            peer.send(Page(pack([]), last=True))
        if _telling.get(peer) is asyncio.current_task():
            del _telling[peer]
