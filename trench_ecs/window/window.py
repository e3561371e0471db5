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
from systems.frontend.handlers import fields
from systems.frontend.resources import Resources
from trench_ecs.screens.meter import DRAWING
from trench_ecs.screens.router import Router
from trench_ecs.screens.screen import Game
from trench_ecs.window.keys import COMMAND_KEYS, MODIFIER_KEYS, Keymap, on_mac, with_modifiers
from trench_ecs.window.native.common import CommonWindow
from trench_ecs.window.pads import Pads
from trench_ecs.window.presses import Presses
from trench_ecs.window.repeating import REPEATING, Repeater

log = logging.getLogger(__name__)

BUTTONS: dict[int, MouseButton] = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}
KEYBOARD_CHECK = 0.5
"""Seconds between looks at the keyboard's layout, as pyglet tells of no change."""
RESTING_FRAME = 0.04
"""At rest, a still picture waits at least this long for its next frame. Input ends the wait."""


class GameWindow:
    """It has a pyglet window, and is that window's event handler."""

    def __init__(self, window: CommonWindow, speaker: Speaker, mods: Sequence[Path] = ()) -> None:
        self.window = window
        self.on_error: Callable[[Exception], None] | None = None
        self.visible = self._exposed = True
        self._program = make_program()
        self.game = Game(
            Router, lambda: Devices(Canvas(self._atlas, self._program), speaker, window), self._size(), mods
        )
        self._atlas = Atlas(self.game.resources.gallery)
        self._drawn: list[Canvas] = []
        self._is_still, self._put_off = False, 0.0
        self._repeater, self.presses = Repeater(), Presses()
        self._caps = window.keycaps()
        self._keymap, self._keyboard_age = Keymap(self._caps), 0.0
        resources = self.game.resources
        self.game.resources = Resources(
            resources.catalog, resources.settings, resources, keyboard=self._keymap.layout
        )
        self._down: dict[int, str] = {}
        self._opened_field, self._first_half = False, ""
        self.pads = Pads(self.game, self._handle, self._repeater)

    def listen(self) -> None:
        """Start taking events, once the game has a screen."""
        icon = self.game.resources.gallery.image(Cel(self.game.resources.picture("window_icon")))
        self.window.set_icon(
            pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), pitch=-4 * icon.width)
        )
        self.window.push_handlers(self)

    def frame(self, dt: float) -> None:
        self.game.rest.tick(dt)
        self._put_off += dt
        if self.game.rest.is_on and self._is_still and self._put_off < RESTING_FRAME:
            return
        dt, self._put_off = self._put_off, 0.0
        if self.game.size != self._size():
            self.game.resize(*self._size())
        self._keyboard_age += dt
        self._follow_keyboard() if self._keyboard_age > KEYBOARD_CHECK else self._share_keyboard()
        self.presses.tick(dt)
        for gesture in self._repeater.due(dt):
            self.game.rest.end()
            self.game.screen.handle(gesture)
        self.game.frame(dt)
        if self.window.caption != (caption := self.game.caption):
            self.window.set_caption(caption)
        canvases = list(self._canvases())
        is_stale = self._exposed or canvases != self._drawn or any(one.changed for one in canvases)
        self._is_still = not (self.visible and is_stale)
        if not self._is_still:
            with self.game.meter.timing(DRAWING):
                self.draw()
                self.window.flip()

    def draw(self) -> None:
        canvases, resources = self._canvases(), self.game.screen.resources
        self.window.switch_to()
        if self._atlas.gallery is not resources.gallery:
            self._atlas.use(resources.gallery)
        backdrop = ink(resources.theme.inks.backdrop)
        gl.glClearColor(*backdrop)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        for canvas, (left, top, width, height) in canvases.items():
            canvas.draw((left, self.game.size[1] - top - height, width, height), backdrop)
        for gone in set(self._drawn).difference(canvases):
            gone.release()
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
            shift = bool(modifiers & key.MOD_SHIFT)
            self._handle(PointerPressed(*self._pixel(x, y), BUTTONS[button], shift=shift))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in BUTTONS:
            self._handle(PointerReleased(*self._pixel(x, y), BUTTONS[button]))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # On macOS pyglet turns round what the system has already turned to the player's liking.
        self._handle(Scrolled(-up if on_mac() else up))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None:
            self.guarded(self._press_key, symbol, modifiers)
        # Or pyglet would close the window on Escape.
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        self._opened_field = False
        if symbol in COMMAND_KEYS:
            # macOS sends no release for a key that is let go while Cmd is down.
            for held in list(self._down):
                self._release_key(held)
        elif symbol is not None:
            self._release_key(symbol)

    def on_text(self, text: str) -> None:
        # Windows sends a character beyond the first 65,536 in two halves.
        if "\ud800" <= text <= "\udbff":
            self._first_half = text
        elif not self._opened_field:
            whole = (self._first_half + text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            self._first_half = ""
            self._handle(Typed(whole))

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        for path in paths:
            self.guarded(self.game.open.dropped, Path(path))

    def on_activate(self) -> None:
        self.game.rest.in_front = True
        self.game.rest.end()

    def on_deactivate(self) -> None:
        """A key or button that is let go in another window sends no release."""
        self.game.rest.in_front = False
        self._repeater.clear()
        self._down.clear()
        self._opened_field = False
        for layer in self.game.screen.layers():
            layer.let_go()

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

    def _press_key(self, symbol: int, modifiers: int) -> None:
        self._follow_keyboard()
        screen, bare = self.game.screen, self._keymap.name(symbol)
        name, editing = with_modifiers(bare, modifiers), screen.focus.editing
        if symbol in MODIFIER_KEYS:
            # It is no key of its own, unless the settings say so.
            bound = (one for layer in screen.layers() for one in layer.resources.keys.values())
            name = next((one for one in bound if one.rpartition("+")[2] == bare), "")
            if not name or editing or screen.focus.capturing:
                return
        self._down[symbol] = bare
        repeats = fields.repeats(name) if editing else REPEATING & {name, *screen.actions_of(name)}
        if repeats and not screen.focus.capturing and not modifiers & key.MOD_COMMAND:
            self._repeater.hold(symbol, KeyPressed(name))
        self._handle(KeyPressed(name))
        # The letter that opens the chat is not typed into it.
        self._opened_field = not editing and bool(self.game.screen.focus.editing)

    def _release_key(self, symbol: int) -> None:
        """Under the name that it was pressed by, should the layout have changed since."""
        self._repeater.release(symbol)
        self._handle(KeyReleased(self._down.pop(symbol, "") or self._keymap.name(symbol)))

    def _follow_keyboard(self) -> None:
        self._keyboard_age = 0
        if (caps := self.window.keycaps()) != self._caps:
            self._caps, self._keymap = caps, Keymap(caps)
        self._share_keyboard()

    def _share_keyboard(self) -> None:
        game, layout = self.game, self._keymap.layout
        if game.resources.keyboard is not layout:
            game.resources = Resources(
                game.resources.catalog, game.resources.settings, game.resources, keyboard=layout
            )
            game.screen.adopt(game.resources)

    def _handle(self, gesture: Gesture) -> None:
        self.game.rest.end()
        if not self.game.closed:
            self.guarded(self._deliver, gesture)

    def _deliver(self, gesture: Gesture) -> None:
        if sifted := self.presses.sift(gesture, self.game.screen):
            self.game.screen.handle(sifted)

    def _canvases(self) -> dict[Canvas, tuple[int, int, int, int]]:
        return {cast(Canvas, layer.devices.surface): layer.area for layer in self.game.screen.layers()}

    def _size(self) -> tuple[int, int]:
        width, height = self.window.get_framebuffer_size()
        return max(1, width), max(1, height)

    def _pixel(self, x: float, y: float) -> tuple[float, float]:
        """pyglet counts from the bottom, and on a scaled display perhaps not in the framebuffer's pixels."""
        (width, height), (across, down) = self._size(), self.window.get_size()
        return x * width / max(1, across), height - y * height / max(1, down)
