"""Content, patches, files, addresses and workers, each alone."""

import asyncio
import shutil
import time
from functools import partial
from itertools import islice
from multiprocessing import connection
from pathlib import Path

import orjson
import pytest

from components import Map, Ruleset, Undo
from systems.queries.fog import is_foggy
from tests.match.playing import FOGGY, moments
from trench_ecs import Match
from trench_ecs.content.problems import BadInput
from trench_ecs.engine.encoding import encode
from trench_ecs.engine.spectators import public_events, public_view
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs
from trench_ecs.net.addresses import as_url
from trench_ecs.net.client_parts.tickets import Ticket, Wallet, read_wallet
from trench_ecs.net.content import checked, exported
from trench_ecs.net.credentials import key_of, opens
from trench_ecs.net.gate.pool import Pool
from trench_ecs.net.limits import PORT, Limits
from trench_ecs.net.patches import difference, events_in, patched
from trench_ecs.net.protocol import Refused
from trench_ecs.net.rooms.storage import Store

SAMPLES = Path(__file__).parent / "samples"


def content_of(ruleset, layout):
    catalog = load_catalog()
    return exported(catalog, catalog.get(Ruleset, ruleset), catalog.get(Map, layout))


@pytest.mark.parametrize(("ruleset", "layout"), [("classic", "classic_field"), ("frontline", "two_fronts")])
def test_exported_content_stands_alone_and_gives_the_same_match(ruleset, layout):
    scenario = {"ruleset": ruleset, "map": layout, "seed": 3}
    here, there = (
        Match.from_scenario(scenario),
        Match.from_catalog(checked(content_of(ruleset, layout)), scenario),
    )
    ours, theirs = here.snapshot.rules, there.snapshot.rules
    assert here.hash() == there.hash()
    assert (ours.rosters, ours.doctrines, ours.terrain) == (theirs.rosters, theirs.doctrines, theirs.terrain)
    assert ours.prefabs.keys() == theirs.prefabs.keys()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"id": "x", "extends": "tank"}, 'unknown id "tank"'),
        ({"id": "x", "components": {"Weapon": {"damage": 1, "range": 1}}}, "a unit needs Health"),
        ({"id": "x", "extends": "gunner", "components": {"Sprite": {"image": "README.md"}}}, "no such file"),
    ],
)
def test_content_is_checked_like_a_mod_and_reaches_no_file(entry, cause):
    with pytest.raises(BadInput, match=cause):
        checked(orjson.dumps([*orjson.loads(content_of("classic", "classic_field")), entry]).decode())


def test_patches_rebuild_each_view_and_a_spectator_knows_only_what_every_player_does():
    known, told = {}, 0
    for match in islice(moments(FOGGY[0]), 120):
        truth, view = match.snapshot, match.view(1)
        known = patched(known, orjson.loads(encode(difference(known, view.entities))), view.rules).entities
        assert {uid: one.parts for uid, one in known.items()} == {
            u: e.parts for u, e in view.entities.items()
        }
        assert events_in(orjson.loads(encode(match.events_for(1)))) == match.events_for(1)
        if is_foggy(truth):
            public = public_view(truth)
            assert public.seen == frozenset()
            assert not public.units
            for seat in (0, 1):
                theirs = match.view(seat).entities
                assert all(
                    one.parts.keys() <= theirs[uid].parts.keys() for uid, one in public.entities.items()
                )
                events = public_events(match.events_for(seat), truth)
                assert all(event in match.events_for(1 - seat) for event in events)
                told += len(events)
    assert told


def test_the_frozen_room_still_opens_without_a_line_that_was_cut_short(tmp_path):
    (tmp_path / "SAMPL.room").write_bytes((SAMPLES / "SAMPL.room").read_bytes() + b'{"command":{"do":"en')
    [stored] = Store(tmp_path).read_all()
    assert stored.room.member(key_of("the token of Ann")).played == 3
    assert opens("sesame", stored.room.password)
    assert len(jobs.look(stored.trail, None, 0, 1).match.snapshot.army(0)) == 1
    assert jobs.advance(stored.trail, None, Undo()).match.snapshot.army(0) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:500],
        lambda text: "[]",
        lambda text: text.replace('"format":1', '"format":99'),
        lambda text: text.replace('"code":"SAMPL"', '"code":"../up"'),
        lambda text: text.replace('"mover":0', '"mover":7'),
    ],
)
def test_a_broken_room_is_reported_and_left_alone(tmp_path, caplog, spoil):
    (tmp_path / "SAMPL.room").write_text(spoil((SAMPLES / "SAMPL.room").read_text()))
    assert list(Store(tmp_path).read_all()) == []
    assert "SAMPL.room" in caplog.text
    assert (tmp_path / "SAMPL.room").exists()


def test_the_frozen_tickets_still_open_and_broken_ones_are_kept_aside(home):
    (home / "online").mkdir(parents=True)
    path = Path(shutil.copy(SAMPLES / "tickets.json", home / "online"))
    assert read_wallet().tickets == (Ticket("wss://example.org", "SAMPL", "the token of Ann"),)
    path.write_text("{")
    assert read_wallet() == Wallet()
    assert path.with_name("tickets.broken-1.json").read_text() == "{"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" 192.0.2.7 ", f"ws://192.0.2.7:{PORT}"),
        ("example.org:81", "ws://example.org:81"),
        ("::1", f"ws://[::1]:{PORT}"),
        ("[::1]:81", "ws://[::1]:81"),
        ("WSS://example.org/trench/", "wss://example.org/trench"),
        ("https://example.org", "wss://example.org"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    assert as_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "two words", "ftp://example.org", "host:port", "host:70000", "[", "a..b"]
)
def test_what_is_no_address(typed):
    with pytest.raises(Refused):
        as_url(typed)


def test_a_job_that_runs_out_of_time_is_killed_while_the_server_goes_on():
    async def run():
        pool = Pool(Limits(patience=0.05))
        job = asyncio.create_task(pool.run(partial(time.sleep, 3600)))
        await asyncio.sleep(0)
        [worker] = pool._all
        [process] = worker._processes.values()
        assert not job.done()
        with pytest.raises(Refused, match="too_heavy"):
            await job
        return process

    assert connection.wait([asyncio.run(run()).sentinel], timeout=120)
