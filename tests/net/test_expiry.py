"""For how long a room is kept, and that time in which the server was off does not count."""

import shutil
from dataclasses import replace
from math import inf
from pathlib import Path
from time import time
from unittest.mock import patch

import pytest

from components import Resign
from tests.net.offline import Offline, in_loop, switch_off
from tests.net.serving import CLASSIC
from trench_ecs.net import hosting
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.expiry import lifetime
from trench_ecs.net.lobby.usage import MOST_OUTAGES, Outages, Usage, UsageFile
from trench_ecs.net.paces import DAY
from trench_ecs.net.replies import ContentName, RoomSetup, RoomState
from trench_ecs.net.requests import Join
from trench_ecs.net.rooms.room import Room
from trench_ecs.net.rooms.room_record import Member

SAMPLES = Path(__file__).parent / "samples"
LIMITS = Limits(idle=1000, deserted=100, grace=10, results=50_000)
ANN, BOB = Member("ann", "Ann", seat=0, away_since=1), Member("bob", "Bob", seat=1, away_since=1)


def room(*members, clock=0, **fields):
    name = ContentName("", "")
    return Room(
        "ABCDE", RoomSetup(name, name, (None, None), clock=clock), ("", ""), members=members, **fields
    )


@pytest.mark.parametrize(
    ("kept", "seconds"),
    [
        pytest.param(room(), -inf, id="all have left for good"),
        pytest.param(room(replace(ANN, seat=None)), 10, id="only a spectator who has dropped"),
        pytest.param(room(ANN), 1000, id="it waits for a friend"),
        pytest.param(room(ANN, BOB), 1000, id="the friend has looked in"),
        pytest.param(room(ANN, BOB, matches=1, mover=0), 1000, id="a match"),
        pytest.param(room(ANN, BOB, matches=1, mover=0, clock=7 * DAY), 7 * DAY + 1000, id="a slow match"),
        pytest.param(room(ANN, replace(BOB, unseen=True), matches=1), 50_000, id="an unseen result"),
        pytest.param(room(ANN, BOB, matches=1), 100, id="all have seen the result"),
        pytest.param(room(replace(ANN, away_since=None), BOB, matches=1), 1000, id="one has stayed"),
        pytest.param(room(ANN, BOB, matches=1, clock=DAY), 1000, id="a slow rematch may come"),
        pytest.param(room(ANN, matches=1), 1000, id="another friend may come"),
    ],
)
def test_how_long_a_room_is_kept(kept, seconds):
    assert lifetime(kept, LIMITS) == seconds


@in_loop
async def test_a_friend_comes_after_six_days_and_a_room_that_nobody_wants_goes_after_seven(tmp_path):
    server = Offline(tmp_path)
    ann, cat = await server.abandoned(), await server.abandoned()
    await server.settle(later=6 * DAY)
    await (bob := server.guest("Bob")).ask(Join(ann.code))
    assert [one.nickname for one in bob.last(RoomState).people] == ["Ann", "Bob"]
    await server.settle(later=7 * DAY + 100)
    assert (await cat.status(server)).state == "gone"
    assert cat.code not in server.store.codes()


@in_loop
async def test_hosting_again_after_eight_days_or_eight_years_finds_the_match(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    await server.sleep(ann, bob)
    switch_off(tmp_path, 8 * DAY)
    server = Offline(tmp_path, idle=hosting.LIMITS.idle, keeps_matches=hosting.LIMITS.keeps_matches)
    await server.settle(later=8 * 365 * DAY)
    await ann.come_back(server)
    assert ann.host.room.playing


@pytest.mark.parametrize("ending", ["asleep", "killed", "usage lost"])
@in_loop
async def test_time_that_the_server_was_off_counts_once_and_against_nobody(tmp_path, ending):
    server = Offline(tmp_path)
    ann, bob = await server.pair(replace(CLASSIC, clock=DAY))
    if ending != "killed":
        await server.sleep(ann, bob)
    ann.host = None
    for _ in range(2):
        switch_off(tmp_path, 30 * DAY)
        if ending == "usage lost":
            (tmp_path / "usage.json").unlink()
        server = Offline(tmp_path)
        await server.settle(later=8 * DAY - 100)
        assert (await ann.status(server)).clock == pytest.approx(DAY, abs=100)
        if ending == "usage lost":
            break
    for _ in range(2):
        await ann.come_back(server)
        assert ann.last(RoomState).clock == pytest.approx(DAY, abs=100)
        await server.sleep(ann)
    await server.settle(later=8 * DAY + 100)
    assert not server.store.codes()


@in_loop
async def test_a_suspended_machine_is_an_outage_too(tmp_path):
    server, slow = Offline(tmp_path), replace(CLASSIC, clock=DAY)
    awake, asleep = await server.against_computer(slow), await server.against_computer(slow)
    await server.sleep(asleep)
    morning = time() + 30 * DAY
    with patch("trench_ecs.net.lobby.room_keeper.time", lambda: morning):
        await server.settle(later=30 * DAY)
        ends = [server.rooms.summary(one.code).turn_ends for one in (awake, asleep)]
        ends.append((await server.rooms.wake(asleep.code)).room.turn_ends)
    assert ends == [pytest.approx(morning + DAY, abs=100)] * 3


@in_loop
async def test_the_rooms_of_a_released_server_are_kept_however_old(tmp_path):
    for sample in ("SAMPL.room", "SAMP2.room"):
        shutil.copy(SAMPLES / sample, tmp_path)
    for _ in range(2):
        await (server := Offline(tmp_path)).settle(later=6 * DAY)
        assert (await server.rooms.wake("SAMPL")).room.playing and "SAMP2" in server.rooms


def test_outages_do_not_overlap_and_the_shortest_is_forgotten_first():
    outages = Outages(((20, 40), (10, 30), (60, 50)))
    assert [outages.seconds_since(moment) for moment in (0, 15, 35, 40)] == [30, 25, 5, 0]
    for start in range(100, 100 + 2 * MOST_OUTAGES, 2):
        outages.add(start, start + 1)
    assert (len(outages.all), outages.all[0]) == (MOST_OUTAGES, (10, 30))


def test_the_frozen_usage_file_opens(tmp_path):
    shutil.copy(SAMPLES / "usage.json", tmp_path)
    assert UsageFile(tmp_path).read() == Usage(1, "00ff", 1800000000, ((1700000000, 1700000060),), {"ab": 5})


@pytest.mark.parametrize(
    ("text", "kept_as"), [("{", "usage.broken-1.json"), ('{"version": 9}', "usage.json")]
)
@in_loop
async def test_a_broken_or_newer_usage_file_is_kept_and_the_server_runs(tmp_path, text, kept_as):
    (tmp_path / "usage.json").write_text(text)
    server = Offline(tmp_path)
    assert (await server.abandoned("203.0.113.7")).code in server.rooms
    assert (tmp_path / kept_as).read_text() == text


@in_loop
async def test_a_result_waits_for_the_player_who_was_away_but_not_for_ever(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair()
    bob.hang_up()
    await ann.play(Resign())
    await server.sleep(ann)
    await (server := Offline(tmp_path)).settle(later=89 * DAY)
    assert (await bob.status(server)).state == "over"
    await server.settle(later=91 * DAY)
    assert (await bob.status(server)).state == "gone"
