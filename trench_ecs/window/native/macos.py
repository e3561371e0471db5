"""The window on macOS."""

import ctypes
import math
from collections.abc import Sequence
from ctypes import byref, c_uint16, c_ulong, c_void_p
from functools import cache
from typing import Any

from pyglet import app
from pyglet.libs.darwin import cocoapy as _cocoapy
from pyglet.window import key
from pyglet.window.cocoa import CocoaWindow

from trench_ecs.window.keys import Keycap
from trench_ecs.window.native.common import CommonWindow

cocoapy: Any = _cocoapy
KEY_CODES = {
    code: place
    for code, place in enumerate("asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `")
    if place != " "
}
"""What a US keyboard prints on each of the virtual keys that differ between layouts."""
CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
DISPLAY, NO_DEAD_KEYS, SHIFT = 3, 1, 2
TERMINATE_CANCEL = 0
SCROLL_WHEEL = 22
TRACKPAD_NOTCH = 4
"""The lines that two fingers scroll for one notch of a wheel."""


class Window(CommonWindow, CocoaWindow):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        _close_on_terminate()

    def keycaps(self) -> Sequence[Keycap]:
        carbon = _carbon()
        source = c_void_p(carbon.TISCopyCurrentKeyboardLayoutInputSource())
        data = carbon.TISGetInputSourceProperty(
            source, c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
        )
        layout = data and c_void_p(carbon.CFDataGetBytePtr(c_void_p(data)))
        caps = tuple(
            Keycap(place, _symbol(code), _typed(layout, code, 0), _typed(layout, code, SHIFT))
            if layout
            else Keycap(place, _symbol(code), place, "")
            for code, place in KEY_CODES.items()
        )
        carbon.CFRelease(source)
        return caps

    def dispatch_event(self, *event: Any) -> None:
        """Fill in from Cocoa's own event what pyglet leaves out."""
        name, *values = event
        if name in ("on_key_press", "on_key_release", "on_mouse_scroll") and (native := _current_event()):
            kind = native.type()
            if name != "on_mouse_scroll":
                # pyglet goes by the character, and so has no symbol for é or к.
                if kind in (cocoapy.NSKeyDown, cocoapy.NSKeyUp) and native.keyCode() in KEY_CODES:
                    values[0] = _symbol(native.keyCode())
            elif kind == SCROLL_WHEEL:
                values[3] = _notches(values[3], native)
        super().dispatch_event(name, *values)


def _current_event() -> Any:
    return cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()


def _notches(lines: float, native: Any) -> float:
    """A trackpad's coasting counts for nothing. A slow click of a wheel, a tenth of a line, is a notch."""
    if native.hasPreciseScrollingDeltas():
        return 0 if native.momentumPhase() else lines / TRACKPAD_NOTCH
    return math.copysign(max(1, abs(lines)), lines) if lines else 0


def _symbol(code: int) -> int:
    return key.user_key(code + 1)


@cache
def _close_on_terminate() -> object:
    """Make Cmd-Q and the Dock's Quit press the close button. The cache keeps the callback alive."""

    def should_terminate(delegate: int, selector: int, sender: int) -> int:
        for window in list(app.windows):
            window.dispatch_event("on_close")
        return TERMINATE_CANCEL

    runtime = cocoapy.runtime
    return runtime.add_method(
        runtime.get_class("_AppDelegate"), "applicationShouldTerminate:", should_terminate, b"Q@:@"
    )


@cache
def _carbon() -> Any:
    carbon = ctypes.CDLL(CARBON)
    for name in ("TISCopyCurrentKeyboardLayoutInputSource", "TISGetInputSourceProperty", "CFDataGetBytePtr"):
        getattr(carbon, name).restype = c_void_p
    carbon.LMGetKbdType.restype = ctypes.c_uint8
    return carbon


def _typed(layout: c_void_p, code: int, modifiers: int) -> str:
    carbon, dead, count, units = _carbon(), ctypes.c_uint32(), c_ulong(), (c_uint16 * 4)()
    carbon.UCKeyTranslate(
        *(layout, c_uint16(code), c_uint16(DISPLAY), modifiers, carbon.LMGetKbdType(), NO_DEAD_KEYS),
        *(byref(dead), c_ulong(len(units)), byref(count), units),
    )
    return chr(units[0]) if count.value else ""
