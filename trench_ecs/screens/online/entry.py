"""The way in from the title screen. The rest is imported late, as it builds on that screen."""

from trench_ecs.screens.screen import Screen


def open_join(screen: Screen) -> None:
    from trench_ecs.screens.online.forms import JoinForm

    screen.push(JoinForm(screen))


def open_host(screen: Screen) -> None:
    from trench_ecs.screens.online.forms import HostForm

    screen.push(HostForm(screen))
