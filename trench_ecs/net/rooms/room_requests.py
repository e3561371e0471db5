"""Answers what a client asks in its room. Hold the room's lock."""

from time import time

from components.phase import Forfeit, NextPhase
from systems.queries.words import phrase
from trench_ecs.net.absence_messages import PutOut, ReadChat, ResignNow, Seen, SkipTurn, TakeBack
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.limits import LONGEST_CHAT, LONGEST_NICKNAME
from trench_ecs.net.protocol import Refused, as_text, refused
from trench_ecs.net.replies import Done, Left, Walked
from trench_ecs.net.requests import (
    Appoint,
    Assign,
    Configure,
    InRoom,
    Leave,
    MoveCommander,
    Play,
    Ready,
    Say,
    Sit,
    Upload,
)
from trench_ecs.net.rooms import absence, chat, configuring, recalling
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.seat_messages import Rename
from trench_ecs.net.story_messages import AskReplay, Recall


async def handle(host: RoomHost, peer: Peer, request: InRoom) -> None:
    room, key, limits = host.room, peer.key, host.context.limits
    member = room.member(key)
    configuring.check_request(room, peer, request)
    match request:
        case Upload():
            configuring.take_upload(peer, request)
        case Configure():
            await configuring.configure(host, peer, request)
        case Play():
            await _command(host, peer, request)
        case Recall():
            recalling.recall(host, peer, request)
        case AskReplay(match):
            peer.send(host.finished(match))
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
            await absence.assign(host, member, seat, computer)
        case Appoint(seat, commander):
            await host.change(room.appointed(key, seat, commander))
        case Leave():
            await host.change(room.left(key))
            del host.peers[key]
            peer.send(Left())
            if room.playing and member.seat is not None and host.room.members:
                await chat.note(host, member, "left")
        case ResignNow():
            await absence.resign(host, member)
        case SkipTurn(seat):
            await absence.skip_turn(host, member, seat)
        case PutOut(seat):
            await absence.put_out(host, member, seat)
        case TakeBack():
            await absence.take_back(host, member)
        case Seen(match) if member.unseen and match == room.matches:
            await host.commit(room.seen(key))
        case ReadChat():
            await chat.mark_read(host, member)
        case Say(text, allies) if words := as_text(text, LONGEST_CHAT):
            await chat.speak(host, member, words, allies)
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
        if isinstance(play.command, Forfeit):
            raise Refused(phrase("refusal.referee_only"))
        if host.room.computers[host.room.mover or 0]:
            # An older client has no other way to ask for its seat back, but it ends spent phases by itself.
            if isinstance(play.command, NextPhase):
                raise Refused(phrase("refusal.not_your_turn"))
            await absence.take_back(host, host.room.member(peer.key))
        await host.play(play.command, host.room.spared(peer.key, time()).played(peer.key, play.seq))
    moving = host.room.member(peer.key).seat == host.room.mover
    peer.send(Done(play.seq, *host.undo_and_redo) if moving else Done(play.seq))
