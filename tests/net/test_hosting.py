"""The server that the game starts for its player."""

import socket
from contextlib import closing

import pytest

from components import EndTurn
from tests.net.serving import agree, charge, pair, wait_for
from trench_ecs.net.hosting import Hosted
from trench_ecs.net.protocol import Refused


def test_a_hosted_match_is_played_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setenv("TRENCH_ECS_HOME", str(tmp_path / "Łukasz"))
    with closing(Hosted(0, "127.0.0.1")) as hosted:
        wait_for(hosted.port)
        ann, bob = pair(f"ws://127.0.0.1:{hosted.port()}")
        while not ann.view.outcome:
            mover, other = (ann, bob) if ann.view.turn.player == 0 else (bob, ann)
            mover.order(charge(ann.view) if mover is ann else EndTurn())
            agree(mover, other)
    assert bob.view.outcome.winner == 0


def test_hosting_on_a_taken_port_names_the_cause():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        closing(Hosted(taken.getsockname()[1], "127.0.0.1")) as hosted,
        pytest.raises(Refused) as refusal,
    ):
        wait_for(hosted.port)
    assert "already in use" in str(refusal.value.reason)
