import pytest

from tests.driver import WindowDriver


@pytest.fixture
def user():
    """At the title screen, in a hidden window."""
    with WindowDriver() as user:
        yield user
