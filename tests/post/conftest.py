import pytest

from trench_ecs.post import writing


@pytest.fixture
def clock(monkeypatch):
    """`clock[0]` is the time for every player."""
    moment = [1_800_000_000]
    monkeypatch.setattr(writing, "time", lambda: moment[0])
    return moment
