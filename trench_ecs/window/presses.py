"""Double clicks and bouncing keys."""

import math
from dataclasses import replace
from typing import NamedTuple

from components.inputs import Gesture, KeyPressed, PadPressed, PointerPressed, PointerReleased
from systems.frontend.handlers.controls import control_at
from trench_ecs.screens.screen import Screen

Press = PointerPressed | KeyPressed | PadPressed
DOUBLE_CLICK = 0.5
"""Seconds. It also holds for a key that is pressed twice and has handed the turn over."""
BOUNCE = 0.1
"""Seconds. No finger presses a key twice in this time."""
SAME_SPOT = 1 / 60
"""How far the pointer may slip between two clicks, as a share of the window's height."""


class Target(NamedTuple):
    """What a press would land on, in one part of the screen."""

    panel: object
    turn: tuple[int, int] | None
    phase: str | None
    control: object


class Presses:
    """Counts clicks, and drops a hasty second press that would land on what the first one brought up.

    A second press on the same thing counts, so one can buy or reroll as fast as one likes. Its time is that
    of the frames, so the stall of opening a screen does not part the two clicks that were waiting for it.
    """

    def __init__(self) -> None:
        self._last: Press | None = None
        self._targets: list[Target] = []
        self._age = 0.0

    def tick(self, dt: float) -> None:
        self._age += dt

    def sift(self, gesture: Gesture, screen: Screen) -> Gesture | None:
        """The gesture with its clicks counted, or `None` if it is to be dropped."""
        if isinstance(gesture, PointerReleased) and isinstance(self._last, PointerPressed):
            # A button acts when it is let go, however long it was held.
            self._age = 0 if self._targets == _targets(screen, self._last) else self._age
        if not isinstance(gesture, Press):
            return gesture
        targets = _targets(screen, gesture)
        if self._age < DOUBLE_CLICK and self._is_same(gesture, screen):
            if self._is_slip(gesture, targets):
                return None
            if isinstance(gesture, PointerPressed) and isinstance(self._last, PointerPressed):
                gesture = replace(gesture, clicks=self._last.clicks + 1)
        self._last, self._targets, self._age = gesture, targets, 0
        return gesture

    def _is_slip(self, press: Press, targets: list[Target]) -> bool:
        """Keys and buttons are tapped through menus and phases at speed, but never into the next turn."""
        if isinstance(press, PointerPressed) or (isinstance(press, KeyPressed) and self._age < BOUNCE):
            return targets != self._targets
        return any(
            then.turn and then.turn != now.turn for then, now in zip(self._targets, targets, strict=False)
        )

    def _is_same(self, press: Press, screen: Screen) -> bool:
        last = self._last
        if isinstance(press, PointerPressed) and isinstance(last, PointerPressed):
            slip = math.dist((press.x, press.y), (last.x, last.y))
            return press.button == last.button and slip <= SAME_SPOT * screen.game.size[1]
        return press == last


def _targets(screen: Screen, press: Press | None) -> list[Target]:
    return [_target(layer, press) for layer in screen.layers()]


def _target(layer: Screen, press: Press | None) -> Target:
    control = None
    if isinstance(press, PointerPressed):
        with layer.world:
            found = control_at(press.x - layer.area[0], press.y)
        # A button for the selected unit is another one once the selection has gone on.
        command = found and found.control.command
        control = found and (found.control.action, type(command), getattr(command, "unit", None))
    # Turns that one only watches may pass as they like, and so may the phases that undo goes back through.
    view, undoes = layer.situation.view, control and control[0].name in ("undo", "redo")
    if view is None or undoes or not (layer.situation.commanding or view.outcome):
        return Target(layer.panels[-1], None, None, control)
    return Target(layer.panels[-1], (view.turn.round, view.turn.player), view.turn.phase, control)
