"""The fixtures `world` and `screen`, which pytest finds by an entry point where the game is installed.

Every pytest run of every project there loads this file. So it lies outside the game's packages, and
imports them only when a fixture is used.
"""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from trench_ecs.testing import Sandbox, ScreenSandbox


@pytest.fixture
def world() -> "Sandbox":
    """The Classic board with its two HQs and no units, in Blue's first Buy phase."""
    from trench_ecs.testing import Sandbox

    return Sandbox()


@pytest.fixture
def screen() -> "ScreenSandbox":
    """A screen that shows the same position as `world`."""
    from trench_ecs.testing import ScreenSandbox

    return ScreenSandbox()
