"""Gamepads: turns the events of pyglet's controllers into gestures."""

from __future__ import annotations

import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from components.inputs import Gesture, PadPressed, PadReleased
from systems.queries.words import phrase, verbatim
from trench_ecs.screens.screen import Game
from trench_ecs.window.repeating import REPEATING, Repeater

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2

log = logging.getLogger(__name__)
LETTING_GO = 0.7
"""A push counts until it is back to this share of the dead zone, so that a thumb on the edge is one press."""


class Pads:
    """The event handler of the controller manager, and of each controller."""

    def __init__(self, game: Game, handle: Callable[[Gesture], None], repeater: Repeater) -> None:
        self._game, self._handle, self._repeater = game, handle, repeater
        self._manager: ControllerManager | None = None
        self._numbers: dict[Controller, int] = {}
        self._down: set[PadPressed] = set()

    def watch(self, manager: ControllerManager | None = None) -> None:
        """Take the pads that are there, and those that come later."""
        try:
            from pyglet.input import ControllerManager

            self._manager = manager or ControllerManager()
            present = self._manager.get_controllers()
        except Exception as error:  # Such as no /dev/input. Each platform raises something else.
            log.warning("Playing without gamepads: %s", error)
            return
        self._manager.push_handlers(self)
        for controller in present:
            self.on_connect(controller)

    def close(self) -> None:
        for controller in list(self._numbers):
            self._let_go(controller)

    def on_connect(self, controller: Controller) -> None:
        """It takes the lowest free number, so a pad that is plugged in again has its half back."""
        if controller in self._numbers:
            return
        name = verbatim(controller.name or controller.device.name)
        try:
            controller.open()
        except Exception as error:  # Such as no permission, or a failing rumble motor.
            log.warning("A gamepad cannot be opened: %s", error)
            self._let_go(controller)
            self._game.notify(phrase("pad.refused", name=name, cause=verbatim(error)), "warning")
            return
        number = next(free for free in count() if free not in self._numbers.values())
        self._numbers[controller] = number
        controller.push_handlers(self)
        self._game.notify(phrase("pad.connected", number=number + 1, name=name), "gamepad")

    def on_disconnect(self, controller: Controller) -> None:
        if (number := self._numbers.get(controller)) is not None:
            for press in [press for press in self._down if press.pad == number]:
                self._set(controller, press.button, False)
            self._let_go(controller)
            self._game.notify(phrase("pad.disconnected", number=number + 1), "warning")

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._set(controller, button, True)

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._set(controller, button, False)

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        self._push(controller, trigger, value)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self.on_stick_motion(controller, "dpad", vector)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        for way, value in (("up", vector.y), ("down", -vector.y), ("left", -vector.x), ("right", vector.x)):
            self._push(controller, f"{stick}_{way}", value)

    def _push(self, controller: Controller, button: str, value: float) -> None:
        edge = self._game.resources.theme.gamepad.dead_zone / 100
        if value >= edge or value < edge * LETTING_GO:
            self._set(controller, button, value >= edge)

    def _set(self, controller: Controller, button: str, down: bool) -> None:
        press = PadPressed(button, self._numbers[controller])
        if down and press not in self._down:
            self._down.add(press)
            if self._game.resources.theme.gamepad.buttons.get(button) in REPEATING:
                self._repeater.hold(press, press)
            self._handle(press)
        elif not down and press in self._down:
            self._down.remove(press)
            self._repeater.release(press)
            self._handle(PadReleased(button, press.pad))

    def _let_go(self, controller: Controller) -> None:
        self._numbers.pop(controller, None)
        controller.remove_handlers(self)
        with suppress(Exception):  # Its device may be gone already.
            controller.close()
