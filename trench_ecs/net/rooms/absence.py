"""Resigning, and what the others may do about a player who does not move. Hold the room's lock."""

from functools import partial
from time import time

from components import EndTurn, Resign, View
from components.phase import Forfeit
from systems.queries.sides import are_enemies, players_left, winners
from systems.queries.words import phrase, verbatim
from trench_ecs.net import jobs
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Done
from trench_ecs.net.rooms import chat
from trench_ecs.net.rooms.recalling import give_owed_replay
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.rooms.room_record import Member


async def resign(host: RoomHost, member: Member) -> None:
    seat = _seat_of(host, member)
    # In its own turn the released command will do, so that older games can open the replay.
    await (host.play(Resign()) if seat == host.room.mover else _forfeit(host, seat))
    await chat.note(host, member, "resigned")


async def skip_turn(host: RoomHost, asker: Member, seat: int) -> None:
    late, truth = await _overdue(host, asker, seat)
    if host.room.computers[seat]:
        raise refused("nobody_late")
    if seat != host.room.mover:
        raise refused("has_moved", name=verbatim(late.nickname))
    await host.play(EndTurn())
    await chat.note(host, asker, "skipped", name=verbatim(late.nickname), round=truth.turn.round)


async def end_overdue_turn(host: RoomHost) -> None:
    """If a live clock has run out."""
    room, trail = host.room, host.trail
    if trail and room.is_overdue(time()):
        await host.play(EndTurn())
        if late := room.sitter(trail.turn.player):
            words = phrase("deed.timed_out", name=verbatim(late.nickname), round=trail.turn.round)
            await chat.announce(host, words)


async def put_out(host: RoomHost, asker: Member, seat: int) -> None:
    late, truth = await _overdue(host, asker, seat)
    if not are_enemies(truth, asker.seat, seat):
        raise refused("is_ally")
    await _forfeit(host, seat)
    await chat.note(host, asker, "put_out" if host.room.playing else "claimed", name=verbatim(late.nickname))


async def assign(host: RoomHost, asker: Member, seat: int, computer: str) -> None:
    """Fill or empty a seat. One who loses it by that can read who did it."""
    before, sitter = host.room, host.room.sitter(seat)
    room = before.assigned(asker.key, seat, computer, time(), host.context.limits)
    truth = await _position(host) if sitter and sitter.unseen else None
    await host.change(room)
    if sitter and truth:
        give_owed_replay(host, sitter.key)
        result = "won" if seat in winners(truth) else "lost" if winners(truth) else "drawn"
        await chat.note(
            host, asker, f"freed_{result}", name=verbatim(sitter.nickname), round=truth.turn.round
        )
    elif sitter and before.playing:
        await chat.note(host, asker, "stand_in", name=verbatim(sitter.nickname))


async def take_back(host: RoomHost, member: Member) -> None:
    had_stand_in = bool(host.room.computers[_seat_of(host, member)])
    await host.commit(host.room.retaken(member.key, time()))
    if had_stand_in:
        await chat.note(host, member, "took_back")


def _seat_of(host: RoomHost, member: Member) -> int:
    if member.seat is None:
        raise refused("spectator")
    if not host.room.playing:
        raise Refused(phrase("refusal.match_over"))
    return member.seat


async def _overdue(host: RoomHost, asker: Member, seat: int) -> tuple[Member, View]:
    """The player of this seat and the position, if the asker may act for that player now."""
    own, room = _seat_of(host, asker), host.room
    if (late := room.sitter(seat)) is None or seat == own:
        raise refused("nobody_late")
    if (wait := room.late_in(late, time())) is None:
        raise refused("has_moved", name=verbatim(late.nickname))
    room.check_waited(late, wait, time())
    if own not in players_left(truth := await _position(host)):
        raise refused("you_are_out")
    return late, truth


async def _position(host: RoomHost) -> View:
    assert host.trail
    if host.match is None:
        host.match = (await host.run(partial(jobs.look, host.trail, None, None, host.room.matches))).match
    return host.match.snapshot


async def _forfeit(host: RoomHost, seat: int) -> None:
    """A player whose turn goes on is told that undo stops here."""
    before = host.room.mover
    await host.play(Forfeit(seat))
    mover = host.room.sitter(before) if before is not None and before == host.room.mover else None
    if mover and mover.key in host.peers:
        host.peers[mover.key].send(Done(mover.played))
