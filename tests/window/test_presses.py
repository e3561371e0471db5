"""Double clicks and bouncing keys."""

import pytest
from pyglet.window import key, mouse

from components import EndTurn, NextPhase, Reroll
from tests.driver import middle, unit


def clicks(user, pixel, count=2, apart=0.15):
    user.frame(1)
    for slip in range(count):
        for event in ("on_mouse_press", "on_mouse_release"):
            user.event(event, pixel[0] + slip, user.game.size[1] - pixel[1], mouse.LEFT, 0)
        user.frame(apart)


def double_click(user, name, **how):
    clicks(user, middle(user.control(name).rect), **how)


def taps(user, symbol, apart):
    for _ in range(2):
        user.event("on_key_press", symbol, 0)
        user.event("on_key_release", symbol, 0)
        user.frame(apart)


def played(user):
    return [type(command) for command in user.match.history.commands]


@pytest.mark.parametrize(("count", "apart", "turns"), [(2, 0.15, 1), (3, 0.15, 1), (2, 0, 1), (2, 0.6, 2)])
def test_a_double_click_ends_one_turn(user, count, apart, turns):
    user.start()
    double_click(user, "end_turn", count=count, apart=apart)
    assert played(user) == [EndTurn] * turns


def test_a_double_click_sells_one_unit_and_not_the_next_one_too(user):
    user.start(ruleset="breakthrough", units=[unit("rifleman", 0, (5, 4)), unit("scout", 0, (5, 6))])
    double_click(user, "sell")
    assert [one.prefab for one in user.view.units] == ["scout"]


def test_a_double_click_skips_no_phase(user):
    user.start(units=[unit("gunner", 0, (5, 4))])
    double_click(user, "next_phase")
    assert played(user) == [NextPhase]


def test_a_double_click_does_not_reach_the_next_screen(user):
    """Wherever on the button it is, whatever comes to lie there."""
    left, top, width, height = user.control("settings").rect
    for share in (0.1, 0.5, 0.9):
        user.game.open.title()
        user.click("settings")
        back = middle(user.control("back").rect)
        before = user.game.resources.settings
        clicks(user, back)
        assert user.top == "Title" and not user.game.closed
        clicks(user, (left + width * share, top + height / 2))
        assert len(user.screen.panels) == 2 and user.game.resources.settings == before


def test_a_double_click_on_yes_commands_nobody_in_the_next_turn(user):
    user.start(phase="move", units=[unit("gunner", 0, (5, 4)), unit("gunner", 1, (12, 6))])
    user.click("end_turn")
    double_click(user, "yes")
    assert played(user) == [EndTurn] and not user.game.notices


def test_quick_clicks_on_the_same_thing_all_count(user):
    user.start(gold=[1000, 1000])
    double_click(user, "reroll", count=3)
    double_click(user, "extra_offer")
    assert played(user)[:3] == [Reroll] * 3 and len(played(user)) == 5


def test_quick_clicks_undo_through_the_phases(user):
    user.start(units=[unit("gunner", 0, (5, 4)), unit("gunner", 1, (8, 4))])
    user.press("space", "space")
    double_click(user, "undo")
    assert user.view.turn.phase == "buy"


@pytest.mark.parametrize(
    ("symbol", "apart", "commands"),
    [
        (key.E, 0.2, [EndTurn]),
        (key.E, 0.6, [EndTurn] * 2),
        (key.SPACE, 0.03, [NextPhase]),
        (key.SPACE, 0.2, [NextPhase] * 2),
        (key.R, 0.03, [Reroll] * 2),
    ],
)
def test_a_key_that_is_pressed_twice(user, symbol, apart, commands):
    user.start(units=[unit("gunner", 0, (5, 4)), unit("gunner", 1, (8, 4))] if symbol == key.SPACE else [])
    taps(user, symbol, apart)
    assert played(user) == commands


def test_the_enter_that_ends_a_turn_does_not_lift_the_curtain_too(user):
    user.start(ruleset="frontline", fog=True, units=[unit("rifleman", 0, (5, 4))])
    if user.top == "Curtain":
        user.click("ready")
    user.press("e")
    taps(user, key.ENTER, 0.3)
    user.settle()
    assert user.top == "Curtain"


def test_clicks_are_counted_for_a_text_field(user):
    user.click("new_battle")
    left, top, _, height = user.control("seed").rect
    for count, rest in ((1, "2 34"), (2, " 34"), (3, "")):
        user.fill("seed", "12 34")
        clicks(user, (left + 12, top + height / 2), count)
        user.press("delete")
        assert user.typed_in("seed") == rest
