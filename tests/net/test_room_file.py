"""A room's file: the whole match in it, its size, and a kill or a full disk at any moment."""

import asyncio
import errno
import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from components import Buy, EndTurn, NextPhase, Redo, Undo
from trench_ecs import BadInput
from trench_ecs.ai.memory import Sighting
from trench_ecs.net import jobs, trail
from trench_ecs.net.limits import Limits
from trench_ecs.net.protocol import Refused
from trench_ecs.net.rooms import storage, writers
from trench_ecs.net.rooms.chat_lines import ChatLine
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_file import Stored, parsed
from trench_ecs.net.rooms.room_host import RoomHost, ServerContext
from trench_ecs.net.rooms.room_record import Member
from trench_ecs.net.rooms.storage import Store
from trench_ecs.net.trail import WholeMatch

SAMPLES = Path(__file__).parent / "samples"
CODE = "ABCDE"


def host_of(folder, stored):
    return RoomHost(ServerContext(Limits(), Store(folder), None, None, ()), stored)


def woken(folder, code=CODE):
    """As a server that has just started finds it."""
    store = Store(folder)
    return RoomHost(ServerContext(Limits(), store, None, None, ()), store.read(code))


def begun(folder, looks="", fog=False):
    members = tuple(Member(name, name, seat=seat, ready=True) for seat, name in enumerate(("Ann", "Bob")))
    room = Room(CODE, jobs.prepare("", "classic", "classic_field", fog, 0), ("", ""), members=members)
    asyncio.run((host := host_of(folder, Stored(room, looks=looks))).change(room))
    return host


def play(host, *commands):
    async def all_of_them():
        for command in commands:
            await host.play(command)

    asyncio.run(all_of_them())


def hash_of(host):
    return host.trail.restored().hash()


def test_the_whole_match_comes_back_from_the_file_with_its_undos(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_TRAIL", 4)
    host = begun(tmp_path)
    opening = host.match.hash()
    commands = [Buy(0), Undo(), Redo(), Undo(), Buy(1), NextPhase(), Undo(), *[EndTurn(), Buy(0)] * 2]
    play(host, *commands[:5])
    with pytest.raises(Refused):
        play(host, Undo())
    play(host, *commands[5:])
    again = woken(tmp_path)
    assert again.stored == host.stored
    whole = WholeMatch(again.trail)
    assert (whole.opening().hash(), whole.commands(), again.trail.played) == (opening, commands, 11)
    assert whole.replayed().hash() == host.match.hash()
    assert whole.replayed().history.commands == [Buy(1), EndTurn(), Buy(0), EndTurn(), Buy(0)]


def test_a_match_that_is_too_long_plays_on_and_keeps_its_latest_part(tmp_path, monkeypatch):
    monkeypatch.setattr(trail, "LONGEST_MATCH", 5)
    play(host := begun(tmp_path), *[EndTurn()] * 8)
    whole = WholeMatch(woken(tmp_path).trail)
    assert (whole.skipped, whole.commands(), whole.trail.played) == (6, [EndTurn()] * 2, 8)
    assert whole.opening().snapshot.turn.round == 4 and whole.replayed().hash() == host.match.hash()


def test_a_kill_at_any_byte_of_a_line_leaves_the_room_as_it_was(tmp_path):
    host, path = begun(tmp_path), tmp_path / f"{CODE}.room"
    play(host, Buy(0))
    before, end = host.stored, path.stat().st_size
    play(host, EndTurn())
    data = path.read_bytes()
    holed = data[: end + 9] + bytes(50) + data[end + 59 :]
    for left in (holed, *(data[:cut] for cut in (*range(end, len(data), 37), end + 1, len(data) - 1))):
        assert parsed(left, path) == before
    for left in (holed, data[:-1]):
        path.write_bytes(left)
        assert Store(tmp_path).latest(CODE)[:2] == (before.room, before.turn)
        play(again := woken(tmp_path), NextPhase())
        assert woken(tmp_path).stored == again.stored and again.trail.commands == (Buy(0), NextPhase())


def test_a_line_that_the_disk_takes_only_in_part_is_refused_and_gone(tmp_path, monkeypatch):
    host, real = begun(tmp_path), os.write
    before = (tmp_path / f"{CODE}.room").read_bytes()
    with monkeypatch.context() as patch, pytest.raises(Refused, match=r"net\.disk"):
        patch.setattr(os, "write", lambda file, line: real(file, line[:20]))
        play(host, Buy(0))
    assert (tmp_path / f"{CODE}.room").read_bytes() == before
    play(host, NextPhase())
    assert WholeMatch(woken(tmp_path).trail).commands() == [NextPhase()]


def test_a_file_stays_small_and_is_appended_to_while_no_copy_of_it_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "LEAST_CHANGES", 0)
    host, sizes = begun(tmp_path), []
    for _ in range(12):
        play(host, NextPhase(), Undo())
        sizes.append((tmp_path / f"{CODE}.room").stat().st_size)
    assert max(sizes) < 12_000 and sizes != sorted(sizes) and host.context.store.size(CODE) == sizes[-1]
    with monkeypatch.context() as patch:
        patch.setattr(storage, "write_atomically", Mock(side_effect=OSError(errno.ENOSPC, "full")))
        play(host, *[NextPhase(), Undo()] * 12)
    assert woken(tmp_path).trail.played == 48


def test_a_room_with_pictures_is_not_rewritten_by_turns_chat_or_sleep(tmp_path, monkeypatch):
    begun(tmp_path, looks := "x" * 500_000)
    monkeypatch.setattr(storage, "write_atomically", written := Mock())
    for _ in range(4):
        host = woken(tmp_path)
        written.reset_mock()
        play(host, EndTurn())
        asyncio.run(host.keep_chat(ChatLine(1, "Ann", 0, "Hello")))
        asyncio.run(host.rest())
        written.assert_not_called()
    host = woken(tmp_path)
    assert (host.looks, host.trail.turn.round, len(host.chat)) == (looks, 3, 4)


def test_the_latest_room_is_read_from_the_last_line_alone(tmp_path):
    play(host := begun(tmp_path), Buy(0), EndTurn())
    path = tmp_path / f"{CODE}.room"
    path.write_bytes(path.read_bytes().replace(b'"do":"buy"', b'"do":"???"'))
    assert Store(tmp_path).latest(CODE) == (host.room, host.trail.turn, path.stat().st_size)
    with pytest.raises(BadInput, match="steps"):
        Store(tmp_path).read(CODE)


def test_what_a_seat_remembers_under_fog_outlasts_sleep(tmp_path):
    play(host := begun(tmp_path, fog=True), Buy(0))
    [unit] = host.match.snapshot.army(0)
    host.memories = {1: {unit.uid: Sighting(unit, 1)}}
    asyncio.run(host.rest())
    sighting = woken(tmp_path).memories[1][unit.uid]
    assert (sighting.unit.parts, sighting.round) == (unit.parts, 1)


def test_a_damaged_past_costs_only_the_replay(tmp_path):
    play(host := begun(tmp_path), EndTurn())
    host = host_of(tmp_path, replace(host.stored, trail=replace(host.trail, earlier=("spoilt",))))
    play(host, EndTurn())
    assert host.trail.turn.round == 2
    with pytest.raises(Refused, match="room_unreadable"):
        WholeMatch(host.trail).replayed()


@pytest.mark.parametrize(
    ("code", "position", "played"),
    [("MIDL2", "70cc3fc62daf3c81a29113748ba693e8", 4), ("SAMP3", "a4d429bb593a5ed2f46d248dada825f2", 15)],
)
def test_a_frozen_match_plays_on_and_can_be_replayed(tmp_path, code, position, played):
    shutil.copy(SAMPLES / f"{code}.room", tmp_path)
    host = woken(tmp_path, code)
    assert (hash_of(host), host.trail.played) == (position, played)
    assert [line.text for line in host.chat] == (["Good luck", "You too"] if code == "SAMP3" else [])
    play(host, EndTurn(), EndTurn())
    whole = WholeMatch(woken(tmp_path, code).trail)
    assert whole.replayed().hash() == host.match.hash() and len(whole.commands()) == played + 2


def test_a_slow_disk_is_waited_for_in_a_thread_and_tried_again_later(monkeypatch):
    now, threads, disk = [0.0], [], writers.Writers()
    monkeypatch.setattr(writers, "perf_counter", lambda: now[0])

    def write(seconds):
        def wait():
            now[0] += seconds
            threads.append(threading.current_thread() is not threading.main_thread())

        asyncio.run(disk.run_short(wait))

    for seconds in (0.0003, 0.1, 0.1, writers.SLOW_SPELL, 0.0003, 0.0003):
        write(seconds)
    assert threads == [False, False, True, True, False, False]
    with pytest.raises(OSError, match="full"):
        asyncio.run(disk.run(Mock(side_effect=OSError("full"))))
