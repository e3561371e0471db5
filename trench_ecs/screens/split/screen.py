"""The split screen: it hands each gesture to its half, and holds the menus that cover both."""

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
from systems.frontend.kit import Kit
from systems.queries.fog import is_foggy
from trench_ecs.match.match import Match
from trench_ecs.saves.file import Details
from trench_ecs.saves.shelf import new_sitting
from trench_ecs.screens.battle.pause import Pause
from trench_ecs.screens.battle.seats import HUMAN, seated
from trench_ecs.screens.game import Game
from trench_ecs.screens.parts import row
from trench_ecs.screens.screen import Panel, Screen
from trench_ecs.screens.split.half import Half

NOWHERE = PointerMoved(-1e6, -1e6)


def can_split(match: Match, details: Details) -> bool:
    return seated(details.players, match) == (HUMAN, HUMAN) and not is_foggy(match.snapshot)


class SplitScreen(Screen):
    def __init__(self, game: Game, match: Match, details: Details) -> None:
        super().__init__(game)
        self.match, self.details = match, new_sitting(replace(details, players=(HUMAN, HUMAN), split=True))
        self.halves = [Half(self, seat) for seat in (0, 1)]
        # Both halves act out every event, so only the left one is heard. The others pass it their clicks.
        self.devices.speaker = self.halves[1].devices.speaker = Silence()
        self._pointed_half = self.halves[0]
        self._dragging = self._finished = False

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
        for half in reversed(self.halves):
            half.frame(dt)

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
        self.pass_on_sounds(self)
        if self.match.snapshot.outcome and self.settled and not (self._finished or self.paused):
            self._finished = True
            self.open_menu(self.halves[0])

    def pass_on_sounds(self, source: Screen) -> None:
        sounds, source.cues.sounds = source.cues.sounds, []
        self.halves[0].cues.sounds += sounds

    def open_menu(self, half: Half) -> None:
        """The pause menu or the results, over both halves. To resign there is to resign for this one."""
        menu: Panel = half.results() if self._finished else Pause(half)
        menu.screen = self
        self.push(menu)
        self.focus.by_pad = half.focus.by_pad
        self._dragging = False
        for one in self.halves:
            one.let_go()

    def adopt(self, kit: Kit) -> None:
        super().adopt(kit)
        for half in self.halves:
            half.adopt(kit)

    def keep_work(self) -> None:
        self.halves[0].keep_work()

    def leave(self) -> None:
        self.halves[0].leave()

    def on_back(self) -> None:
        self.open_menu(self.halves[self.match.snapshot.turn.player])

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
