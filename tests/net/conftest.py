import pytest

from tests.net.serving import Player, threaded


@pytest.fixture(autouse=True)
def no_player_outlives_its_test(monkeypatch):
    made, make = [], Player.__init__
    monkeypatch.setattr(Player, "__init__", lambda self, *given: (made.append(self), make(self, *given))[1])
    yield
    for player in made:
        player.close()


@pytest.fixture
def url(tmp_path):
    with threaded(tmp_path / "rooms", grace=0) as (url, _):
        yield url
