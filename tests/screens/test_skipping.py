"""Any press shortens what is playing. It is not lost, and does nothing that was not meant."""

import pytest

from components import Attack, EndTurn, Health
from tests.driver import Driver, QuickThinker, unit

DUEL = {
    "phase": "attack",
    "units": [unit("gunner", 0, (5, 4)), unit("gunner", 0, (5, 5)), unit("gunner", 1, (9, 4))],
}
PRESSES = {
    "click": lambda user: user.click_tile((12, 8)),
    "key": lambda user: user.press("space"),
    "pad": lambda user: user.push("y"),
}


@pytest.fixture
def user():
    with Driver() as user:
        user.game.thinker = QuickThinker("easy")
        user.game.change_settings(auto_phase_end=False)
        yield user


def seconds_until(user, done, step=0.05):
    for frame in range(400):
        if done():
            return frame * step
        user.frame(step)
    raise AssertionError("it does not end")


def watch_the_computer(user):
    army = [unit("gunner", 1, (9, row)) for row in range(2, 7)]
    user.start(("human", "easy"), phase="attack", units=[unit("close_combat", 0, (6, 4)), *army])
    user.screen.source.play(EndTurn())


def is_my_turn(user):
    return user.screen.situation.commanding and user.screen.settled


def test_a_quick_next_click_hurries_ones_own_shot_and_still_counts(user):
    lengths = []
    for is_quick in (False, True):
        user.start(**DUEL)
        user.screen.source.play(Attack((5, 4), (9, 4)))
        user.click_tile((5, 5)) if is_quick else user.frame()
        lengths.append(seconds_until(user, lambda: user.screen.settled))
    assert 0.15 <= lengths[1] < lengths[0] / 2
    assert user.screen.selection.unit == user.view.occupants[5, 5].uid
    assert user.view.occupants[9, 4][Health].current == 50


@pytest.mark.parametrize("press", PRESSES)
def test_one_press_skips_the_computers_turn_with_no_scolding(user, press):
    watch_the_computer(user)
    user.wait(1)
    PRESSES[press](user)
    assert (user.screen.settled, user.game.notices) == (True, [])
    assert seconds_until(user, lambda: is_my_turn(user), step=0.01) < 0.4


def test_zooming_and_the_second_half_of_a_double_click_skip_nothing(user):
    watch_the_computer(user)
    user.click_tile((12, 8))
    user.wait(0.5)
    user.press("pageup")
    assert user.screen.camera.zoom > 1
    assert seconds_until(user, lambda: is_my_turn(user), step=0.25) > 2


def test_hammering_on_a_key_does_not_run_on_into_ones_own_turn(user):
    watch_the_computer(user)
    user.wait(0.5)
    while not is_my_turn(user):
        user.press("space")
        user.frame(0.1)
    turn = user.view.turn
    for _ in range(5):
        user.press("space")
        user.frame(0.1)
    assert user.view.turn == turn
    user.wait(1)
    user.press("space")
    assert user.view.turn != turn


def test_nor_do_unhurried_clicks_on_the_ground_give_an_order(user):
    user.start(("human", "normal"), ruleset="breakthrough", units=[unit("medic", 0, (6, 5))])
    user.screen.source.play(EndTurn())
    user.wait(0.5)
    after = 0
    while after < 3:
        user.click_tile((7, 5))
        user.wait(0.5)
        after += is_my_turn(user)
    assert [one.tile for one in user.view.army(0)] == [(6, 5)]
    user.wait(1)
    user.click_tile((7, 5))
    assert [one.tile for one in user.view.army(0)] == [(7, 5)]


@pytest.mark.parametrize("press", ["enter", "space", "escape"])
def test_a_press_goes_from_the_fall_of_an_hq_to_the_results_and_no_further(user, press):
    user.start(phase="attack", units=[unit("gunner", 0, (17, 5))], hq=[300, 1])
    user.screen.source.play(Attack((17, 5), (20, 5)))
    user.wait(1)
    assert user.top == "Battle"
    for _ in range(4):
        user.press(press)
        assert user.top == "Results"
        user.frame(0.1)
    assert (user.screen.camera.shake, user.game.notices) == (0, [])
