"""Naming keys, whatever the layout.

A key is named for the Latin letter or digit that is printed on it. Where a layout lacks one, the key in its
place on a US keyboard stands in. So `a` is Ф on a Russian keyboard, and `1` needs no Shift on a French one.
"""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pyglet.window import key

from systems.frontend.keyboards import KeyboardLayout

US_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./", 86: "<"}
SCAN_CODES = {place: start + step for start, row in US_ROWS.items() for step, place in enumerate(row)}
"""The keys that differ between layouts, by what a US keyboard prints on them."""
X11_OFFSET = 8
MODIFIERS = {
    "ctrl": key.MOD_CTRL | key.MOD_COMMAND,
    "alt": key.MOD_ALT | key.MOD_OPTION,
    "super": key.MOD_WINDOWS,
    "shift": key.MOD_SHIFT,
}
COMMAND_KEYS = {key.LCOMMAND, key.RCOMMAND}
X11_ALT_GR = {key.user_key(92), key.user_key(108)}
MODIFIER_KEYS = {
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LALT, key.RALT, key.CAPSLOCK, key.FUNCTION),
    *(key.LOPTION, key.ROPTION, key.LWINDOWS, key.RWINDOWS, key.LMETA, key.RMETA, key.MODESWITCH),
    *COMMAND_KEYS,
    *X11_ALT_GR,
}
X11_SHIFTED_TAB = 0xFE20
SAME_KEYS = {"return": "enter", "num_enter": "enter"}


class Keycap(NamedTuple):
    """One key, as the system describes it."""

    place: str
    """What a US keyboard prints there."""
    symbol: int
    """What the window reports for it."""
    plain: str
    shifted: str


US_CAPS = tuple(
    Keycap(place, key.user_key(code + X11_OFFSET), place, "") for place, code in SCAN_CODES.items()
)


class Keymap:
    """The names of one layout's keys."""

    def __init__(self, caps: Iterable[Keycap]) -> None:
        names = _names([cap for cap in caps if cap.plain and cap.plain.isprintable()])
        self._names = {cap.symbol: name for cap, name in names.items()}
        aliases: dict[str, str] = {}
        for other_name in _OTHER_NAMES:
            for cap, name in names.items():
                if (alias := other_name(cap)) and alias not in names.values():
                    aliases.setdefault(alias, name)
        self.layout = KeyboardLayout(
            labels={name: _label(cap, name) for cap, name in names.items()},
            aliases=aliases,
            places={_ascii_name(cap.place): name for cap, name in names.items()},
            mac=on_mac(),
        )

    def name(self, symbol: int) -> str:
        return self._names.get(symbol) or self.layout.resolve(symbol_name(symbol))


def on_mac() -> bool:
    return sys.platform == "darwin"


def with_modifiers(name: str, modifiers: int) -> str:
    """Such as `ctrl+shift+z`. Cmd counts as Ctrl."""
    return "+".join([*(modifier for modifier, bits in MODIFIERS.items() if modifiers & bits), name])


def symbol_name(symbol: int) -> str:
    name = "tab" if symbol == X11_SHIFTED_TAB else key.symbol_string(symbol).lower().lstrip("_")
    return SAME_KEYS.get(name, name)


def _ascii_name(printed: str) -> str:
    """Such as `r` or `comma`. Other characters have none."""
    return symbol_name(ord(printed.lower())) if len(printed) == 1 and "!" <= printed <= "~" else ""


_OTHER_NAMES: tuple[Callable[[Keycap], str], ...] = (
    lambda cap: symbol_name(cap.symbol),
    lambda cap: _ascii_name(cap.plain),
    lambda cap: _ascii_name(cap.shifted),
    lambda cap: _ascii_name(cap.place),
)
"""What settings and mods may call a key. Where two keys claim a name, the earlier reason wins."""


def _names(caps: list[Keycap]) -> dict[Keycap, str]:
    """Each key takes the first of these names that no other key has taken."""
    claimed = {other_name(cap) for cap in caps for other_name in _OTHER_NAMES[:3]}
    wishes: tuple[Callable[[Keycap], str], ...] = (
        lambda cap: _ascii_name(cap.plain) if cap.plain.isalnum() else "",
        lambda cap: _ascii_name(cap.shifted) if cap.shifted.isdigit() else "",
        lambda cap: cap.place if cap.place.isalnum() else "",
        lambda cap: _ascii_name(cap.plain),
        lambda cap: "" if _ascii_name(cap.place) in claimed else _ascii_name(cap.place),
        lambda cap: f"key_{SCAN_CODES[cap.place]}",
    )
    names: dict[Keycap, str] = {}
    for wish in wishes:
        for cap in caps:
            if cap not in names and (name := wish(cap)) and name not in names.values():
                names[cap] = name
    return names


def _label(cap: Keycap, name: str) -> str:
    """A key that stands in for a letter or digit has that on it too, which reads better than a mark."""
    if name == cap.shifted or (len(name) == 1 and not cap.plain.isalpha()):
        return name.upper()
    # The capital of ß is two letters.
    return cap.plain.upper() if len(cap.plain.upper()) == 1 else cap.plain
