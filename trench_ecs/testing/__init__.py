"""Test one system on a small world, with no window. pytest also gets the fixtures `world` and `screen`."""

from trench_ecs.testing.sandbox import Result, Sandbox
from trench_ecs.testing.screen import ScreenSandbox

__all__ = ["Result", "Sandbox", "ScreenSandbox"]
