import pytest

from tests.driver import Driver


@pytest.fixture
def user():
    """At the title screen, with no window."""
    with Driver() as user:
        yield user
