"""Test one system on a small world, with no window. pytest also gets the fixtures `world` and `screen`."""

from typing import TYPE_CHECKING

from trench_ecs.testing.sandbox import Result, Sandbox

if TYPE_CHECKING:
    from trench_ecs.testing.screen import ScreenSandbox
else:

    def __getattr__(name: str) -> type:
        """A test of the rules does not wait for the screen's code."""
        if name != "ScreenSandbox":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from trench_ecs.testing.screen import ScreenSandbox

        return ScreenSandbox


__all__ = ["Result", "Sandbox", "ScreenSandbox"]
