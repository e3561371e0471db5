"""The lobby, and what the server does about clients that misbehave."""

import logging
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed

from components import Buy, EndTurn, Health, Map, NextPhase, Ruleset
from tests.content.making import MARKSMAN, write
from tests.net.serving import CLASSIC, PATIENCE, Player, pair, raw, start, threaded, wait_for
from trench_ecs.mods.loading import load_catalog
from trench_ecs.net.client_parts import link
from trench_ecs.net.client_parts.tickets import Ticket, read_wallet
from trench_ecs.net.content import exported
from trench_ecs.net.limits import LARGEST_CONTENT, LARGEST_REQUEST
from trench_ecs.net.protocol import VERSION
from trench_ecs.net.replies import Said, Walked
from trench_ecs.net.requests import Assign, Create, ListRooms, MoveCommander, Say
from trench_ecs.net.rooms.storage import Store

MALFORMED = [
    "",
    "{",
    "[]",
    b"\xff\x00",
    "[" * 30_000,
    '{"type": "shout"}',
    '{"type": "say", "text": 5}',
    '{"type": "say", "text": "\\ud800"}',
    '{"type": "walk", "x": NaN, "y": 1}',
    '{"type": "sit", "seat": -1}',
    '{"type": "play", "seq": 1, "round": 1, "command": {"do": "win"}}',
    '{"type": "play", "seq": 1, "round": 1, "command": {"do": "buy", "offer": 0, "gold": 9}}',
    '{"type": "play", "seq": 1, "round": 1, "command": {"do": "dig", "unit": [1, 99999999999999999999]}}',
]


def failure(player):
    player.until(lambda: player.failure)
    return player.failure.key


def test_a_room_is_listed_and_opens_to_its_code_and_password(url, caplog):
    caplog.set_level(logging.DEBUG)
    ann, bob, cat = Player(url, "Ann"), Player(url, "Bob"), Player(url, "Cat")
    code = ann.host(replace(CLASSIC, password="sesame"))
    bob.send(ListRooms())
    bob.until(lambda: bob.rooms)
    assert [(one.code, one.host, one.free, one.locked) for one in bob.rooms] == [(code, "Ann", 1, True)]
    assert bob.refusal(bob.join, "NOPE") == "net.no_such_room"
    assert bob.refusal(bob.join, code) == "net.needs_password"
    assert bob.refusal(bob.join, code, "barley", True) == "net.wrong_password"
    assert bob.enter(f" {code.lower()} ", "sesame").seat == 1
    assert cat.refusal(cat.join, code, "sesame") == "net.room_full"
    assert cat.refusal(cat.rejoin, Ticket(url, code, "a guess")) == "net.seat_gone"
    assert "sesame" not in caplog.text
    assert bob.ticket.token not in caplog.text


def test_chat_and_nicknames_stay_text_and_commanders_are_seen_to_walk(url):
    ann = Player(url, "{team}\x1b[2J\u202e\nAnn")
    bob = Player(url, "Bob").enter(ann.host())
    ann.send(Say("<b>{x}</b>\x07\r\n%s"))
    ann.send(MoveCommander(3.5, 4))
    bob.until(lambda: Walked(0, 3.5, 4) in bob.news)
    assert list(bob.chat) == [Said("{team}[2J Ann", 0, "<b>{x}</b> %s")]


def test_leaving_voids_the_ticket_and_the_last_to_leave_takes_the_room_away(url, tmp_path, home):
    ann = Player(url)
    ann.host()
    assert len(read_wallet().tickets) == len(list((tmp_path / "rooms").glob("*.room"))) == 1
    assert sys.platform == "win32" or (home / "online").stat().st_mode & 0o077 == 0
    ann.leave()
    ann.until(lambda: not ann.room)
    assert read_wallet().tickets == ()
    wait_for(lambda: not list((tmp_path / "rooms").glob("*.room")))


def test_a_second_window_takes_the_seat_from_the_first(url):
    ann, _ = pair(url)
    second = Player(url)
    second.rejoin(ann.ticket)
    second.until(lambda: second.room)
    assert failure(ann) == "net.replaced"
    second.until(lambda: second.view)
    second.order(Buy(0))
    assert second.view.army(0)


def test_a_command_is_played_once_in_its_own_turn_and_round(url):
    with raw(url) as ann:
        ann.send("create", ruleset="classic", map="classic_field")
        bob = Player(url).enter(ann.read("joined")["code"])
        ann.send("ready")
        start(bob)
        assert bob.refusal(bob.play, EndTurn()) == "refusal.not_your_turn"
        ann.send("play", seq=1, round=2, command={"do": "end_turn"})
        assert ann.refusal() == "net.too_late"
        for _ in range(3):
            ann.send("play", seq=2, round=1, command={"do": "next_phase"})
            assert ann.read("done")["seq"] == 2
        ann.send("say", text="mark")
        bob.until(lambda: bob.chat)
        assert bob.view.turn.phase == "move"


def test_a_malformed_message_gets_an_error_and_an_oversized_one_a_close(url):
    ann, _ = pair(url)
    with raw(url) as stranger:
        for message in MALFORMED:
            stranger.connection.send(message)
            assert stranger.refusal() == "net.malformed", message
        stranger.send("ready")
        assert stranger.refusal() == "net.out_of_place"
        with pytest.raises(ConnectionClosed, match="1009"):
            stranger.send("upload", text="x" * LARGEST_REQUEST)
            stranger.read("error")
    with raw(url) as stranger:
        for _ in range(LARGEST_CONTENT // 60_000 + 1):
            stranger.send("upload", text="x" * 60_000)
        assert stranger.refusal() == "net.content_too_large"
    ann.order(Buy(0))
    assert ann.view.army(0)


def test_a_flood_is_refused_and_then_cut_off(tmp_path):
    with threaded(tmp_path, rate=10) as (url, _), raw(url) as flooder:
        with pytest.raises(ConnectionClosed):
            with suppress(ConnectionClosed):
                for _ in range(200):
                    flooder.send("list")
            flooder.read("nothing of the kind")
        assert "net.too_fast" in flooder.received[-1]
        assert Player(url).host()


def test_a_client_that_does_not_read_is_cut_off_and_its_room_goes_on(tmp_path):
    with threaded(tmp_path, backlog=20_000) as (url, lobby):
        ann = Player(url)
        code = ann.host()
        with raw(url, max_queue=1) as deaf:
            deaf.send("join", code=code)
            ann.until(lambda: len(ann.room.people) == 2)
            # Small buffers, or the system would take in megabytes first.
            *_, peer = lobby.room_hosts[code].peers.values()
            peer._socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
            while ann.room.people[1].grace is None:
                ann.chat.clear()
                ann.send(Say("𝄞" * 200))
                ann.until(lambda: ann.chat)
        assert ann.connected


def test_a_full_server_and_another_version_say_so(tmp_path):
    with threaded(tmp_path, rooms=1, connections=2) as (url, _):
        ann = Player(url)
        ann.host()
        with raw(url, greet=False) as newer:
            newer.send("hello", protocol=VERSION + 1, something="new")
            reason = newer.read("error")["reason"]
            assert reason == {"key": "net.version", "values": [["server", VERSION], ["client", VERSION + 1]]}
        bob = Player(url)
        assert bob.refusal(bob.create, CLASSIC) == "net.no_more_rooms"
        late = Player(url)
        late.create(CLASSIC)
        assert failure(late) == "net.server_full"


def test_a_client_that_never_greets_is_sent_away(tmp_path):
    with threaded(tmp_path, greeting=0.01) as (url, _), raw(url, greet=False) as mute:
        assert mute.refusal() == "net.timeout"


def test_a_refused_connection_and_a_silent_server_say_so(monkeypatch):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{bound.getsockname()[1]}"
        assert failure(Player(url)) == "net.refused"
        bound.listen()
        monkeypatch.setattr(link, "TIMEOUT", 0.1)
        assert failure(Player(url)) == "net.timeout"


def test_wss_is_spoken_as_tls():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        player = Player(f"wss://127.0.0.1:{listener.getsockname()[1]}")
        with listener.accept()[0] as plain:
            assert plain.recv(4096)[:2] == b"\x16\x03"
            plain.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            assert failure(player) == "net.tls"


def test_a_command_that_cannot_be_written_is_not_played(url, tmp_path, monkeypatch):
    ann, bob = pair(url)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", Mock(side_effect=OSError("disk full")))
        assert ann.refusal(ann.play, Buy(0)) == "net.disk"
    ann.order(NextPhase())
    bob.until(lambda: bob.view.turn.phase == "move")
    assert ann.view.army(0) == bob.view.army(0) == []
    [stored] = Store(tmp_path / "rooms").read_all()
    assert stored.trail.commands == (NextPhase(),)


def test_the_clock_ends_a_turn_and_an_idle_room_expires(tmp_path):
    with threaded(tmp_path) as (url, lobby):
        ann, bob = pair(url, replace(CLASSIC, clock=3600))
        room_host = lobby.room_hosts[ann.room.code]
        room_host.room = replace(room_host.room, turn_ends=0)
        # The chat's note of it comes last, and touches the room too.
        bob.until(lambda: bob.view.turn.player == 1 and any(said.note for said in bob.chat))
        room_host.room = replace(room_host.room, touched=0)
        assert failure(ann) == "net.expired"
        assert not list(tmp_path.glob("*.room"))


def test_a_deserted_seat_is_played_by_a_computer_that_the_server_knows(url):
    ann, bob = pair(url)
    ann.close()
    bob.until(lambda: bob.room.people[0].grace is not None)
    assert bob.refusal(bob.send, Assign(0, "os:getpid")) == "net.no_such_computer"
    bob.send(Assign(0, "easy"))
    bob.until(lambda: bob.view.turn.player == 1)
    assert bob.view.army(0)


def test_a_modded_room_is_checked_and_played_outside_the_servers_process(tmp_path, monkeypatch):
    catalog = load_catalog([write(tmp_path / "mod", {"marksman.json": MARKSMAN})])
    content = exported(catalog, catalog.get(Ruleset, "classic"), catalog.get(Map, "classic_field"))
    with threaded(tmp_path) as (url, _):
        # Only this process is patched, so a worker plays as usual.
        monkeypatch.setattr("trench_ecs.engine.base_match.settle", None)
        cheat = Player(url)
        assert (
            cheat.refusal(cheat.create, CLASSIC, content.replace('"max":70', '"max":-1')) == "net.bad_content"
        )
        assert cheat.refusal(cheat.create, Create("frontline", "open"), content) == "net.no_such_content"
        ann, bob = pair(url, CLASSIC, content)
        ann.order(Buy(0))
        bob.until(lambda: bob.view.army(0))
        assert bob.room.setup.modded
        assert bob.view.rules.prefabs["marksman"][Health].max == 70
