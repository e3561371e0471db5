"""pytest fixtures. pytest finds them through an entry point, in any project that has the game installed."""

import pytest

from trench_ecs.testing.sandbox import Sandbox
from trench_ecs.testing.screen import ScreenSandbox


@pytest.fixture
def world() -> Sandbox:
    """The Classic board with its two HQs and no units, in Blue's first Buy phase."""
    return Sandbox()


@pytest.fixture
def screen() -> ScreenSandbox:
    """A screen that shows the same position as `world`."""
    return ScreenSandbox()
