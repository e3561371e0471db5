"""The split screen: it hands each gesture to its half, and holds the menus that cover both."""

from collections.abc import Callable
from dataclasses import replace

from components.inputs import (
    Gesture,
    KeyPressed,
    KeyReleased,
    PadPressed,
    PadReleased,
    PointerGesture,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
)
from systems.frontend.devices import Silence
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import row
from systems.frontend.resources import Resources
from systems.queries.fog import is_foggy
from trench_ecs.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.screens.battle.battle import Battle
from trench_ecs.screens.battle.parts import Layout
from trench_ecs.screens.screen import Game, Panel, Screen
from trench_ecs.screens.seats import are_two_at_first, seated
from trench_ecs.screens.split.half import HalfLayout, pass_on_sounds

NOWHERE = PointerMoved(-1e6, -1e6)


def can_split(match: Match, details: Details) -> bool:
    return are_two_at_first(seated(details.players, match)) and not is_foggy(match.snapshot)


class SplitScreen(Screen):
    def __init__(self, game: Game, half: Callable[[Layout[Battle]], Battle]) -> None:
        super().__init__(game)
        self.halves = [half(HalfLayout(self, seat)) for seat in (0, 1)]
        # Both halves act out every event, so only the left one is heard. The others pass it their clicks.
        self.devices.speaker = self.halves[1].devices.speaker = Silence()
        self._pointed_half = self.halves[0]
        self._dragging = False

    @property
    def settled(self) -> bool:
        return all(half.settled for half in self.halves)

    @property
    def paused(self) -> bool:
        return len(self.panels) > 1

    def layers(self) -> list[Screen]:
        return [*self.halves, self]

    def actions_of(self, key: str) -> list[str]:
        if self.paused:
            return super().actions_of(key)
        return [action for half in self.halves for action in half.actions_of(key)]

    def build(self) -> Node:
        return row(node("half_divider"), align="stretch", justify="centre")

    def frame(self, dt: float) -> None:
        super().frame(dt)
        was_paused = self.paused
        for half in reversed(self.halves):
            half.frame(dt)
        if self.paused and not was_paused:
            super().frame(0)

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, KeyReleased):
            for half in self.halves:
                half.handle(gesture)
        if self.paused:
            super().handle(gesture)
        elif isinstance(gesture, PointerGesture):
            self._point(gesture)
        elif isinstance(gesture, Scrolled):
            self._pointed_half.handle(gesture)
        elif isinstance(gesture, PadPressed | PadReleased):
            self.halves[gesture.pad % 2].handle(gesture)
        elif isinstance(gesture, KeyPressed) and self.actions_of(gesture.key):
            for half in self.halves:
                if half.actions_of(gesture.key):
                    half.handle(gesture)
        else:
            super().handle(gesture)
        if self.paused and self.game.screen is self and not isinstance(gesture, PointerMoved):
            # A half may just have opened a menu, whose widgets the next gesture needs.
            self.frame(0)

    def tick(self, dt: float) -> None:
        pass_on_sounds(self, self.halves[0])

    def push(self, panel: Panel) -> None:
        super().push(panel)
        self._dragging = False
        for one in self.halves:
            one.let_go()

    def adopt(self, resources: Resources) -> None:
        super().adopt(resources)
        for half in self.halves:
            half.adopt(resources)

    def keep_work(self) -> None:
        for half in self.halves:
            half.keep_work()

    def leave(self) -> None:
        for half in self.halves:
            half.leave()

    def on_back(self) -> None:
        self.halves[self.halves[0].view.turn.player % 2].open_menu()

    def _point(self, gesture: PointerGesture) -> None:
        """A drag stays with the half in which it began."""
        under, earlier = self.halves[gesture.x >= self.halves[1].area[0]], self._pointed_half
        if under is not earlier and not self._dragging:
            if not earlier.focus.by_keys:
                earlier.handle(NOWHERE)
            self._pointed_half = under
        if isinstance(gesture, PointerPressed | PointerReleased):
            self._dragging = isinstance(gesture, PointerPressed)
        self._pointed_half.handle(replace(gesture, x=gesture.x - self._pointed_half.area[0]))
