"""Keys on other layouts and systems, as pyglet's events."""

import sys

import pytest
from pyglet.window import key

from components import Buy, Reroll
from tests.content.making import write
from tests.driver import WindowDriver
from trench_ecs.window.keys import US_CAPS, Keymap

# What each layout prints on the keys, in the order of `US_CAPS`: plain, and with Shift.
RUSSIAN = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю./", '!"№;%:?*()_+' + " " * 34 + ",|"
FRENCH = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<", "1234567890°+" + " " * 31 + "?./§>"
HEBREW = "1234567890-=/'קראטוןםפ][שדגכעיחלךף,;\\זסבהנמצתץ.<", " " * 48
DVORAK = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz<", "!@#$%^&*(){}" + " " * 36
PLACES = {cap.place: cap.symbol for cap in US_CAPS}


def caps(layout):
    return [
        cap._replace(plain=plain, shifted=shifted)
        for cap, plain, shifted in zip(US_CAPS, *layout, strict=True)
    ]


def switch(user, layout):
    user.window.keycaps = lambda: caps(layout)
    user.shell.frame(1)


def tap(user, symbol, modifiers=0):
    user.frame(1)
    user.event("on_key_press", symbol, modifiers)
    user.event("on_key_release", symbol, modifiers)


def played(user):
    return [type(command) for command in user.match.history.commands]


@pytest.mark.parametrize("layout", [RUSSIAN, FRENCH, HEBREW, DVORAK])
def test_every_key_has_its_own_name_and_every_letter_and_digit_a_key(layout):
    keymap = Keymap(caps(layout))
    names = [keymap.name(symbol) for symbol in PLACES.values()]
    assert len(set(names)) == len(names) and set(names) >= set("abcdefghijklmnopqrstuvwxyz0123456789")
    assert [keymap.layout.resolve(name) for name in names] == names


@pytest.mark.parametrize(
    ("layout", "place", "label"),
    [(RUSSIAN, "r", "\N{CYRILLIC CAPITAL LETTER KA}"), (FRENCH, "r", "R"), (DVORAK, "o", "R")],
)
def test_the_key_that_a_button_shows_presses_it(user, layout, place, label):
    user.start()
    switch(user, layout)
    tap(user, PLACES[place])
    tap(user, PLACES["1"])
    assert played(user) == [Reroll, Buy] and label in user.texts()


def test_the_layout_outlives_new_settings_and_new_content(user, home):
    switch(user, RUSSIAN)
    user.start()
    user.game.change_settings(music=0)
    write(home, {"mods/gunner.json": {"id": "gunner", "components": {"Health": {"max": 80}}}})
    user.game.reload()
    user.shell.frame(0)
    assert "\N{CYRILLIC CAPITAL LETTER KA}" in user.texts()


@pytest.mark.parametrize(
    ("layout", "stored", "symbol", "modifiers"),
    [
        (RUSSIAN, "user_key(1a)", PLACES["e"], 0),
        (FRENCH, "ampersand", PLACES["1"], 0),
        (FRENCH, "q", PLACES["a"], 0),
        (FRENCH, "shift+1", PLACES["1"], key.MOD_SHIFT),
        (DVORAK, "shift+exclamation", PLACES["1"], key.MOD_SHIFT),
        (DVORAK, "ctrl+g", PLACES["u"], key.MOD_CTRL),
        (DVORAK, "lwindows", key.LWINDOWS, key.MOD_WINDOWS),
    ],
)
def test_a_key_stored_by_the_first_release_does_what_it_did_and_no_more(
    home, layout, stored, symbol, modifiers
):
    write(home, {"settings.json": {"version": 1, "keys": {"reroll": stored}}})
    with WindowDriver() as user:
        user.start()
        switch(user, layout)
        tap(user, symbol, modifiers)
        assert played(user) == [Reroll] and not user.sees("ser_key")


def test_the_halves_of_a_split_screen_keep_their_sides_of_the_keyboard(user):
    def left():
        return [user.game.resources.keys_in("left_keys")[way] for way in ("up", "left", "down", "right")]

    switch(user, FRENCH)
    assert left() == list("zqsd")
    for name in ("settings", "keys"):
        user.click(name)
    user.click("key_set", -1)
    user.click("rebind", "dig")
    tap(user, key.F9)
    assert left() == list("zqsd") and user.game.resources.keys_in("right_keys")["dig"] == "f9"


def test_a_key_with_no_symbol_does_nothing(user):
    user.start()
    tap(user, None)
    assert played(user) == []


@pytest.mark.parametrize("held", [key.MOD_COMMAND, key.MOD_CTRL, key.MOD_ALT, key.MOD_WINDOWS])
def test_a_letter_under_a_modifier_is_not_the_letter(user, held):
    user.start(ruleset="frontline")
    for symbol in (key.R, key.F, key.E):
        tap(user, symbol, held)
    assert played(user) == []
    tap(user, key.R, key.MOD_SHIFT | key.MOD_CAPSLOCK)
    assert played(user) == [Reroll]


@pytest.mark.parametrize("held", [key.MOD_COMMAND, key.MOD_CTRL])
def test_the_customary_keys_undo_and_redo(user, held):
    user.start()
    before = user.match.hash()
    user.press("1")
    after = user.match.hash()
    tap(user, key.Z, held)
    assert user.match.hash() == before
    tap(user, key.Z, held | key.MOD_SHIFT)
    assert user.match.hash() == after


def test_on_a_mac_cmd_is_ctrl_and_is_shown_so(user, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        switch(user, DVORAK)
    for name in ("settings", "keys"):
        user.click(name)
    user.click("rebind", "dig")
    user.event("on_key_press", key.LCOMMAND, key.MOD_COMMAND)
    tap(user, key.G, key.MOD_COMMAND)
    assert user.game.resources.keys["dig"] == "ctrl+g" and "Cmd+G" in user.texts()


def test_letting_go_of_cmd_lets_go_of_the_keys_whose_release_it_hid(user):
    user.start()
    user.event("on_key_press", key.L, 0)
    assert user.screen.focus.held == {"commander_right"}
    user.event("on_key_release", key.LCOMMAND, 0)
    assert user.screen.focus.held == set()


def test_a_held_delete_goes_on_deleting_until_the_window_is_left(user):
    user.click("new_battle")
    user.fill("seed", "123456")
    user.press("home")
    user.event("on_key_press", key.DELETE, 0)
    user.shell.frame(1)
    user.event("on_deactivate")
    user.shell.frame(1)
    assert user.typed_in("seed") == "3456"


def test_the_halves_of_a_character_from_windows_are_joined(user):
    user.click("new_battle")
    user.fill("seed", "")
    for half in ("\ud835", "\udc00", "\udc00", "a"):
        user.event("on_text", half)
    assert user.typed_in("seed") == "\N{MATHEMATICAL BOLD CAPITAL A}a"
