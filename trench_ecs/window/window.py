"""The window: turns pyglet's events into gestures, and draws the screen's canvases when they have changed."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import pyglet
from PIL import Image
from pyglet import gl
from pyglet.window import key, mouse

from components.inputs import (
    Gesture,
    KeyPressed,
    KeyReleased,
    MouseButton,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
    Typed,
)
from systems.frontend.devices import Devices, Speaker
from systems.frontend.graphics.atlas import Atlas
from systems.frontend.graphics.canvas import Canvas
from systems.frontend.graphics.quads import Cel, ink
from systems.frontend.graphics.shader import make_program
from trench_ecs.screens.game import Game
from trench_ecs.screens.menus.title import Title
from trench_ecs.screens.meter import DRAWING
from trench_ecs.window.pads import Pads
from trench_ecs.window.repeating import REPEATING, Repeater

log = logging.getLogger(__name__)

BUTTONS: dict[int, MouseButton] = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}
MODIFIERS = {key.MOD_CTRL: "ctrl", key.MOD_ALT: "alt", key.MOD_SHIFT: "shift"}
MODIFIER_KEYS = {key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.CAPSLOCK}
X11_SHIFTED_TAB = 0xFE20
SAME_KEYS = {"return": "enter", "num_enter": "enter"}


class GameWindow:
    """It has a pyglet window, and is that window's event handler."""

    def __init__(self, window: pyglet.window.BaseWindow, speaker: Speaker, mods: Sequence[Path] = ()) -> None:
        self.window = window
        self.on_error: Callable[[Exception], None] | None = None
        self.visible = self._exposed = True
        self._program = make_program()
        self.game = Game(
            Title, lambda: Devices(Canvas(self._atlas, self._program), speaker), self._size(), mods
        )
        self._atlas = Atlas(self.game.kit.gallery)
        self._drawn: list[Canvas] = []
        self._repeater = Repeater()
        self.pads = Pads(self.game, self._handle, self._repeater)

    def listen(self) -> None:
        """Start taking events, once the game has a screen."""
        icon = self.game.kit.gallery.image(Cel(self.game.kit.picture("window_icon")))
        self.window.set_icon(
            pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), pitch=-4 * icon.width)
        )
        self.window.push_handlers(self)

    def frame(self, dt: float) -> None:
        if self.game.size != self._size():
            self.game.resize(*self._size())
        for gesture in self._repeater.due(dt):
            self._handle(gesture)
        self.game.frame(dt)
        canvases = list(self._canvases())
        if self.visible and (
            self._exposed or canvases != self._drawn or any(one.changed for one in canvases)
        ):
            with self.game.meter.timing(DRAWING):
                self.draw()
                self.window.flip()

    def draw(self) -> None:
        canvases, kit = self._canvases(), self.game.kit
        self.window.switch_to()
        if self._atlas.gallery is not kit.gallery:
            self._atlas.use(kit.gallery)
        gl.glClearColor(*ink(kit.theme.inks.backdrop))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        for canvas, (left, top, width, height) in canvases.items():
            gl.glViewport(left, self.game.size[1] - top - height, width, height)
            canvas.draw(width, height)
        self._drawn, self._exposed = list(canvases), False
        self.game.meter.draw_calls = sum(canvas.draw_calls for canvas in canvases)

    def screenshot(self) -> Image.Image:
        self.draw()
        width, height = self._size()
        pixels = (gl.GLubyte * (4 * width * height))()
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGBA", (width, height), bytes(pixels), "raw", "RGBA", 0, -1).convert("RGB")

    def on_mouse_motion(self, x: float, y: float, *_: Any) -> None:
        self._handle(PointerMoved(*self._pixel(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in BUTTONS:
            self._handle(PointerPressed(*self._pixel(x, y), BUTTONS[button]))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in BUTTONS:
            self._handle(PointerReleased(*self._pixel(x, y), BUTTONS[button]))

    def on_mouse_scroll(self, x: float, y: float, across: float, down: float) -> None:
        self._handle(Scrolled(down))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol not in MODIFIER_KEYS:
            held = [name for bit, name in MODIFIERS.items() if modifiers & bit]
            name = "+".join([*held, key_name(symbol)])
            screen = self.game.screen
            erases = name == "backspace" and screen.focus.editing
            if (erases or REPEATING & {name, *screen.actions_of(name)}) and not screen.focus.capturing:
                self._repeater.hold(key_name(symbol), KeyPressed(name))
            self._handle(KeyPressed(name))
        # Or pyglet would close the window on Escape.
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._repeater.release(key_name(symbol))
        self._handle(KeyReleased(key_name(symbol)))

    def on_text(self, text: str) -> None:
        self._handle(Typed(text))

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        for path in paths:
            self.guarded(self.game.install, Path(path))

    def on_deactivate(self) -> None:
        """A key that is let go in another window sends no release."""
        self._repeater.clear()
        for layer in self.game.screen.layers():
            layer.focus.held.clear()

    def on_expose(self) -> None:
        self._exposed = True

    def on_show(self) -> None:
        self.visible = self._exposed = True

    def on_hide(self) -> None:
        self.visible = False

    def on_close(self) -> bool:
        """The game may ask a question first, so it alone says when the window closes."""
        self.guarded(self._quit)
        return True

    def guarded(self, work: Callable[..., None], *arguments: object) -> None:
        """Errors are caught here, as one raised into the system's event callback may be lost."""
        try:
            work(*arguments)
        except Exception as error:
            if self.on_error is None:
                raise
            self.on_error(error)

    def _quit(self) -> None:
        try:
            self.game.quit()
        except Exception:
            # Or a fault in quitting would keep the window open for good.
            self.game.closed = True
            raise

    def _handle(self, gesture: Gesture) -> None:
        if not self.game.closed:
            self.guarded(self.game.screen.handle, gesture)

    def _canvases(self) -> dict[Canvas, tuple[int, int, int, int]]:
        return {cast(Canvas, layer.devices.surface): layer.area for layer in self.game.screen.layers()}

    def _size(self) -> tuple[int, int]:
        width, height = self.window.get_framebuffer_size()
        return max(1, width), max(1, height)

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        """pyglet counts from the bottom, and on a scaled display perhaps not in the framebuffer's pixels."""
        (width, height), (across, down) = self._size(), self.window.get_size()
        return x * width / max(1, across), height - y * height / max(1, down)


def key_name(symbol: int) -> str:
    name = "tab" if symbol == X11_SHIFTED_TAB else key.symbol_string(symbol).lower().lstrip("_")
    return SAME_KEYS.get(name, name)
