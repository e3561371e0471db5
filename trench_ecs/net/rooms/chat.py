"""Keeps what is said in a room, and tells it to those who may hear it. Hold the room's lock."""

from contextlib import suppress
from dataclasses import replace
from time import time

from components import Phrase
from systems.queries.words import phrase, verbatim
from trench_ecs.net.absence_messages import WITH_ABSENCE
from trench_ecs.net.limits import CHAT_KEPT
from trench_ecs.net.older_clients import in_english
from trench_ecs.net.protocol import Refused, refused
from trench_ecs.net.replies import Said
from trench_ecs.net.rooms.chat_lines import ChatLine, can_read
from trench_ecs.net.rooms.room_host import RoomHost
from trench_ecs.net.rooms.room_record import Member

NOBODY = "*"
"""Who says a note to an older client."""


async def speak(host: RoomHost, member: Member, text: str, to_allies: bool) -> None:
    room, line = host.room, ChatLine(time(), member.nickname, member.seat, text, member.key)
    if to_allies:
        if member.seat is None or (team := room.setup.teams[member.seat]) is None:
            raise refused("no_allies")
        side = (one for one in room.members if one.seat is not None and room.setup.teams[one.seat] == team)
        line = replace(line, team=team, hearers=tuple(one.key for one in side))
    await _add(host, line)


async def note(host: RoomHost, doer: Member, deed: str, **values: Phrase | int) -> None:
    """Put on record what somebody has done."""
    await announce(host, phrase(f"deed.{deed}", by=verbatim(doer.nickname), **values), doer.key)


async def announce(host: RoomHost, words: Phrase, speaker: str = "") -> None:
    """What it tells of stays done even if the disk has no room for this."""
    with suppress(Refused):
        await _add(host, ChatLine(time(), speaker=speaker, note=words, match=host.room.matches))


async def mark_read(host: RoomHost, member: Member) -> None:
    """One whose seat was freed has then read the result too."""
    if any(_is_unread(member, line) and can_read(host.room, member, line) for line in host.chat):
        room = host.room.chat_read(member.key, max(line.at for line in host.chat))
        await host.commit(room.seen(member.key) if member.seat is None else room)


def history(host: RoomHost, member: Member, protocol: int) -> list[Said]:
    """For one who comes in."""
    lines, now = [line for line in host.chat if can_read(host.room, member, line)], time()
    return [
        replace(_said(line, member, protocol), earlier=True, age=max(0, now - line.at))
        for line in (lines if protocol >= WITH_ABSENCE else lines[-CHAT_KEPT:])
    ]


async def _add(host: RoomHost, line: ChatLine) -> None:
    await host.keep_chat(line)
    for member in host.room.members:
        if (peer := host.peers.get(member.key)) and can_read(host.room, member, line):
            peer.send(_said(line, member, peer.protocol))


def _is_unread(member: Member, line: ChatLine) -> bool:
    return line.at > member.read and line.speaker != member.key


def _said(line: ChatLine, reader: Member, protocol: int) -> Said:
    said, is_private = Said(line.nickname, line.seat, line.text), line.team is not None
    if protocol >= WITH_ABSENCE:
        read = not _is_unread(reader, line)
        return replace(said, allies=is_private, note=line.note, match=line.match, read=read)
    if line.note:
        return Said(NOBODY, None, in_english(line.note))
    return replace(said, text=in_english(phrase("chat.marked", text=line.text))) if is_private else said
