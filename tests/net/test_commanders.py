"""Commanders in rooms, and what clients and servers of protocol 1 make of such rooms."""

from pathlib import Path

import pytest

from components import Commanded
from tests.content.making import write
from tests.net.serving import CLASSIC, Player, raw, start, threaded
from tests.net.test_abilities import upload
from trench_ecs import Match
from trench_ecs.content.offering import RANDOM, first_ruleset
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net import jobs, protocol
from trench_ecs.net.older_clients import protocol_for
from trench_ecs.net.requests import Appoint, Assign, Create
from trench_ecs.net.rooms.storage import Store

SAMPLES = Path(__file__).with_name("samples")
EMBRY, HOLLIN = "commander_embry", "commander_hollin"
THREE = Create("breakthrough", "three_ways")


def test_players_appoint_their_own_commanders_and_the_host_the_computers_and_a_restart_keeps_them(tmp_path):
    with threaded(tmp_path) as (url, _):
        ann = Player(url)
        bob = Player(url, "Bob").enter(ann.host(THREE))
        assert EMBRY in [one.id for one in bob.offered.commanders] and EMBRY in bob.offered.rules.prefabs
        ann.send(Assign(2, "easy"))
        bob.until(lambda: bob.room.computers[2])
        assert bob.room.commanders[2] == RANDOM
        for who, wish, why in (
            (bob, Appoint(2, EMBRY), "not_host"),
            (ann, Appoint(1, EMBRY), "seat_taken"),
            (ann, Appoint(3, EMBRY), "seat_taken"),
            (ann, Appoint(0, "rifleman"), "no_such_commander"),
        ):
            assert who.refusal(who.send, wish) == f"net.{why}"
        for who, wish in ((ann, Appoint(0, RANDOM)), (bob, Appoint(1, HOLLIN)), (ann, Appoint(2, EMBRY))):
            who.send(wish)
        bob.until(lambda: bob.room.commanders == (RANDOM, HOLLIN, EMBRY))
        tickets = ann.ticket, bob.ticket
        ann.close()
        bob.close()
    with threaded(tmp_path) as (url, _):
        ann, bob = players = Player(url), Player(url)
        for player, ticket in zip(players, tickets, strict=True):
            player.rejoin(ticket)
            player.until(lambda player=player: player.room)
        start(ann, bob)
        drawn, *chosen = (seat[Commanded].commander for seat in bob.view.players)
        assert chosen == [HOLLIN, EMBRY] and drawn in {*bob.room.setup.commanders} - {*chosen}
        assert ann.refusal(ann.send, Appoint(0, EMBRY)) == "net.under_way"


def test_the_frozen_room_of_format_2_keeps_its_commanders(tmp_path):
    (tmp_path / "SAMP2.room").write_bytes((SAMPLES / "SAMP2.room").read_bytes())
    [stored] = Store(tmp_path).read_all()
    view = jobs.begin(stored.content, stored.room.setup, 1, stored.room.leaders).match.snapshot
    assert [seat[Commanded].commander for seat in view.players] == [HOLLIN, EMBRY]


def test_a_client_of_protocol_1_is_told_to_update_for_a_newer_room_and_joins_an_older_one(url):
    newer, older = Player(url).host(THREE), Player(url).host(CLASSIC)
    with raw(url, greet=False) as old:
        old.send("hello", protocol=1, nickname="Old")
        old.send("list")
        names = {room["code"]: room["setup"]["ruleset"]["name"] for room in old.read("rooms")["rooms"]}
        assert names == {newer: "Update the game for Breakthrough", older: "Classic"}
        old.send("join", code=newer, watch=True)
        assert "Update the game" in old.read("error")["reason"]["default"]
        old.send("join", code=older)
        assert old.read("room")["you"] == 1
        old.send("leave")
        # One that opens such a room knows its rules, but not the newer keys.
        old.send("create", ruleset=THREE.ruleset, map=THREE.map)
        old.read("room")
        assert not [text for text in old.received if '"commanders"' in text or '"protocol"' in text]


def test_a_client_greets_an_older_server_again_and_repeats_what_it_had_asked(url, monkeypatch):
    monkeypatch.setattr(protocol, "VERSION", 1)
    ann = Player(url)
    bob = Player(url, "Bob").enter(ann.host())
    start(ann, bob)
    assert (ann.protocol, bob.protocol, bob.seat) == (1, 1, 1)
    assert not [news for news in (*ann.news, *bob.news) if hasattr(news, "reason")]


@pytest.mark.parametrize(
    ("patch", "needed"),
    [
        ({"id": "rifleman", "components": {"Health": {"max": 7}}}, 1),
        ({"id": "frontline", "phases": ["open"]}, 2),
        ({"id": "frontline", "commanders": True}, 2),
        ({"id": "rally", "components": {"Skill": {"shape": "board"}}}, 2),
        ({"id": "rifleman", "components": {"Abilities": {}}}, 2),
    ],
)
def test_a_room_needs_the_newer_protocol_only_for_what_the_first_release_lacks(tmp_path, patch, needed):
    match = Match.new("frontline", mods=[write(tmp_path, {"a.json": patch})])
    assert protocol_for(match.snapshot.rules) == needed


def test_a_guest_reads_the_commanders_as_the_hosts_mod_has_them(tmp_path):
    patch = {"id": EMBRY, "for": "breakthrough", "description": "As modded."}
    content = upload(load_catalog([write(tmp_path, {"a.json": patch})]), "breakthrough")
    setup = jobs.prepare(content, "breakthrough", first_ruleset(load_catalog()).map, False, 0)
    told = protocol.read_reply(jobs.present_commanders(content, setup))
    assert [one["id"] for one in told.commanders] == [*setup.commanders]
    assert {one["id"]: one["description"] for one in told.commanders}[EMBRY] == "As modded."
