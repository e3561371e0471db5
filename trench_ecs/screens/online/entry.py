"""The way in from the title screen."""

from trench_ecs.screens.screen import Screen


def open_join(screen: Screen) -> None:
    raise NotImplementedError


def open_host(screen: Screen) -> None:
    raise NotImplementedError
