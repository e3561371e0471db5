"""A very short soak, with no kill and no worker. What clients are told is held against the server's files."""

from types import SimpleNamespace

from tests.net.offline import Inline
from tests.net.serving import threaded
from tests.net.soak.club import Club
from trench_ecs.net import paces
from trench_ecs.net.gate.pool import Pool


def test_nothing_is_lost_doubled_or_given_away_while_a_club_plays(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("TRENCH_ECS_HOME", str(tmp_path))
    monkeypatch.setattr(Pool, "run", Inline.run)
    monkeypatch.setattr(paces, "agreed_time", lambda clock: 0.2)
    club = Club(tmp_path, seed=3, members=2)
    with threaded(tmp_path / "rooms", grace=0) as (url, _):
        club.meet(SimpleNamespace(url=url), steps=50)
    assert club.ledger.check()["create"]
    assert "Traceback" not in caplog.text
