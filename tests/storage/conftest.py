import pytest

from tests.content.making import write
from tests.driver import Driver


@pytest.fixture
def user(home):
    write(home, {"settings.json": {"speed": "instant", "auto_phase_end": False}})
    with Driver() as user:
        yield user


@pytest.fixture
def other(user):
    """A second game with the same home. It is in this process, so `OtherCopy` is the test of locks."""
    with Driver() as other:
        yield other
