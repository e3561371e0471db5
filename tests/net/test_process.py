"""A real `trench-ecs serve`, and the game's own clients."""

import os
import signal
import socket
import sys

import orjson
import pytest

from components import Buy, EndTurn, Lock, Move, NextPhase, Purse, Shop, Undo
from systems.queries.options import legal_commands
from tests.net.serving import LENIENT, Player, Server, agree, charge, pair, raw, start
from trench_ecs.cli import main
from trench_ecs.engine.encoding import state_hash
from trench_ecs.net.client_parts.tickets import read_wallet
from trench_ecs.net.requests import Create, Play, Say


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms"), *LENIENT) as server:
        yield server


def test_a_whole_match_with_a_spectator_and_a_rematch(server):
    ann, bob = pair(server.url)
    eve = Player(server.url, "Eve").enter(ann.room.code, watch=True)
    while not ann.view.outcome:
        mover, other = (ann, bob) if ann.view.turn.player == 0 else (bob, ann)
        mover.order(charge(ann.view) if mover is ann else EndTurn())
        agree(mover, other)
    eve.until(lambda: eve.view and eve.view.outcome)
    assert ann.view.outcome.winner == 0
    assert state_hash(eve.view) == state_hash(ann.view)
    start(ann, bob)
    eve.until(lambda: eve.match == 2)
    assert (eve.view.turn.round, eve.view.outcome) == (1, None)


def test_a_dropped_player_takes_the_same_seat_with_the_ticket_on_disk(server):
    ann, bob = pair(server.url)
    bob.close()
    ann.until(lambda: ann.room.people[1].grace is not None)
    ann.order(Buy(0))
    ann.order(EndTurn())
    again = Player(server.url, "Bob")
    again.rejoin(read_wallet().tickets[0])
    again.until(lambda: again.view)
    assert (again.seat, state_hash(again.view)) == (1, state_hash(ann.view))
    again.order(Buy(0))
    agree(again, ann)
    assert len(ann.view.army(1)) == 1


def test_a_killed_server_comes_back_with_every_match_and_its_clients_by_themselves(server):
    ann, bob = pair(server.url)
    cat, dan = pair(server.url, Create("frontline", "open", fog=True, password="open sesame"))
    ann.order(Buy(0))
    cat.order(Buy(0))
    cat.order(Lock())
    known = [state_hash(player.view) for player in (ann, cat, dan)]
    answered = Play(1, 1, Buy(1))
    server.kill()
    # As if the answer to the first had been lost, and the second had never arrived.
    ann.until(lambda: not ann.connected)
    ann.pending[1] = answered
    ann.play(EndTurn())
    (server.folder / "BROKE.room").write_text('{"format": 1, "rul')
    server.start()
    for player in (cat, dan):
        player.view = None
        player.until(lambda player=player: player.view)
    assert [state_hash(player.view) for player in (cat, dan)] == known[1:]
    assert cat.view.players[0][Shop].locked
    cat.order(Undo())
    assert not cat.view.players[0][Shop].locked
    ann.until(lambda: not ann.pending)
    bob.until(lambda: bob.view.turn.player == 1)
    assert len(bob.view.army(0)) == 1
    kept = b"".join(path.read_bytes() for path in server.folder.glob("*.room"))
    assert b"sesame" not in kept
    assert cat.ticket.token.encode() not in kept


def test_a_recording_of_all_that_a_client_receives_holds_nothing_hidden(server):
    ann = Player(server.url)
    code = ann.host(Create("frontline", "open", fog=True))
    with raw(server.url) as bob, raw(server.url) as eve:
        bob.send("join", code=code)
        eve.send("join", code=code, watch=True)
        eve.read("joined")
        bob.send("ready")
        start(ann)

        def catch_up():
            ann.send(Say("mark"))
            return [client.read("said") and len(client.received) for client in (bob, eve)]

        hidden = set()
        for round in (1, 2, 3):
            before = catch_up()
            for _ in range(3):
                if buys := [one for one in legal_commands(ann.view) if isinstance(one, Buy)]:
                    ann.order(buys[0])
            ann.order(Lock())
            ann.order(Undo())
            assert catch_up() == [count + 1 for count in before], "not even that something was done"
            bob.send("play", seq=2 * round - 1, round=round, command={"do": "undo"})
            assert bob.refusal() == "refusal.not_your_turn"
            ann.order(NextPhase())
            near = [one for one in legal_commands(ann.view) if isinstance(one, Move) and one.to[0] <= 5]
            ann.order(near[0] if near else NextPhase())
            hidden |= {unit.uid for unit in ann.view.army(0)}
            ann.order(EndTurn())
            bob.send("play", seq=2 * round, round=round, command={"do": "end_turn"})
            ann.until(lambda: ann.view.turn.player == 0)
        catch_up()
    assert len(hidden) >= 2
    assert Purse in ann.view.players[0]
    for client, open_purses in ((bob, {"2"}), (eve, set())):
        everything, messages = "".join(client.received), list(map(orjson.loads, client.received))
        for secret in (*map(str, hidden), '"Dice"', '"seed"', '"bought"', '"moved"', ann.ticket.token):
            assert secret not in everything.replace('"bought":0', "")
        patches = [one["entities"] for one in messages if "entities" in one]
        private = {"Purse", "Shop", "Tally", "Chronicle", "Slots"}
        assert {
            uid for patch in patches for uid, parts in patch.items() if private & set(parts or ())
        } == open_purses


CTRL_C_ON_CUE = """
import os, signal, threading, time

def wait():
    while not os.path.exists(__file__ + ".cue"):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=wait, daemon=True).start()
"""
"""Windows sends Ctrl-C only to a whole console, so there the process raises it itself."""


def test_it_needs_no_pyglet_and_ctrl_c_ends_it_with_one_line(tmp_path, monkeypatch, capfd):
    (tmp_path / "pyglet.py").write_text("raise SystemExit('pyglet was imported')")
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_ON_CUE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(tmp_path / "rooms") as server:
        ann, _ = pair(server.url)
        if sys.platform == "win32":
            (tmp_path / "sitecustomize.py.cue").touch()
        else:
            server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert server.process.stdout.read() == f"Stopped. The rooms are kept in {tmp_path / 'rooms'}\n"
    assert "Traceback" not in capfd.readouterr().err
    assert (tmp_path / "rooms" / f"{ann.room.code}.room").exists()


def test_a_port_in_use_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="1"):
        port = taken.getsockname()[1]
        monkeypatch.setattr(sys, "argv", ["trench-ecs", "serve", "--port", str(port)])
        main()
    assert capsys.readouterr().err == f"cannot listen on 127.0.0.1, port {port}: Address already in use\n"
