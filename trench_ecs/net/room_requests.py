"""Answers what a client asks in its room. Hold the room's lock."""

from dataclasses import replace
from time import time

from trench_ecs.net.limits import LONGEST_CHAT, LONGEST_NICKNAME
from trench_ecs.net.peer import Peer
from trench_ecs.net.protocol import as_text, refused
from trench_ecs.net.replies import Done, Left, Said, Walked
from trench_ecs.net.requests import Appoint, Assign, InRoom, Leave, MoveCommander, Play, Ready, Say, Sit
from trench_ecs.net.room_host import RoomHost
from trench_ecs.net.seat_messages import Rename


async def handle(host: RoomHost, peer: Peer, request: InRoom) -> None:
    room, key, limits = host.room, peer.key, host.context.limits
    member = room.member(key)
    match request:
        case Play():
            await _command(host, peer, request)
        case Sit(seat):
            await host.change(room.sat(key, seat, limits))
        case Rename(nickname):
            await host.change(room.renamed(key, as_text(nickname, LONGEST_NICKNAME) or member.nickname))
        case Ready(ready):
            await host.change(room.readied(key, ready))
        case Assign(seat, computer):
            # A name is never passed on unchecked: `module:Class` would run code.
            if computer and computer not in host.context.computers:
                raise refused("no_such_computer")
            await host.change(room.assigned(key, seat, computer, time(), limits))
        case Appoint(seat, commander):
            await host.change(room.appointed(key, seat, commander))
        case Leave():
            await host.change(room.left(key))
            del host.peers[key]
            peer.send(Left())
        case Say(text) if words := as_text(text, LONGEST_CHAT):
            said = Said(member.nickname, member.seat, words)
            host.chat.append(replace(said, earlier=True))
            for listener in host.peers.values():
                listener.send(said)
        case MoveCommander(x, y) if member.seat is not None:
            host.figures[member.seat] = walked = Walked(member.seat, x, y)
            for other in host.peers.values():
                if other is not peer:
                    other.send(walked)


async def _command(host: RoomHost, peer: Peer, play: Play) -> None:
    if play.seq > host.room.member(peer.key).played:
        host.room.check_turn(peer.key)
        if host.trail and play.round != host.trail.turn.round:
            raise refused("too_late")
        await host.play(play.command, host.room.played(peer.key, play.seq))
    moving = host.room.member(peer.key).seat == host.room.mover
    peer.send(Done(play.seq, *host.undo_and_redo) if moving else Done(play.seq))
