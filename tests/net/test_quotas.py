"""One address cannot use up a server's rooms or its disk."""

from dataclasses import replace
from time import time
from unittest.mock import Mock, patch

import pytest
from typer.testing import CliRunner

from components import Buy, Map, Ruleset, Undo
from tests.content.making import MARKSMAN, write
from tests.net.offline import Offline, in_loop
from tests.net.serving import CLASSIC, raw, threaded, wait_for
from trench_ecs.cli import serve
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.absence_messages import ResignNow
from trench_ecs.net.content import exported
from trench_ecs.net.limits import Limits
from trench_ecs.net.lobby.quotas import MOST_SHARES, Quotas, RoomAccount
from trench_ecs.net.lobby.usage import Usage
from trench_ecs.net.older_clients import for_older_client
from trench_ecs.net.paces import DAY
from trench_ecs.net.protocol import Refused
from trench_ecs.net.replies import Error
from trench_ecs.net.requests import Join, Leave, Say, Upload

GREEDY, OTHER = "203.0.113.7", "198.51.100.2"


def test_starting_matches_and_hanging_up_leaves_the_rooms_to_others(tmp_path):
    with threaded(tmp_path, rooms=2, kept_per_address=3) as (url, lobby):
        for _ in range(3):
            with raw(url, address=GREEDY) as client:
                client.send("create", ruleset="classic", map="classic_field")
                client.send("assign", seat=1, computer="easy")
                client.send("ready")
                client.read("position")
            wait_for(lambda: not any(host.peers for host in list(lobby.room_hosts.values())))
        with raw(url, address=GREEDY) as client, raw(url, address=OTHER) as other:
            for each in (client, other):
                each.send("create", ruleset="classic", map="classic_field")
            assert client.refusal() == "net.quota_kept"
            assert other.read("joined")
    assert not any(GREEDY.encode() in path.read_bytes() for path in tmp_path.glob("[!.]*.*"))


@in_loop
async def test_kept_rooms_count_after_a_kill_and_until_they_are_left_or_expire(tmp_path):
    server = Offline(tmp_path, kept_per_address=2)
    ann = await server.abandoned(GREEDY)
    await server.guest(address=GREEDY).ask(CLASSIC)
    server = Offline(tmp_path, kept_per_address=2)
    assert (await server.guest(address=GREEDY).refusal(CLASSIC)).key == "net.quota_kept"
    await ann.come_back(server)
    await ann.ask(Leave())
    await server.settle()
    await server.abandoned(GREEDY)
    await server.settle(later=8 * DAY)
    assert [await server.abandoned(GREEDY) for _ in range(2)] and len(server.rooms) == 2


@in_loop
async def test_an_address_holds_half_the_places_at_most_however_many_seats_it_takes(tmp_path):
    server = Offline(tmp_path, rooms=2)
    greedy = [await server.abandoned(GREEDY) for _ in range(3)]
    await greedy[0].come_back()
    for request in (CLASSIC, Join(greedy[1].code, watch=True)):
        assert (await server.guest(address=GREEDY).refusal(request)).key == "net.quota_awake"
    for guest in greedy[1:]:
        await guest.come_back()
    await (other := server.guest(address=OTHER)).ask(CLASSIC)
    assert other.host


@in_loop
async def test_a_spectator_who_stays_behind_does_not_use_the_openers_place(tmp_path):
    server = Offline(tmp_path, rooms_per_address=1)
    ann = await server.against_computer(address=OTHER)
    await server.guest(address=GREEDY).ask(Join(ann.code, watch=True))
    await server.sleep(ann)
    assert (await server.abandoned(OTHER)).code != ann.code


@in_loop
async def test_the_rate_of_new_rooms_outlasts_a_kill_and_says_how_long_to_wait(tmp_path):
    server = Offline(tmp_path, new_rooms_per_address=2)
    for _ in range(2):
        await server.abandoned(GREEDY)
    server = Offline(tmp_path, new_rooms_per_address=2)
    reason = await server.guest(address=GREEDY).refusal(CLASSIC)
    assert (reason.key, reason.values) == ("net.quota_rate", (("minutes", 30),))
    assert for_older_client(1, Error(reason)).reason.default.endswith("in 30 min")
    with patch("trench_ecs.net.lobby.lobby.time", lambda: time() + 30 * 60):
        await server.abandoned(GREEDY)


@in_loop
async def test_bytes_count_against_whoever_writes_them_and_far_past_the_quota_are_refused(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair(addresses=(OTHER, GREEDY))
    await ann.play()
    limit = 2 * server.store.size(ann.code)
    await server.sleep(ann, bob)
    server = Offline(tmp_path, disk_per_address=limit)
    await bob.come_back(server)
    with pytest.raises(Refused, match="quota_bytes"):
        for _ in range(200):
            await bob.play(Buy(0))
            await bob.play(Undo())
    assert 2 * limit < server.store.size(bob.code) < 3 * limit
    assert (await bob.refusal(Say("more"))).key == "net.quota_bytes"
    assert (await server.guest(address=GREEDY).refusal(CLASSIC)).key == "net.quota_bytes"
    await server.abandoned(OTHER)
    await ann.come_back(server)
    await ann.ask(Say("still here"))
    await bob.ask(ResignNow())
    assert not bob.host.room.playing
    await bob.ask(Leave())


@in_loop
async def test_whose_the_bytes_are_outlasts_a_restart(tmp_path):
    server = Offline(tmp_path)
    ann, bob = await server.pair(addresses=(OTHER, GREEDY))
    await server.sleep(ann, bob)
    before, after = (dict(one.rooms.quotas.accounts[ann.code].shares) for one in (server, Offline(tmp_path)))
    assert len(before) == 2 and after == pytest.approx(before, abs=1000)
    assert sum(after.values()) == server.store.size(ann.code)


@in_loop
async def test_a_full_folder_or_disk_opens_no_room_and_matches_go_on(tmp_path):
    ann = await Offline(tmp_path).against_computer()
    for limit, free in (({"disk": 100}, 2**40), ({"kept": 1}, 2**40), ({}, 2**20)):
        server, ann.host = Offline(tmp_path, **limit), None
        with patch("shutil.disk_usage", Mock(return_value=Mock(free=free))):
            assert (await server.guest().refusal(CLASSIC)).key == "net.folder_full"
            await ann.come_back(server)
            await ann.ask(Say("still here"))
    await ann.play(Buy(0))


def test_a_family_of_four_with_twenty_games_each_meets_no_limit(tmp_path):
    quotas = Quotas(Limits(), Usage(), tmp_path)
    for number in range(80):
        # Twenty at once on each of four evenings, and each with a mod's pictures.
        now = number // 20 * DAY
        quotas.check_new_room("family", 2**20, now)
        quotas.note_new_room(f"R{number}", "family", now)
        quotas.enter(f"R{number}", quotas.accounts[f"R{number}"].grown(2**20))
    quotas.check_writing("family")
    assert len(quotas.rooms_of("family")) == 80


def test_a_limit_of_zero_is_none_and_the_machine_itself_has_none(tmp_path):
    tight = Limits(kept_per_address=1, disk_per_address=1, new_rooms_per_address=1)
    none = replace(tight, kept=0, disk=0, kept_per_address=0, disk_per_address=0, new_rooms_per_address=0)
    for limits, payer in ((tight, ""), (none, "somebody")):
        quotas = Quotas(limits, Usage(), tmp_path)
        for code in "ABC":
            quotas.check_new_room(payer, 1000, 0)
            quotas.note_new_room(code, payer, 0)
        assert len(quotas.accounts) == 3


def test_shares_always_add_up_to_the_file():
    account = RoomAccount("a", (), "a").grown(300)._replace(payer="b").grown(400)
    assert (account.shares, account.grown(200).shares) == ((("a", 300), ("b", 100)), (("a", 150), ("b", 50)))
    for number in range(20):
        account = account._replace(payer=f"{number}").grown(account.size + 7)
    assert (account.size, len(account.shares)) == (540, MOST_SHARES)


def test_each_flag_sets_its_limit(tmp_path):
    flags = "--keep-results 1 --max-kept 2 --max-disk 3 --address-rooms 4 --address-kept 5 --address-disk 6"
    with (
        patch("trench_ecs.net.server.running", side_effect=KeyboardInterrupt) as running,
        patch("logging.basicConfig"),
    ):
        CliRunner().invoke(serve.app, [*flags.split(), "--address-new", "0", "--folder", str(tmp_path)])
    expected = Limits(results=1, kept=2, disk=3 * 2**20, rooms_per_address=4, kept_per_address=5)
    assert replace(expected, disk_per_address=6 * 2**20, new_rooms_per_address=0) in running.call_args.args


@in_loop
async def test_an_upload_that_would_pass_the_quota_opens_no_room(tmp_path):
    catalog = load_catalog([write(tmp_path / "mod", {"marksman.json": MARKSMAN})])
    content = exported(catalog, catalog.get(Ruleset, "classic"), catalog.get(Map, "classic_field"))
    server = Offline(tmp_path / "rooms", disk_per_address=len(content) - 1)
    await (ann := server.guest(address=GREEDY)).ask(Upload(content, first=True))
    assert (await ann.refusal(CLASSIC)).key == "net.quota_bytes"
    assert (await server.abandoned(GREEDY)).code in server.rooms
