"""Test one system on a small world, with no window. pytest also gets a `Sandbox` as the fixture `world`."""

from trench_ecs.testing.sandbox import Result, Sandbox

__all__ = ["Result", "Sandbox"]
