"""The macOS window, over a stand-in for Cocoa that behaves as pyglet's source for it does."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from pyglet.window import BaseWindow, key

from components import Reroll
from trench_ecs.save_folder import list_saves

KEY_DOWN, KEY_UP, SCROLL_WHEEL = 10, 11, 22
RUSSIAN = {0x0F: "\N{CYRILLIC SMALL LETTER KA}", 0x12: "1"}
MODULE = "trench_ecs.window.native.macos"


class Cocoa(BaseWindow):
    """A Retina window: it is made in points, and tells its size in pixels."""

    scale = 2
    _enable_event_queue = False

    def __init__(self):
        self._width, self._height, self._context = 1280, 720, None
        self._screen = MagicMock(width=1440, height=900)

    def get_size(self):
        return 2 * self._width, 2 * self._height

    def get_location(self):
        return None

    def _recreate(self, changes):
        pass

    def __del__(self):
        pass


class Carbon(MagicMock):
    def UCKeyTranslate(self, layout, code, action, modifiers, kind, options, dead, room, count, units):
        typed = RUSSIAN.get(code.value, "")
        count._obj.value, units[0] = len(typed), ord(typed or "\0")


@pytest.fixture
def mac(user, monkeypatch):
    """A macOS window whose events go to the game of `user`."""
    cocoapy = MagicMock(NSKeyDown=KEY_DOWN, NSKeyUp=KEY_UP)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoapy))
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa", SimpleNamespace(CocoaWindow=Cocoa))
    spec = importlib.util.find_spec(MODULE)
    spec.loader.exec_module(macos := importlib.util.module_from_spec(spec))
    carbon = Carbon()
    for name in ("TISCopyCurrentKeyboardLayoutInputSource", "TISGetInputSourceProperty", "CFDataGetBytePtr"):
        getattr(carbon, name).return_value = 1
    macos._carbon, macos.c_void_p = lambda: carbon, MagicMock()
    window = macos.Window()
    window.push_handlers(user.shell)
    monkeypatch.setattr(user.window, "keycaps", window.keycaps)
    macos.app = SimpleNamespace(windows=[window])
    monkeypatch.setattr("trench_ecs.window.window.on_mac", lambda: True)

    def send(kind, *event, **native):
        current = cocoapy.ObjCClass().sharedApplication().currentEvent()
        for name, value in {"type": kind, **native}.items():
            getattr(current, name).return_value = value
        window.dispatch_event(*event)

    return SimpleNamespace(window=window, send=send, cocoapy=cocoapy, module=macos)


def test_the_key_codes_are_apples(mac):
    codes = {place: code for code, place in mac.module.KEY_CODES.items()}
    known = {"a": 0, "<": 0x0A, "r": 0x0F, "5": 0x17, "0": 0x1D, "p": 0x23, "l": 0x25, ".": 0x2F, "`": 0x32}
    assert known.items() <= codes.items() and len(codes) == 48


def test_a_cyrillic_key_has_no_symbol_and_rerolls(user, mac):
    user.start()
    mac.send(KEY_DOWN, "on_key_press", None, key.MOD_COMMAND, keyCode=0x0F)
    assert user.match.history.commands == []
    mac.send(KEY_DOWN, "on_key_press", None, 0, keyCode=0x0F)
    mac.send(KEY_UP, "on_key_release", None, 0, keyCode=0x0F)
    assert user.match.history.commands == [Reroll()] and "\N{CYRILLIC CAPITAL LETTER KA}" in user.texts()


def test_cmd_q_saves_and_leaves_the_closing_to_the_game(user, mac):
    user.start()
    user.press("r")
    _, selector, should_terminate, _ = mac.cocoapy.runtime.add_method.call_args.args
    assert (selector, should_terminate(0, 0, 0)) == ("applicationShouldTerminate:", 0)
    assert user.game.closed and len(list_saves()) == 1


@pytest.mark.parametrize(
    ("lines", "trackpad", "coasting", "pages"),
    [([0.5] * 7, True, 0, []), ([0.5] * 9, True, 0, [1]), ([9] * 9, True, 4, []), ([-0.1], False, 0, [-1])],
)
def test_scrolling_down_turns_the_page_on(user, mac, lines, trackpad, coasting, pages):
    """pyglet reports the opposite of Cocoa's `deltaY`, so down is positive."""
    user.screen.on_page = (turned := []).append
    for down in lines:
        mac.send(
            SCROLL_WHEEL,
            "on_mouse_scroll",
            0,
            0,
            0,
            down,
            hasPreciseScrollingDeltas=trackpad,
            momentumPhase=coasting,
        )
    assert turned == pages


def test_full_screen_comes_back_to_the_same_size(mac):
    for _ in range(2):
        mac.window.set_fullscreen(True)
        assert mac.window.get_size() == (2880, 1800)
        mac.window.set_fullscreen(False)
        assert mac.window.get_size() == (2560, 1440)
