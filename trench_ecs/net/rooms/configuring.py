"""A server's side of a room's set-up: taking a host's upload, changing the room, and telling its members."""

from dataclasses import replace
from functools import partial

from systems.feature import REGISTRY
from systems.queries.words import verbatim
from trench_ecs.net import jobs
from trench_ecs.net.content import is_shipped
from trench_ecs.net.gate.peer import Peer
from trench_ecs.net.limits import LARGEST_CONTENT
from trench_ecs.net.looks import LARGEST_LOOKS
from trench_ecs.net.older_clients import WITH_ABILITIES, WITH_SETUPS, change_in_english
from trench_ecs.net.protocol import as_text, refused
from trench_ecs.net.replies import RoomContent, RoomSetup, Said
from trench_ecs.net.requests import Assign, Configure, Create, Ready, Upload
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.setups import content_key, setup_for


def take_upload(peer: Peer, piece: Upload) -> None:
    whole = piece.text if piece.first else (peer.looks if piece.looks else peer.upload) + piece.text
    if len(whole.encode()) > (limit := LARGEST_LOOKS if piece.looks else LARGEST_CONTENT):
        raise refused("content_too_large", final=True, limit=limit // 2**10)
    peer.upload, peer.looks = (peer.upload, whole) if piece.looks else (whole, peer.looks)


def uploaded(peer: Peer, wish: Create) -> tuple[str, str]:
    """The content and the looks that came before a wish. Both are empty for the server's own content."""
    content, looks, peer.upload, peer.looks = peer.upload, peer.looks, "", ""
    if missing := sorted({*wish.plugins} - {*REGISTRY.plugins}):
        raise refused("server_needs_plugin", names=as_text(", ".join(missing), 200))
    is_own = not content or is_shipped(content, wish.ruleset, wish.map, wish.mission)
    return ("", "") if is_own else (content, looks)


async def prepared(context: ServerContext, wish: Create, content: str, looks: str) -> RoomSetup:
    """Whatever was uploaded is opened in a worker."""
    job = partial(setup_for, wish, content, looks)
    return await context.referees.run(job) if content else job()


async def configure(host: RoomHost, peer: Peer, request: Configure) -> None:
    """Hold the room's lock."""
    room, (content, looks) = host.room, uploaded(peer, request.wish)
    if room.playing or room.member(peer.key) != room.host:
        raise refused("under_way" if room.playing else "not_host")
    # The last match goes, as its seats and its pictures may no longer be the room's.
    room.check_result_seen()
    if request.keep:
        content, looks = host.content, host.looks
    setup = await prepared(host.context, request.wish, content, looks)
    changed, commanders = reconfigured(room, setup), await _commanders(host.context, content, setup)
    await host.reset(changed, content, looks)
    host.commanders = commanders
    for listener in host.peers.values():
        _tell_change(host, listener)


def reconfigured(room: Room, setup: RoomSetup) -> Room:
    """The room with another set-up, in which nobody is ready. People come before computer players."""
    setup, seats = replace(setup, revision=room.setup.revision + 1), range(len(setup.teams))
    # One who has not connected since the server was updated has at least what the room needed.
    if old := next(
        (one for one in room.members if max(one.protocol, room.setup.protocol) < setup.protocol), None
    ):
        raise refused("guest_too_old", name=verbatim(old.nickname))
    scripted = setup.scripted or ("",) * len(seats)
    chosen = () if room.setup.mission or setup.mission else room.computers
    usual = [scripted[seat] or "".join(chosen[seat : seat + 1]) for seat in seats]
    free = [seat for seat in seats if not scripted[seat] and not room.sitter(seat)]
    free.sort(key=lambda seat: bool(usual[seat]))

    def placed(one: Member) -> Member:
        if one.seat is None or (one.seat in seats and not scripted[one.seat]):
            return replace(one, ready=False)
        if not free:
            raise refused("too_few_seats", count=scripted.count(""))
        return replace(one, seat=free.pop(0), ready=False)

    members = tuple(map(placed, room.members))
    taken = {one.seat for one in members}
    computers = tuple("" if seat in taken else usual[seat] for seat in seats)
    leaders = room.commanders if setup.commanders == room.setup.commanders else ()
    return replace(room, setup=setup, members=members, computers=computers, commanders=leaders)


def check_request(room: Room, peer: Peer, request: object) -> None:
    """Refuse a `Ready` for an earlier set-up, and another player for one of a mission's own sides."""
    if isinstance(request, Assign) and any(room.setup.scripted[request.seat : request.seat + 1]):
        raise refused("mission_seat")
    if isinstance(request, Ready) and request.ready:
        # One that names no set-up means the last that its sender agreed to, or was pointed to.
        meant = peer.revision if request.revision is None else request.revision
        peer.revision = room.setup.revision
        if meant != room.setup.revision:
            raise refused("setup_changed")


def send_content(host: RoomHost, peer: Peer) -> None:
    """Send the room's content and looks, unless they are the server's own or the client has them."""
    if (key := content_key(host.room.code, host.room.setup)) and key != peer.has:
        peer.has = key
        peer.send(RoomContent(key, host.content, host.looks))


async def _commanders(context: ServerContext, content: str, setup: RoomSetup) -> bytes:
    if not setup.commanders:
        return b""
    job = partial(jobs.present_commanders, content, setup)
    return await context.referees.run(job) if content else job()


def _tell_change(host: RoomHost, peer: Peer) -> None:
    send_content(host, peer)
    if host.commanders and peer.protocol >= WITH_ABILITIES:
        peer.send(host.commanders)
    if peer.protocol < WITH_SETUPS:
        peer.send(Said("Trench ECS", None, change_in_english(host.room.setup)))
