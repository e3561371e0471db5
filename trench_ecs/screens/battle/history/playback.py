"""Acts out commands again on the screen. The match is not touched."""

from collections import deque
from collections.abc import Callable

from components import Event, View
from components.inputs import Action, Outbox
from components.screen import Control, Inbox
from systems.frontend.acting.actor import Beat, Scene, scene
from systems.frontend.interface.nodes import Node, node
from systems.frontend.resources import Resources
from systems.world import single
from trench_ecs.screens.battle.history.record import Record
from trench_ecs.screens.screen import Panel, Screen


class Rest(Event):
    """Keeps the picture busy between two commands, so that no marks for planning come up."""


@scene.register
def _rest(event: Rest, resources: Resources) -> Scene:
    yield Beat(resources.theme.pace.pause)


class Playback(Panel):
    """It lies over the battle and takes all input, so that whatever skips it gives no order."""

    def __init__(
        self, screen: Screen, record: Record, commands: list[int], catch_up: Callable[[], None]
    ) -> None:
        super().__init__(screen)
        self._record, self._waiting, self._catch_up = record, deque(commands), catch_up
        self._newest, self._centre = record.commands[-1], screen.camera.centre
        self._seconds = 0.0

    def opened(self) -> None:
        start = self._record.commands[self._waiting[0]].before
        assert start
        single(Inbox).queue.append(start)
        self.screen.animation.skip()
        self.screen.focus.capturing = True
        # Whatever else the same key has asked for would skip it at once.
        single(Outbox).actions.clear()
        self.tick(0, self._record)

    def build(self) -> Node:
        return node("centred", Control(Action("skip")))

    def act(self, action: Action) -> None:
        self.stop()

    def tick(self, dt: float, record: Record) -> None:
        """Commands go in one at a time, as the picture hurries when it has several to show."""
        queue, self._seconds = single(Inbox).queue, self._seconds - dt
        if record is not self._record or record.commands[-1] is not self._newest:
            self.stop()
        elif self._seconds <= 0 and not any(isinstance(item, View) for item in queue):
            if not self._waiting:
                self.stop()
                return
            index = self._waiting.popleft()
            queue.extend([*record.commands[index].events, record.view_after(index), Rest()])
            # With no animation, each command still has its moment.
            self._seconds = self.screen.resources.theme.pace.pause / 1000

    def stop(self) -> None:
        if self in self.screen.panels:
            self.screen.panels.remove(self)
            self.screen.focus.capturing, self.screen.focus.control = False, None
            self.screen.let_go()
            self._catch_up()
            self.screen.camera.centre = self._centre
