"""The window on X11."""

import os
import time
import unicodedata
from collections.abc import Sequence
from ctypes import byref, c_int, c_ubyte, create_string_buffer, string_at
from typing import Any

from pyglet.libs.x11 import xlib as _xlib
from pyglet.window import key
from pyglet.window.xlib import XlibEventHandler, XlibWindow

from trench_ecs.window.keys import SCAN_CODES, X11_OFFSET, Keycap
from trench_ecs.window.native.common import CommonWindow

xlib: Any = _xlib
CORE_KEYBOARD, GROUP_SHIFT = 0x100, 13
TAB = 23
ATOM = 4
MORE_FORMS, VERSION_SHIFT = 1, 24
KEY_CODES = {code + X11_OFFSET: place for place, code in SCAN_CODES.items()}
PASTE_PATIENCE = 1
"""Seconds to wait for the program that holds the clipboard."""


class Window(CommonWindow, XlibWindow):
    def keycaps(self) -> Sequence[Keycap]:
        # The first byte of an XkbStateRec says which of several layouts is in use.
        state = (c_ubyte * 32)()
        xlib._lib.XkbGetState(self._x_display, CORE_KEYBOARD, state)
        group = state[0] << GROUP_SHIFT
        return tuple(
            Keycap(
                place, key.user_key(code), self._typed(code, group), self._typed(code, group | xlib.ShiftMask)
            )
            for code, place in KEY_CODES.items()
        )

    def on_deactivate(self) -> None:
        """pyglet ignores a key that it believes is still down, and a release elsewhere never reaches it."""
        self.pressed_keys = set()

    def get_clipboard_text(self) -> str:
        """pyglet's waits for ever on a program that hangs, and raises on bytes that are not UTF-8."""
        if self._clipboard_str is not None:
            return self._clipboard_str
        display, window, clipboard = self._x_display, self._window, self._clipboard_atom
        assert window
        xlib.XConvertSelection(display, clipboard, self._utf8_atom, clipboard, window, xlib.CurrentTime)
        answer, deadline = xlib.XEvent(), time.monotonic() + PASTE_PATIENCE
        while not xlib.XCheckTypedWindowEvent(display, window, xlib.SelectionNotify, byref(answer)):
            if time.monotonic() > deadline:
                return ""
            time.sleep(0.002)
        if not answer.xselection.property:
            return ""
        data, size, _ = self.get_single_property(window, clipboard, self._utf8_atom)
        text = string_at(data, size).decode(errors="replace") if size else ""
        xlib.XFree(data)
        return text

    @XlibEventHandler(xlib.SelectionRequest)
    def _event_selection_request(self, ev: Any) -> None:
        """Hand copied text to another program. pyglet counts characters for bytes, and so cuts it short."""
        asked, answer = ev.xselectionrequest, xlib.XEvent()
        answer.type = xlib.SelectionNotify
        for name in ("requestor", "selection", "target", "time"):
            setattr(answer.xselection, name, getattr(asked, name))
        if self._clipboard_str is not None and asked.target in (self._target_atom, self._utf8_atom):
            if asked.target == self._target_atom:
                kind, bits, count, data = ATOM, 32, 1, bytes(xlib.Atom(self._utf8_atom))
            else:
                data = self._clipboard_str.encode()
                kind, bits, count = asked.target, 8, len(data)
            buffer = (c_ubyte * len(data)).from_buffer_copy(data)
            xlib.XChangeProperty(
                self._x_display,
                asked.requestor,
                asked.property,
                kind,
                bits,
                xlib.PropModeReplace,
                buffer,
                count,
            )
            answer.xselection.property = asked.property
        xlib.XSendEvent(self._x_display, asked.requestor, 0, 0, byref(answer))

    def _event_drag_enter(self, ev: Any) -> None:
        """pyglet's raises if what is dragged comes in three forms or fewer, which the message lists."""
        source, flags, *forms = ev.xclient.data.l
        if flags & MORE_FORMS:
            super()._event_drag_enter(ev)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> VERSION_SHIFT
            self._xdnd_format = files if files in forms else None

    def _event_drag_drop(self, ev: Any) -> None:
        """pyglet's raises on what is no file, such as text."""
        super()._event_drag_drop(ev) if self._xdnd_format else self._finish_drop(taken=False)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """pyglet tells the root window that the drop is done, and leaves the file manager waiting."""
        self._finish_drop(taken=True)

    def _finish_drop(self, taken: bool) -> None:
        answer, atoms = xlib.XEvent(type=xlib.ClientMessage), self._xdnd_atoms
        message = answer.xclient
        message.window, message.message_type, message.format = self._xdnd_source, atoms["XdndFinished"], 32
        message.data.l[:3] = self._window, taken, atoms["XdndActionCopy"] if taken else 0
        xlib.XSendEvent(self._x_display, self._xdnd_source, 0, 0, byref(answer))
        xlib.XFlush(self._x_display)

    def _recreate(self, changes: Sequence[str]) -> None:
        """Full screen is a new X window. The input context, keys and clipboard of the old one go with it."""
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
        self._x_ic, self.pressed_keys, copied = None, set(), self._clipboard_str
        super()._recreate(changes)
        if copied is not None:
            self.set_clipboard_text(copied)

    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int]:
        """The text of a key event, and a symbol that is the same whatever is held with the key."""
        # Dead keys are only composed in the window of the input context, and not in the view inside it.
        ev.xkey.window, code = self._window, ev.xkey.keycode
        symbol = xlib.KeySym()
        xlib.XLookupString(ev.xkey, create_string_buffer(32), 31, byref(symbol), None)
        text = ""
        if not xlib.XFilterEvent(ev, self._window) and ev.type == xlib.KeyPress:
            text = self._composed(ev) if self._x_ic else self._typed(code, ev.xkey.state)
        if any(unicodedata.category(character) == "Cc" for character in text):
            text = ""
        if code == TAB:
            return text, key.TAB
        # What a dead key has composed comes as a press of no key.
        named = code not in KEY_CODES and symbol.value in key._key_names
        return text, 0 if not code else symbol.value if named else key.user_key(code)

    def _composed(self, ev: Any) -> str:
        buffer = create_string_buffer(256)
        count = xlib.Xutf8LookupString(self._x_ic, ev.xkey, buffer, 255, byref(xlib.KeySym()), byref(c_int()))
        return buffer.value[:count].decode()

    def _typed(self, code: int, state: int) -> str:
        """What a key types by itself."""
        press = xlib.XKeyEvent(type=xlib.KeyPress, display=self._x_display, keycode=code, state=state)
        buffer = create_string_buffer(32)
        count = xlib.XLookupString(press, buffer, 31, byref(xlib.KeySym()), None)
        return os.fsdecode(buffer.raw[:count])
