"""A large interface: changing its size, scrolling, and what floats over it."""

import esper
import pytest

from components.inputs import Action, PadPressed, PointerPressed, PointerReleased
from components.screen import Caption
from systems.frontend.handlers.controls import control_for
from systems.frontend.handlers.scrolling import hidden_by, scrollers
from systems.frontend.interface.floating import overlap
from systems.frontend.interface.widgets import button, dialog, line, text
from systems.queries.words import verbatim
from tests.driver import middle
from trench_ecs.screens.screen import Panel


class LongList(Panel):
    """Lines to choose from, and far more words after them than the window has room for."""

    picked = None

    def build(self):
        lines = [line(Action("pick", number), text("body", f"Line {number}")) for number in range(20)]
        words = [text("body", f"Note {number}") for number in range(20)]
        return dialog(verbatim("List"), lines, words, buttons=[button("back")], width=400)

    def on_pick(self, number):
        self.picked = number


@pytest.fixture
def listing(user):
    user.game.change_settings(interface_scale=150)
    user.screen.push(panel := LongList(user.screen))
    user.frame()
    return panel


def scrolling(user):
    with user.screen.world:
        [(_, now)] = scrollers()
    return now


def in_sight(user):
    with user.screen.world:
        return {one.lines[0] for entity, one in esper.get_component(Caption) if not hidden_by(entity)}


def test_the_size_waits_until_the_knob_is_let_go(user):
    user.click("Settings")
    left, top, width, height = rect = user.control("interface_scale").rect
    end = left + width, top + height / 2
    user.send(PointerPressed(*middle(rect)))
    user.point(end)
    assert user.sees("150 %") and user.control("interface_scale").rect == rect
    user.send(PointerReleased(*end))
    assert user.game.resources.settings.interface_scale == 150
    assert user.control("interface_scale").rect[3] == 1.5 * height


def test_a_pad_takes_the_size_back_from_the_largest(user):
    user.game.change_settings(interface_scale=150)
    user.frame()
    user.click("Settings")
    user.push("dpad_down", *["dpad_left"] * 5)
    assert user.game.resources.settings.interface_scale == 100


def test_the_wheel_scrolls_and_a_click_hits_what_has_come_under_the_pointer(user, listing):
    spot = middle(user.control("pick", 0).rect)
    user.scroll(-7)
    user.click_at(spot)
    assert listing.picked == 8 and "Line 0" not in in_sight(user)
    user.scroll(99)
    assert scrolling(user).offset == 0


def test_what_is_out_of_sight_is_neither_drawn_nor_clicked(user, listing):
    user.scroll(-1)
    _, top, _, height = scrolling(user).bar
    with user.screen.world:
        lines = [found for found in user.controls() if found.control.action.name == "pick"]
    drawn = [quad for found in lines for quad in user.screen.devices.surface.quads.get(found.entity, ())]
    assert drawn and all(top - 5 <= quad.y and quad.y + quad.height <= top + height + 5 for quad in drawn)
    user.click_at(middle(lines[0].rect))
    assert listing.picked is None


def test_the_bar_can_be_dragged(user, listing):
    left, top, _, height = scrolling(user).bar
    user.drag((left + 2, top + 2), (left + 50, top + height))
    assert "Note 19" in in_sight(user) and user.screen.panels[-1] is listing


@pytest.mark.parametrize("way", ["keys", "pad"])
def test_going_down_shows_everything_and_ends_on_the_button(user, listing, way):
    seen = set()
    for _ in range(40):
        user.press("down") if way == "keys" else user.push("dpad_down")
        seen |= in_sight(user)
        with user.screen.world:
            assert "Line 19" in seen or not hidden_by(control_for(user.screen.focus.control).entity)
    assert seen >= {f"{kind} {number}" for kind in ("Line", "Note") for number in range(20)}
    assert user.screen.focus.control == Action("back")


def test_the_right_stick_scrolls(user, listing):
    user.send(PadPressed("rightstick_down"))
    user.wait(3)
    assert "Note 19" in in_sight(user)


def test_the_next_panel_starts_at_its_top(user, listing):
    user.scroll(-3)
    user.screen.push(LongList(user.screen))
    user.frame()
    assert scrolling(user).offset == 0


def test_a_message_covers_none_of_a_menus_controls(user):
    user.game.change_settings(interface_scale=150)
    user.frame()
    user.click("Settings")
    user.game.notify(verbatim("Over the top"))
    user.frame()
    [message] = [one.rect for one in user.captions() if one.words == "Over the top"]
    assert not any(overlap(message, found.rect) for found in user.controls())
