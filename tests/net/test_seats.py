"""A seat belongs to its server, wherever that is, and no other learns its token or voids its ticket."""

import os
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import orjson
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from components import Buy, EndTurn, Resign
from systems.queries.words import phrase
from tests.net.serving import CLASSIC, Player, pair, raw, threaded, wait_for
from trench_ecs.net.client_parts import ticket_keeper
from trench_ecs.net.client_parts.invitations import Invitation
from trench_ecs.net.client_parts.link import SILENT, Link
from trench_ecs.net.client_parts.tickets import MOST_SPARE, Ticket, keep_ticket, read_wallet
from trench_ecs.net.credentials import client_proof, key_of
from trench_ecs.net.identity import identity_of
from trench_ecs.net.protocol import written
from trench_ecs.net.replies import Error
from trench_ecs.net.searching import Search

SAMPLES = Path(__file__).with_name("samples")


def stored(ticket):
    return next(filter(ticket.is_same, read_wallet().tickets))


def seated(url, ticket):
    player = Player(url)
    player.rejoin(ticket)
    player.until(lambda: not player.entering)
    assert player.room, player.news
    return player


def accepted(invitation):
    player = Player(invitation.urls[0])
    player.accept(invitation)
    player.until(lambda: not player.entering)
    return player


@contextmanager
def mock(answer, **options):
    """A server that says what `answer` gives for each message. Yields its address, and all that it heard."""
    heard = []

    def talk(connection):
        with suppress(ConnectionClosed):
            for text in connection:
                heard.append(text)
                for reply in answer(orjson.loads(text)):
                    connection.send(orjson.dumps(reply).decode())

    with serve(talk, "127.0.0.1", 0, logger=SILENT, close_timeout=0.1, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}", heard


def error(key, final=False, **values):
    return orjson.loads(written(Error(phrase(f"net.{key}", **values), final=final)))


def old_server(message):
    if message["type"] != "hello":
        return [error("no_such_room")]
    welcome = {"type": "welcome", "computers": []}
    return [welcome if message["protocol"] == 2 else error("version", True, server=2, client=3)]


def test_an_invitation_to_a_new_room_brings_back_every_seat_of_a_host_who_has_moved(tmp_path):
    with threaded(tmp_path / "rooms") as (before, _):
        players = [*pair(before), *pair(before)]
        for player in players:
            player.close()
    with threaded(tmp_path / "rooms") as (after, _):
        host = Player(after)
        guest = accepted(Invitation((after,), host.host(), host.identity))
        assert (guest.seat, host.identity) == (1, players[0].identity)
        assert {stored(one.ticket).url for one in players} == {after}
        assert seated(after, stored(players[1].ticket)).seat == 1


def test_a_room_whose_file_is_copied_to_another_server_keeps_its_seats(tmp_path):
    with threaded(tmp_path / "a") as (url, _):
        ann, bob = pair(url)
        bob.close()
    (tmp_path / "b").mkdir()
    shutil.copy(tmp_path / "a" / f"{ann.room.code}.room", tmp_path / "b")
    with threaded(tmp_path / "b") as (url, _):
        again = accepted(Invitation((url,), ann.room.code, ann.identity))
        assert again.seat == 1
        assert stored(bob.ticket).server == again.identity != ann.identity


def test_an_invitation_opens_a_locked_room_and_leads_a_player_back_to_the_own_seat(url):
    host = Player(url)
    invitation = Invitation((url,), host.host(replace(CLASSIC, password="sesame")), host.identity, host.key)
    for wrong in (invitation._replace(key="0" * 12), invitation._replace(server="0" * 12)):
        assert accepted(wrong).news[-1].reason.key == "net.needs_password"
    guest = accepted(invitation)
    guest.rename("Bea\u202e")
    host.until(lambda: [one.nickname for one in host.room.people] == ["Ann", "Bea"])
    guest.close()
    again = accepted(invitation)
    assert (again.seat, again.ticket.token, len(again.room.people)) == (1, guest.ticket.token, 2)


def test_a_token_crosses_once_and_neither_a_repeated_proof_nor_the_rooms_file_takes_the_seat(url):
    ann = Player(url)
    code, ticket = ann.host(), ann.ticket

    def challenged(client):
        client.send("claim", seats=[{"code": code, "handle": ticket.handle}], nonce="mine")
        return "mine", client.read("challenge")["nonce"]

    with raw(url) as client:
        proof = client_proof(ticket.token, challenged(client))
        client.send("rejoin", code=code, token="", handle=ticket.handle, proof=proof)
        client.read("room")
        assert ticket.token not in "".join(client.received)
    with raw(url) as client:
        for make in (lambda _: proof, lambda nonces: client_proof(key_of(ticket.token), nonces)):
            client.send("rejoin", code=code, token="", handle=ticket.handle, proof=make(challenged(client)))
            assert client.refusal() == "net.seat_gone"


@pytest.mark.parametrize(
    ("trick", "told"),
    [("gone", "no_such_room"), ("expired", "expired"), ("joined", "not_a_server"), ("old", "other_server")],
)
def test_an_impostor_learns_no_token_and_voids_no_ticket(url, trick, told):
    ann = Player(url)
    code, ticket = ann.host(), ann.ticket
    ann.close()

    def impostor(message):
        last = {
            "gone": error("no_such_room"),
            "expired": error("expired", True),
            "joined": {"type": "joined", "code": code, "token": "another"},
        }[trick]
        return {
            "hello": [{"type": "welcome", "computers": [], "identity": ann.identity}],
            "claim": [{"type": "challenge", "proofs": ["0" * 64], "nonce": "n"}],
        }.get(message["type"], [last])

    with mock(old_server if trick == "old" else impostor) as (there, heard):
        keep_ticket(ticket := replace(ticket, url=there))
        fooled = Player(there)
        fooled.rejoin(ticket)
        fooled.until(lambda: fooled.failure or not fooled.entering)
    assert (fooled.failure or fooled.news[-1].reason).key == f"net.{told}"
    assert not any(word in "".join(heard) for word in (ticket.token, key_of(ticket.token), "proof"))
    assert [one.token for one in read_wallet().tickets] == [ticket.token]
    assert not seated(url, stored(ticket)).ticket.gone


def test_a_released_ticket_is_shown_only_to_an_old_server_at_its_address_and_a_new_one_upgrades_it(url):
    ann = Player(url)
    code = ann.host()
    ann.close()
    with mock(old_server) as (there, heard):
        player = Player(there)
        assert player.refusal(player.rejoin, Ticket(url, code, "elsewhere")) == "net.other_server"
        assert player.refusal(player.rejoin, Ticket(there, code, "here")) == "net.no_such_room"
        assert player.refusal(player.rename, "Bea") == "net.server_too_old"
    assert [one for one in heard if "hello" not in one] == [
        f'{{"code":"{code}","token":"here","type":"rejoin"}}'
    ]
    keep_ticket(released := Ticket(there, code, ann.ticket.token))
    assert seated(url, released).seat == 0
    assert (stored(released).url, stored(released).server) == (url, ann.identity)


def test_a_search_passes_over_a_dead_address_and_another_server(url):
    host = Player(url)
    code = host.host()
    other = [{"type": "welcome", "computers": [], "identity": "0" * 12}]
    with mock(lambda _: other) as (there, _), socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        urls = f"ws://127.0.0.1:{dead.getsockname()[1]}", there, url
        search, found = Search(Invitation(urls, code, host.identity), Player), []
        wait_for(lambda: found.append(search.found()) or found[-1])
    assert found[-1].url == url


def test_the_ticket_follows_the_match_with_a_write_for_each_turn(url, monkeypatch):
    ann, bob = pair(url)
    ticket, writes, write = stored(ann.ticket), [], ticket_keeper.change_ticket
    assert (ticket.rivals, ticket.round, ticket.state) == (("Bob",), 1, "yours")
    assert ticket.title == ann.room.setup.map.name and ticket.changed
    monkeypatch.setattr(ticket_keeper, "change_ticket", lambda *a, **k: (writes.append(k), write(*a, **k)))
    for command in (Buy(0), EndTurn()):
        ann.order(command)
    assert (len(writes), stored(ticket).state) == (1, "theirs")
    bob.until(lambda: bob.view.turn.player == 1)
    bob.order(Resign())
    assert stored(bob.ticket).state == "over"


def test_only_tickets_of_finished_matches_are_pushed_out():
    for number in range(MOST_SPARE + 3):
        for state in ("theirs", "over"):
            keep_ticket(Ticket("url", f"{state}{number}", "", state=state))
    states = [one.state for one in read_wallet().tickets]
    assert (states.count("theirs"), states.count("over")) == (MOST_SPARE + 3, MOST_SPARE)


def test_the_frozen_files_open_and_a_broken_identity_is_kept_aside(home, tmp_path):
    (home / "online").mkdir(parents=True)
    shutil.copy(SAMPLES / "tickets_2.json", home / "online" / "tickets.json")
    [ticket] = read_wallet().tickets
    path = Path(shutil.copy(SAMPLES / "identity.json", tmp_path))
    assert (ticket.server, ticket.rivals, ticket.hosted) == (identity_of(tmp_path), ("Bob",), 7414)
    path.write_text(newer := '{"version": 2}')
    assert identity_of(tmp_path) and path.read_text() == newer
    path.write_text('{"identity": "?"}')
    assert identity_of(tmp_path) == identity_of(tmp_path) != ticket.server
    assert (tmp_path / "identity.broken-1.json").exists()


def cause(url):
    link = Link(url)
    wait_for(lambda: link.inbox)
    return link.inbox[0].reason.key


def test_an_address_with_the_wrong_scheme_names_the_cause(url, tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    line = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    subprocess.run(
        [*line.split(), "-config", os.devnull, "-keyout", "key", "-out", "pem"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "pem", tmp_path / "key")
    with mock(old_server, ssl=context) as (there, _):
        assert cause(there) == "net.needs_tls"
        assert cause(there.replace("ws:", "wss:")) == "net.tls"
    assert cause(url.replace("ws:", "wss:")) == "net.has_no_tls"


def test_a_name_at_which_nothing_answers_may_be_behind_tls(monkeypatch):
    async def refuse(link, url):
        raise ConnectionRefusedError

    monkeypatch.setattr(Link, "_talk", refuse)
    urls = "ws://example.org:7414", "ws://example.org:9000", "ws://192.0.2.7:7414"
    assert list(map(cause, urls)) == ["net.maybe_tls", "net.refused", "net.refused"]
