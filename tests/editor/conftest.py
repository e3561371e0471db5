import pytest

from tests.driver import Driver


@pytest.fixture
def user():
    """In the editor, on a blank map, with no window."""
    with Driver() as user:
        user.click("editor")
        yield user
