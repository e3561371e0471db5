"""The window on Windows."""

from collections.abc import Sequence
from ctypes import c_ubyte, c_void_p, create_unicode_buffer
from typing import Any

from pyglet.libs.win32 import _user32, constants
from pyglet.window import key
from pyglet.window.win32 import Win32Window, chmap, keymap  # type: ignore[attr-defined]

from trench_ecs.window.keys import SCAN_CODES, Keycap
from trench_ecs.window.native.common import CommonWindow

SCAN_CODE_TO_KEY, KEY_TO_CHARACTER = 1, 2
KEEP_DEAD_KEYS = 4
"""Without this flag, asking what a key types would swallow an accent that is waiting for its letter."""
DOWN = 0x80


class Window(CommonWindow, Win32Window):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._event_handlers[constants.WM_ENDSESSION] = self._event_end_session
        # Windows sets each new window a little lower than the last, even if it then runs off the screen.
        screen, (width, height) = self.screen, self.get_size()
        self.set_location(screen.x + max(0, screen.width - width) // 2, screen.y + self._top(height))

    def keycaps(self) -> Sequence[Keycap]:
        caps = []
        for place, code in SCAN_CODES.items():
            if virtual := _user32.MapVirtualKeyW(code, SCAN_CODE_TO_KEY):
                caps.append(
                    Keycap(place, _symbol(virtual), _typed(virtual, code), _typed(virtual, code, DOWN))
                )
        return tuple(caps)

    def _top(self, height: int) -> int:
        """In the middle, but never with the title bar above the screen."""
        return max(
            -self._client_to_window_pos(0, 0)[1], (self.screen.height - height) // 2 - round(8 * self.scale)
        )

    def _event_end_session(self, message: int, ending: int, reason: int) -> int:
        """Signing out or shutting down ends the program without closing its window."""
        if ending:
            self.dispatch_event("on_close")
        return 0


def _symbol(virtual: int) -> int:
    """The symbol that pyglet reports for a virtual key."""
    character = _user32.MapVirtualKeyW(virtual, KEY_TO_CHARACTER)
    return keymap.get(virtual) or chmap.get(character) or key.user_key(virtual)


def _typed(virtual: int, code: int, shift: int = 0) -> str:
    state, buffer = (c_ubyte * 256)(), create_unicode_buffer(8)
    state[constants.VK_SHIFT] = shift
    _user32.GetKeyboardLayout.restype = c_void_p
    layout = c_void_p(_user32.GetKeyboardLayout(0))
    count = _user32.ToUnicodeEx(virtual, code, state, buffer, len(buffer), KEEP_DEAD_KEYS, layout)
    return buffer.value[:1] if count else ""
