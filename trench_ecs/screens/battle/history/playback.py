"""Acts out commands again on the screen. The match is not touched."""

from collections.abc import Callable, Iterator

from components import Event, View
from components.events import Private
from components.inputs import Action, Outbox
from components.screen import Control, Inbox
from systems.frontend.acting.actor import Beat, Scene, scene
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources
from systems.world import single
from trench_ecs.screens.battle.history.record import Played
from trench_ecs.screens.screen import Panel, Screen


class Rest(Event):
    """Keeps the picture busy between two commands, so that no marks for planning come up."""


@scene.register
def _rest(event: Rest, resources: Resources) -> Scene:
    yield Beat(resources.theme.pace.pause)


class Playback(Panel):
    """It lies over the battle and takes all input, so that whatever skips it gives no order.

    Each step gives the picture something to show, and yields the seconds that this takes at least.
    """

    def __init__(self, screen: Screen, steps: Iterator[float], then: Callable[[], None]) -> None:
        super().__init__(screen)
        self._steps, self._then, self._seconds = steps, then, 0.0

    def opened(self) -> None:
        self.screen.focus.capturing = True
        # Whatever else the same key has asked for would skip it at once.
        single(Outbox).actions.clear()
        self.tick(0)

    def build(self) -> Node:
        return node("centred", Control(Action("skip")))

    def act(self, action: Action) -> None:
        self.stop()

    def tick(self, dt: float) -> None:
        """Commands go in one at a time, as the picture hurries when it has several to show."""
        self._seconds -= dt
        if self._seconds <= 0 and not any(isinstance(item, View) for item in single(Inbox).queue):
            if (seconds := next(self._steps, None)) is None:
                self.stop()
            else:
                self._seconds = seconds

    def stop(self) -> None:
        if self in self.screen.panels:
            self.screen.panels.remove(self)
            self.screen.focus.capturing, self.screen.focus.control = False, None
            self.screen.let_go()
            self._then()


def rest(screen: Screen) -> float:
    """End a step. It gives the step's seconds: with no animation, each command still has its moment."""
    single(Inbox).queue.append(Rest())
    return screen.resources.theme.pace.pause / 1000


def is_worth_watching(played: Played) -> bool:
    """Shopping is not. What it brought shows with the next command."""
    return any(not isinstance(one.event, Private) or one.event.event == "merged" for one in played.entries)
