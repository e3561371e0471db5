"""The way in from the title screen."""

from trench_ecs.screens.screen import Screen


def open_campaign(screen: Screen) -> None:
    raise NotImplementedError
