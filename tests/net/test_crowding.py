"""What one address, or a great many, can take from the others."""

import logging
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.uri import parse_uri

from components import Buy
from tests.net.serving import CLASSIC, PATIENCE, Player, in_thread, pair, raw, threaded, wait_for
from trench_ecs.net import credentials, quiet_log
from trench_ecs.net.gate import allowances
from trench_ecs.net.gate.allowances import GUESSES, Accounts
from trench_ecs.net.gate.gate import Gate
from trench_ecs.net.gate.origins import Origin
from trench_ecs.net.gate.places import ADDRESS_FULL, QUIET, SERVER_FULL, Places, Role, Visitor
from trench_ecs.net.limits import LARGEST_HANDSHAKE, Limits
from trench_ecs.net.requests import ListRooms

HERE, THERE = "203.0.113.7", "203.0.113.8"


@pytest.fixture
def clock(monkeypatch):
    """No allowance refills unless the test says so."""
    clock = Mock(return_value=0)
    for module in ("allowances", "gate"):
        monkeypatch.setattr(f"trench_ecs.net.gate.{module}.monotonic", clock)
    return clock


def knock(url):
    return socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), PATIENCE)


def is_cut_off(client):
    with suppress(ConnectionError):
        return client.recv(1) == b""
    return True


def come(places, address, role=Role.BROWSING, now=0):
    visitor = Visitor(Origin(address), lambda: None, role=role, heard=now)
    places.arrive(visitor)
    return visitor, places.claim(visitor, now)


def test_a_dropped_player_gets_back_into_a_server_full_of_idle_mute_and_unfinished_clients(tmp_path):
    with threaded(tmp_path, connections=10, waiting=6, greeting=PATIENCE) as (url, _), ExitStack() as crowd:
        ann, bob = pair(url)
        bob.close()
        ann.until(lambda: ann.room.people[1].grace is not None)
        idle = [crowd.enter_context(raw(url, address=f"198.51.100.{n}")) for n in range(12)]
        for n in range(6):
            crowd.enter_context(raw(url, greet=False, address=f"192.0.2.{n}"))
        unfinished = [crowd.enter_context(knock(url)) for _ in range(8)]
        assert is_cut_off(unfinished[0])
        again = Player(url, "Bob")
        again.send(ListRooms())
        again.until(lambda: again.rooms)
        again.rejoin(bob.ticket)
        again.until(lambda: again.view)
        assert idle[0].refusal() == "net.server_full"
        for _ in range(8):
            unfinished.append(crowd.enter_context(knock(url)))
        assert is_cut_off(unfinished[8])
        ann.order(Buy(0))
        again.until(lambda: again.view.army(0))
        assert sum(type(news).__name__ == "Joined" for news in again.news) == 1


def test_a_client_with_no_place_is_sent_away_in_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr("trench_ecs.net.gate.gate.STAY", 0)
    with threaded(tmp_path, connections=1) as (url, _), raw(url), raw(url) as late:
        assert late.refusal() == "net.server_full"


def test_an_address_at_its_limit_is_told_in_words_that_an_old_client_can_show(tmp_path):
    with threaded(tmp_path, connections_per_address=1) as (url, _), raw(url, address=HERE):
        with raw(url, greet=False, address=HERE) as second:
            second.send("hello", protocol=1, nickname="Old")
            second.send("create", ruleset="classic", map="classic_field")
            assert "from your address" in second.read("error")["reason"]["default"]
        with raw(url, address=THERE) as other:
            other.send("create", ruleset="classic", map="classic_field")
            assert other.read("joined")


def test_a_handshake_without_end_is_cut_off(tmp_path):
    with threaded(tmp_path) as (url, _), knock(url) as client:
        client.settimeout(5)
        with suppress(ConnectionError):
            client.sendall(
                b"GET / HTTP/1.1\r\n" + (b"A: " + b"a" * 1024 + b"\r\n") * (LARGEST_HANDSHAKE // 1000)
            )
        assert is_cut_off(client)


def test_a_newcomer_displaces_only_the_long_silent_and_those_of_a_greedy_address():
    places = Places(Limits(connections=4), sockets=100)
    first, *others = (come(places, address)[0] for address in "aabc")
    first.send_away = Mock()
    assert come(places, "a")[1] == ADDRESS_FULL
    assert come(places, "b")[1] == SERVER_FULL
    assert come(places, "d")[1] is None
    first.send_away.assert_called_once_with(SERVER_FULL)
    assert come(places, "e", now=QUIET)[1] == SERVER_FULL
    assert come(places, "e", now=QUIET + 1)[1] is None
    assert [places.holds(one) for one in others] == [False, True, True]


def test_a_seat_displaces_browsers_then_spectators_and_then_goes_over_the_limit_as_far_as_sockets_last():
    places = Places(Limits(connections=2), sockets=4)
    watcher, browser = come(places, "a", Role.WATCHING)[0], come(places, "b")[0]
    seated = [come(places, "c", Role.SEATED)[0]]
    assert (places.holds(watcher), places.holds(browser)) == (True, False)
    seated += [come(places, address, Role.SEATED)[0] for address in "de"]
    assert come(places, "f", Role.SEATED)[1] == SERVER_FULL
    assert all(map(places.holds, seated))
    assert len(places) == 4


def test_a_flood_of_sockets_cuts_off_its_own_and_not_the_one_that_waited_longest():
    places, cut = Places(Limits(waiting=20), sockets=10_000), []
    for address in ["patient", *["flood"] * 100]:
        places.arrive(Visitor(Origin(address), lambda address=address: cut.append(address)))
    assert cut == ["flood"] * 81


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_limit_on_open_files_is_raised_and_what_it_cannot_hold_is_not_promised(monkeypatch):
    limit = [256, 1024]
    monkeypatch.setattr("resource.getrlimit", lambda _: tuple(limit))
    monkeypatch.setattr("resource.setrlimit", lambda _, new: limit.__setitem__(slice(None), new))
    places = Gate(Limits()).places
    for n in range(2000):
        come(places, str(n), Role.SEATED if n % 2 else Role.BROWSING)
    assert limit == [1024, 1024]
    assert 500 < places.most < len(places) < 700
    limit[1] = 2**20
    assert Gate(Limits()).places.most == Limits().connections


def lists_answered(url, address):
    with raw(url, address=address) as client, suppress(ConnectionClosed):
        for _ in range(60):
            client.send("list")
            client.received.append(client.connection.recv(PATIENCE))
    return sum('"rooms"' in message for message in client.received)


def test_reconnecting_brings_no_new_allowance(tmp_path, clock):
    with threaded(tmp_path, rate=20) as (url, _):
        assert [lists_answered(url, address) for address in (HERE, HERE, THERE)] == [10, 0, 10]
        clock.return_value = 10
        assert lists_answered(url, HERE) == 10


def test_a_flood_of_pings_is_cut_off_and_its_address_must_wait(tmp_path, clock):
    with threaded(tmp_path, rate=20) as (url, _):
        with raw(url, address=HERE) as flooder, pytest.raises(ConnectionClosed):
            with suppress(OSError):
                flooder.connection.socket.sendall(b"\x89\x80\0\0\0\0" * 2000)
            flooder.read("nothing")
        with pytest.raises((WebSocketException, ConnectionError)):
            lists_answered(url, HERE)
        clock.return_value = 10
        assert lists_answered(url, HERE) == 10


def test_a_client_that_pings_and_never_reads_is_cut_off(tmp_path):
    with in_thread(tmp_path, greeting=PATIENCE) as server, knock(f":{server.port}") as deaf:
        wait_for(lambda: server.gate.places)
        [visitor] = server.gate.places._waiting.visitors
        # Small buffers, or the system would take in megabytes first.
        visitor.cut_off.__self__.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        deaf.sendall(ClientProtocol(parse_uri("ws://server")).connect().serialize())
        assert deaf.recv(1000).startswith(b"HTTP/1.1 101")
        with pytest.raises(ConnectionError):
            for _ in range(200):
                deaf.sendall((b"\x89\xfd\0\0\0\0" + b"x" * 125) * 1000)


def test_a_club_comes_in_all_at_once_and_is_neither_refused_nor_slowed(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(allowances, "asyncio", Mock(Lock=allowances.asyncio.Lock, sleep=None))
    with threaded(tmp_path, rate=20) as (url, _), ExitStack() as club:
        for member in [club.enter_context(raw(url, address=HERE)) for _ in range(60)]:
            for _ in range(6):
                member.send("list")
                assert '"rooms"' in member.connection.recv(PATIENCE)


def test_an_address_is_slowed_and_then_refused_however_many_connections_it_has():
    shared = allowances.Allowance(rate=10, now=0)
    assert [shared.borrow(25, now=0) for _ in range(4)] == [0, 0, 2.5, 5]
    with pytest.raises(allowances.Refused, match="too_fast"):
        shared.borrow(25, now=0)
    assert shared.borrow(25, now=8) == 0


def test_guesses_at_a_password_are_counted_by_address_across_connections(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(credentials, "ROUNDS", 1)

    def answer(address, password):
        with raw(url, address=address) as client:
            client.send("join", code=code, password=password, watch=True)
            return client.connection.recv(PATIENCE)

    with threaded(tmp_path) as (url, _):
        code = Player(url).host(replace(CLASSIC, password="sesame"))
        assert '"joined"' in answer(HERE, "sesame")
        assert all("net.wrong_password" in answer(HERE, str(n)) for n in range(GUESSES))
        assert "net.too_many_guesses" in answer(HERE, "sesame")
        assert '"joined"' in answer(THERE, "sesame")
        clock.return_value = 60
        assert '"joined"' in answer(HERE, "sesame")


def test_nothing_is_remembered_of_addresses_that_have_gone(tmp_path, clock):
    accounts = Accounts(rate=20)
    accounts.of("stays").open()
    for n in range(100):
        (allowance := accounts.of(str(n)).open()).spend(50, 0)
        accounts.of(str(n)).close(allowance)
    clock.return_value = 60
    accounts.of("new")
    assert len(accounts) == 2
    with in_thread(tmp_path) as server:
        with raw(f"ws://127.0.0.1:{server.port}", address=HERE), knock(f":{server.port}"):
            wait_for(lambda: len(server.gate.places) == 2)
        wait_for(lambda: not server.gate.places)
        assert server.gate.places._placed.counts == server.gate.places._waiting.counts == {}


def test_a_line_that_repeats_is_left_out_of_the_log_and_counted():
    repeats = quiet_log.Repeats()

    def passed(line, when):
        facts = {
            "msg": "from %s",
            "args": (HERE,),
            "levelno": logging.WARNING,
            "lineno": line,
            "created": when,
        }
        record = logging.makeLogRecord(facts)
        return repeats.filter(record) and record.getMessage()

    assert sum(bool(passed(1, when)) for when in range(1000)) == quiet_log.MOST_WARNINGS
    assert passed(2, 1000) == f"from {HERE}"
    assert passed(1, quiet_log.PERIOD) == f"from {HERE} [990 such lines were left out]"
