"""The pytest fixtures, for a project that imports them or names them in `pytest_plugins`."""

from pytest_trench_ecs import screen, world

__all__ = ["screen", "world"]
