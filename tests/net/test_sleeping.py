"""A room with nobody in it sleeps on disk, and is the same room when it wakes."""

import asyncio
import shutil
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest

from components import Buy, Undo
from tests.net.offline import Offline, in_loop
from tests.net.serving import CLASSIC, pair, raw, threaded, wait_for
from trench_ecs.ai.memory import Sighting
from trench_ecs.net.credentials import handle_of, key_of
from trench_ecs.net.paces import DAY
from trench_ecs.net.replies import Rooms, RoomState, Walked, WholeView
from trench_ecs.net.requests import Join, MoveCommander, Rejoin
from trench_ecs.net.status_messages import MOST_SEATS, SeatStatus

SLOW = replace(CLASSIC, clock=DAY)


def test_a_status_crosses_the_wire_and_wakes_no_room(tmp_path):
    with threaded(tmp_path) as (url, lobby), raw(url) as asker:
        ann, bob = pair(url)
        seat = {"code": ann.room.code.lower(), "handle": handle_of(key_of(ann.ticket.token))}
        ann.close()
        bob.close()
        wait_for(lambda: len(lobby.rooms.asleep))
        asker.send("status", seats=[seat, seat | {"handle": "a guess"}, seat | {"code": "../x"}])
        mine, *others = asker.read("statuses")["seats"]
        assert (mine["state"], mine["rivals"], mine["mover"], mine["round"]) == ("yours", ["Bob"], "Ann", 1)
        assert [(one["state"], len(one)) for one in others] == [("gone", 3)] * 2
        assert not lobby.room_hosts
        asker.send("status", seats=[seat] * (MOST_SEATS + 1))
        assert asker.refusal() == "net.malformed"


@in_loop
async def test_a_status_is_the_same_awake_asleep_and_after_a_restart(tmp_path):
    server = Offline(tmp_path)
    waiter, (ann, bob) = await server.abandoned(), await server.pair(SLOW)
    await ann.play()
    name = ann.host.room.setup.map.name
    expected = SeatStatus(
        ann.code, handle_of(ann.key), "theirs", name, "classic_field", ("Bob",), (), 1, "Bob"
    )
    answers = [await ann.status(server)]
    await server.sleep(ann, bob)
    answers += await ann.status(server), await ann.status(Offline(tmp_path))
    assert [replace(one, clock=None) for one in answers] == [expected] * 3
    assert [one.clock for one in answers] == [pytest.approx(DAY, abs=100)] * 3
    assert [(await one.status(server)).state for one in (bob, waiter)] == ["yours", "waiting"]


@in_loop
async def test_a_live_clock_that_stands_still_is_not_told(tmp_path):
    server = Offline(tmp_path)
    ann = await server.against_computer(replace(CLASSIC, clock=600))
    assert (await ann.status(server)).clock > 0
    await server.sleep(ann)
    assert ((status := await ann.status(server)).clock, status.computers) == (None, ("rush",))


@in_loop
async def test_a_woken_room_has_its_match_undo_figures_memories_and_workers(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    await ann.play(Buy(0))
    await bob.ask(MoveCommander(3, 4))
    before = ann.host
    before.memories = {1: {unit.uid: Sighting(unit, 1) for unit in before.match.snapshot.units}}
    before.heavy, position = True, before.match.hash()
    await server.sleep(ann, bob)
    assert (len(server.rooms.asleep), server.rooms.awake) == (1, {})
    await ann.come_back()
    assert (ann.host.match.hash(), ann.host.heavy) == (position, True)
    assert [one.unit.parts for one in ann.host.memories[1].values()] == [before.match.snapshot.units[0].parts]
    assert ann.last(Walked) == Walked(1, 3, 4)
    assert ann.last(WholeView).undo
    await ann.play(Undo())
    assert not ann.host.match.snapshot.units


@in_loop
async def test_a_file_is_made_small_as_its_room_falls_asleep(tmp_path):
    server = Offline(tmp_path)
    ann = await server.against_computer()
    for command in (Buy(0), Undo()) * 10:
        await ann.play(command)
    size = server.store.size(ann.code)
    await server.sleep(ann)
    assert server.store.size(ann.code) < size / 2


@in_loop
async def test_sleep_is_no_restart_so_a_grace_time_runs_on(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    bob.hang_up()
    ann.host.room = ann.host.room.delayed(-1000)
    await server.sleep(ann)
    await ann.come_back()
    assert ann.last(RoomState).people[1].grace == 0


@in_loop
async def test_sleepers_take_no_place_and_a_seat_wakes_its_room_on_a_full_server(tmp_path):
    server = Offline(tmp_path, rooms=1)
    first, second = await server.abandoned(), await server.abandoned()
    await (third := server.guest()).ask(CLASSIC)
    assert (await server.guest().refusal(CLASSIC)).key == "net.no_more_rooms"
    assert (await server.guest().refusal(Join(second.code))).key == "net.server_full"
    await server.guest().ask(Join(third.code))
    await first.come_back()
    assert first.host.room.present


@in_loop
async def test_two_who_wake_a_room_at_once_meet_in_it_though_a_third_gives_up(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    await server.sleep(ann, bob)
    with patch.object(server.store, "read", wraps=server.store.read) as read:
        impatient = asyncio.create_task(server.guest().ask(Join(ann.code, watch=True)))
        await asyncio.sleep(0)
        impatient.cancel()
        await asyncio.gather(ann.come_back(), bob.come_back())
    assert ann.host is bob.host and len(ann.host.room.present) == 2 and read.call_count == 1


@pytest.mark.parametrize("sleep_is_first", [True, False])
@in_loop
async def test_one_who_enters_while_a_room_falls_asleep_gets_in(tmp_path, sleep_is_first):
    server = Offline(tmp_path)
    ann = await server.against_computer()
    host = ann.host
    ann.hang_up()
    both = [server.rooms.put_to_sleep(host), ann.come_back()]
    await asyncio.gather(*(both if sleep_is_first else reversed(both)))
    await server.settle()
    assert server.rooms.awake == {ann.code: ann.host} and not len(server.rooms.asleep)
    assert (ann.host is host) != sleep_is_first
    await ann.play(Buy(0))
    assert Offline(tmp_path).store.read(ann.code).trail.commands == (Buy(0),)


@in_loop
async def test_one_who_only_knocks_changes_no_file_and_no_expiry(tmp_path):
    server = Offline(tmp_path)
    code = (await server.abandoned()).code
    before = server.store.path(code).read_bytes(), server.rooms.asleep.get(code)
    assert (await server.guest().refusal(Rejoin(code, "a guess"))).key == "net.seat_gone"
    await server.settle()
    assert (server.store.path(code).read_bytes(), server.rooms.asleep.get(code)) == before


@pytest.mark.parametrize("is_killed", [False, True])
@in_loop
async def test_a_slow_rooms_computer_ends_its_turn_before_the_room_sleeps(tmp_path, is_killed):
    server = Offline(tmp_path)
    ann = await server.against_computer(SLOW)
    await ann.play()
    ann.hang_up()
    if is_killed:
        server = Offline(tmp_path)
    await server.settle()
    assert ((status := await ann.status(server)).state, status.round) == ("yours", 2)
    assert not server.rooms.awake


@in_loop
async def test_a_live_rooms_computer_waits_for_its_opponent(tmp_path):
    server = Offline(tmp_path)
    ann = await server.against_computer()
    await ann.play()
    await server.sleep(ann)
    assert (await ann.status(server)).state == "theirs" and not server.rooms.awake
    await ann.come_back()
    await server.settle()
    assert (await ann.status(server)).state == "yours"


@in_loop
async def test_a_room_sleeps_on_a_full_disk_and_nobody_is_still_in_it_when_it_wakes(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    with patch("os.fsync", Mock(side_effect=OSError("full"))):
        await server.sleep(ann, bob)
        await server.rooms.save_usage()
    assert not server.rooms.awake
    await ann.come_back()
    assert [one.nickname for one in ann.host.room.present] == ["Ann"]


@in_loop
async def test_a_file_that_cannot_be_read_voids_no_seat_and_is_never_deleted(tmp_path):
    server = Offline(tmp_path)
    ann, bob, cat = [await server.abandoned() for _ in range(3)]
    whole = server.store.path(ann.code).read_bytes()
    for guest in (ann, bob):
        server.store.path(guest.code).write_text("{")
        assert (await guest.refusal(Join(guest.code))).key == "net.room_unreadable"
    server.store.path(cat.code).unlink()
    assert (await cat.refusal(Join(cat.code))).key == "net.no_such_room"
    assert [await bob.status(Offline(tmp_path)), (await cat.status(server)).state] == [None, "gone"]
    server.store.path(ann.code).write_bytes(whole)
    await ann.come_back()
    await server.sleep(ann)
    await server.settle(later=100 * DAY)
    assert server.store.codes() == [bob.code]


@in_loop
async def test_a_sleeping_room_is_moved_by_copying_its_one_file(tmp_path):
    server = Offline(tmp_path / "here")
    ann = await server.against_computer(address="203.0.113.7")
    await ann.play(Buy(0))
    await server.sleep(ann)
    Offline(tmp_path / "there")
    shutil.copy(server.store.path(ann.code), tmp_path / "there")
    await ann.come_back(Offline(tmp_path / "there"))
    assert ann.host.match.snapshot.units


@in_loop
async def test_the_list_has_people_first_then_ones_own_sleepers_then_the_latest_open_ones(tmp_path):
    server = Offline(tmp_path)
    mine, other = await server.against_computer(address="203.0.113.7"), await server.against_computer()
    await server.sleep(mine, other)
    old, new = await server.abandoned(), await server.abandoned()
    playing = await server.against_computer()
    await (waiting := server.guest()).ask(CLASSIC)
    order = [one.code for one in (waiting, playing, mine, new, old, other)]
    assert await server.guest(address="203.0.113.7").listed() == order
    await (stranger := server.guest()).listed()
    assert [one.empty for one in stranger.last(Rooms).rooms] == [False] * 2 + [True] * 4
    with patch("trench_ecs.net.lobby.lobby.ROOMS_LISTED", 3):
        assert await server.guest().listed() == [waiting.code, playing.code, new.code]
