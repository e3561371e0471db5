"""Lets a client into a room, and tells it all that it needs there. Hold the room's lock."""

from functools import partial
from time import time

from trench_ecs.net import jobs
from trench_ecs.net.credentials import invitation_key, key_of, new_token
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.older_clients import WITH_ABILITIES
from trench_ecs.net.protocol import refused
from trench_ecs.net.replies import Joined, Reply
from trench_ecs.net.rooms import chat
from trench_ecs.net.rooms.configuring import send_content
from trench_ecs.net.rooms.recalling import give_owed_replay
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.seat_messages import WITH_CHALLENGES


async def join(host: RoomHost, peer: Peer, watch: bool) -> None:
    token = new_token()
    member = Member(key_of(token), peer.nickname, peer.commander)
    await _admit(host, peer, token, host.room.joined(member, watch, host.context.limits))


async def rejoin(host: RoomHost, peer: Peer, token: str) -> None:
    await _admit(host, peer, token, host.room.returned(key_of(token), time()))


async def _admit(host: RoomHost, peer: Peer, token: str, room: Room) -> None:
    member, result = room.member(key_of(token)), None
    if host.trail:
        result = await host.run(partial(jobs.look, host.trail, host.match, member.seat, room.matches))
        host.match, host.undo_and_redo = result.match, (result.undo, result.redo)
    is_led = bool(room.setup.commanders) and peer.protocol >= WITH_ABILITIES
    if is_led and not host.commanders:
        job = partial(jobs.present_commanders, host.content, room.setup)
        host.commanders = await host.context.referees.run(job) if host.heavy else job()
    has_token = peer.protocol >= WITH_CHALLENGES and host.room.find(member.key)
    await host.commit(room := room.entered(member.key, peer.protocol))
    if earlier := host.peers.get(member.key):
        earlier.refuse(refused("replaced", final=True))
    peer.key, host.peers[member.key] = member.key, peer
    told = "" if has_token else token
    peer.send(Joined(room.code, told, member.played, invitation_key(room.password)))
    peer.revision = room.setup.revision
    send_content(host, peer)
    if is_led:
        peer.send(host.commanders)
    peer.send(room.state(member.key, time(), host.context.limits))
    if result:
        peer.send(result.messages[member.seat])
    give_owed_replay(host, member.key)
    lately: list[Reply] = [*chat.history(host, member, peer.protocol), *host.figures.values()]
    for news in lately:
        peer.send(news)
