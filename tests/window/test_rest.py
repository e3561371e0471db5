from unittest import mock

from components import NextPhase
from components.inputs import PointerMoved
from systems.frontend.rest import AFTER, AFTER_IN_BACKGROUND


def work_in_a_second(user):
    """How many frames ran, and how many were drawn."""
    shell = user.shell
    with (
        mock.patch.object(user.game, "frame", wraps=user.game.frame) as frame,
        mock.patch.object(shell, "draw", side_effect=lambda: drawn(shell)) as draw,
    ):
        for _ in range(60):
            shell.frame(1 / 60)
    return frame.call_count, draw.call_count


def drawn(shell):
    shell._drawn, shell._exposed = list(shell._canvases()), False
    for canvas in shell._drawn:
        canvas.changed = False


def test_a_waiting_battle_slows_down_but_lives_and_input_or_a_move_wakes_it(user):
    user.start(units=[{"prefab": "rifleman", "player": 0, "at": (5, 4)}])
    for _ in range(5):
        user.frame(1)
    frames, draws = work_in_a_second(user)
    assert frames == 60 and draws >= 8
    user.game.rest.tick(AFTER)
    frames, draws = work_in_a_second(user)
    assert 20 <= frames <= 24 and 2 <= draws <= 3
    user.send(PointerMoved(1, 1))
    assert work_in_a_second(user)[0] == 60

    user.game.rest.tick(AFTER)
    with user.game.screen.world:
        user.game.screen.source.play(NextPhase())
    for _ in range(3):
        user.shell.frame(1 / 60)
    assert not user.game.rest.is_on


def test_the_skirmish_holds_its_fire_behind_another_window_and_goes_on_in_front(user):
    title = user.game.screen
    user.event("on_deactivate")
    user.game.rest.tick(AFTER_IN_BACKGROUND)
    before = title.situation.view
    user.frame(1)
    assert title.situation.view is before
    user.event("on_activate")
    user.frame(1)
    assert title.situation.view is not before
