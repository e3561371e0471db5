"""Editing in a text field, by keys and pointer."""

import random
from dataclasses import replace

import pytest

from components.inputs import PointerPressed, PointerReleased
from systems.frontend.graphics.quads import ink
from systems.frontend.interface.widgets import column, text_field
from systems.frontend.resources import Resources
from tests.driver import holds, middle
from tests.frontend.test_scripts import FAMILY, need_fonts
from trench_ecs.screens.screen import Panel


class Form(Panel):
    name = password = ""

    def build(self):
        return column(
            text_field("name", self.name, width=120),
            text_field("password", self.password, secret=True, width=120),
        )

    def on_name(self, typed):
        self.name = typed

    def on_password(self, typed):
        self.password = typed


@pytest.fixture
def form(user):
    user.screen.push(form := Form(user.screen))
    user.frame()
    user.fill("name", "one two")
    return form


def shown(user):
    rect = user.control("name").rect
    (text,) = [one for one in user.captions() if one.layer == 1 and holds(rect, middle(one.rect))]
    return text


def pixel_before(user, words):
    left, top, _, height = shown(user).rect
    return left + user.game.resources.gallery.typeface.width(words, 16, False), top + height / 2


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("left left", "one t|wo"),
        ("home right", "o|ne two"),
        ("home left end right", "one two|"),
        ("num_home delete", "|ne two"),
        ("left backspace", "one t|o"),
        ("home backspace end delete", "one two|"),
        ("ctrl+left", "one |two"),
        ("home ctrl+right", "one| two"),
        ("ctrl+backspace", "one |"),
        ("home ctrl+delete", "| two"),
        ("shift+left shift+left", "one t|"),
        ("ctrl+shift+left left", "one |two"),
        ("left shift+home right", "one tw|o"),
        ("ctrl+a", "|"),
        ("ctrl+a backspace ctrl+z end", "one two|"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "two|one "),
        ("ctrl+a ctrl+c end shift+insert", "one twoone two|"),
        ("ctrl+alt+a", "one two|"),
        ("tab shift+tab", "|"),
    ],
)
def test_the_keys_that_edit(user, form, keys, result):
    user.press(*keys.split())
    user.type("|")
    assert form.name == result


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("alt+left", "one |two"),
        ("ctrl+left", "|one two"),
        ("alt+backspace", "one |"),
        ("ctrl+backspace", "|"),
    ],
)
def test_on_a_mac_option_goes_by_words_and_cmd_to_the_ends(user, form, keys, result):
    resources = user.game.resources
    user.screen.adopt(
        Resources(
            resources.catalog, resources.settings, resources, keyboard=replace(resources.keyboard, mac=True)
        )
    )
    user.press(keys)
    user.type("|")
    assert form.name == result


@pytest.mark.parametrize(
    ("copied", "result"),
    [
        ("a\r\nb\tc\r\n", "a b cone two"),
        ("e\N{COMBINING ACUTE ACCENT}\0", "éone two"),
        ("x" * 5_000_000, "x" * 17 + "one two"),
        ("", "one two"),
    ],
    ids=["lines", "accent", "huge", "empty"],
)
def test_a_paste_is_one_line_and_pushes_nothing_out(user, form, copied, result):
    user.clipboard.set_clipboard_text(copied)
    user.press("home", "ctrl+v")
    assert form.name == result


def test_a_click_places_the_caret_and_shift_or_a_drag_selects(user, form):
    user.click_at(pixel_before(user, "on"))
    user.type("|")
    user.drag(pixel_before(user, "o"), pixel_before(user, "on|e "))
    user.press("ctrl+c")
    assert (form.name, user.clipboard.get_clipboard_text()) == ("on|e two", "n|e ")
    end = pixel_before(user, "on|e tw")
    user.send(PointerPressed(*end, shift=True))
    user.send(PointerReleased(*end))
    user.press("delete")
    assert form.name == "oo"


def test_a_long_text_scrolls_to_the_caret_and_stays_put_under_a_click(user, form):
    user.fill("name", "abcdefghijklmnopqrstuvwx")
    tail = shown(user).words
    assert tail.endswith("x") and "a" not in tail
    user.click_at(pixel_before(user, tail[:2]))
    assert shown(user).words == tail
    user.press("delete")
    assert tail[2] not in form.name
    user.press("home")
    assert shown(user).words.startswith("abc")
    user.press("escape")
    assert shown(user).words.endswith("…")


def test_a_password_is_never_shown_or_copied(user, form):
    user.fill("password", "top secret")
    user.press("ctrl+a", "ctrl+c", "ctrl+x")
    assert (form.password, user.clipboard.get_clipboard_text()) == ("top secret", "")
    assert user.sees("••••") and not user.sees("secret")


def test_the_caret_and_the_selection_are_drawn(user, form):
    def gold():
        colour = ink(user.game.resources.theme.inks.gold)[:3]
        quads = [quad for quads in user.screen.devices.surface.quads.values() for quad in quads]
        return [(quad[1], quad[3]) for quad in quads if quad[0] is None and quad[5][:3] == colour]

    start, end = (pixel_before(user, words)[0] for words in ("one ", "one two"))
    assert gold() == [(end, 1)]
    user.press("ctrl+shift+left")
    assert gold() == [(start, end - start), (start, 1)]
    user.press("escape")
    assert gold() == []


def test_a_shortcut_with_ctrl_works_while_typing(user, form):
    saved = []
    form.on_save_map = lambda: saved.append(form.name)
    user.press("s", "ctrl+s")
    assert saved == ["one two"]


def test_any_editing_keeps_the_caret_in_the_text_and_the_text_within_its_limit(user, form):
    chance = random.Random(1)
    keys = ["left", "right", "home", "end", "backspace", "delete", "a", "c", "v", "x", "z"]
    for _ in range(600):
        user.press(chance.choice(["", "shift+", "ctrl+", "ctrl+shift+"]) + chance.choice(keys))
        user.type(chance.choice(["", "", "w", "é ß", "\N{COMBINING ACUTE ACCENT}"]))
        caret = user.screen.focus.caret
        assert caret.text == form.name and min(caret.at, caret.anchor) >= 0
        assert max(caret.at, caret.anchor) <= len(form.name) <= 24


@pytest.mark.parametrize(
    ("typed", "keys", "result"),
    [
        (f"a{FAMILY}b", "left backspace", "a|b"),
        ("किताब", "home right", "कि|ताब"),
        ("किताब घर", "home ctrl+right", "किताब| घर"),
        ("אבג", "right", "אב|ג"),
        ("אבג", "home left delete", "א|ג"),
    ],
)
def test_the_caret_steps_by_whole_letters_and_the_way_that_the_arrow_points(user, form, typed, keys, result):
    user.fill("name", typed)
    user.press(*keys.split())
    user.type("|")
    assert form.name == result


def test_the_pointer_selects_in_a_text_that_runs_leftwards(user, form):
    need_fonts("אבגד")
    user.fill("name", "אבגד")
    start, end = pixel_before(user, "אבגד"), pixel_before(user, "גד")
    user.drag(start, end)
    gold = ink(user.game.resources.theme.inks.gold, 0.4)
    quads = [quad for some in user.screen.devices.surface.quads.values() for quad in some]
    assert [(quad.x, quad.x + quad.width) for quad in quads if quad.tint == gold] == [(end[0], start[0])]
    user.press("backspace")
    assert form.name == "גד"
