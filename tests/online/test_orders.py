"""An order of several commands, against a real server."""

import pytest

from components import EndTurn
from systems.movement.queries import longest_move
from tests.online.test_screens import answered, bob, fence, join, user  # noqa: F401  They are fixtures.
from tests.online.tour import until


class Late(dict):
    """The client's pending commands, when each answer comes three frames after the view that it led to."""

    frames_left = None

    def pop(self, seq, default=None):
        self.frames_left = (self.frames_left or {}) | {seq: 3}

    def tick(self):
        self.frames_left = {seq: left - 1 for seq, left in (self.frames_left or {}).items()}
        for seq in (seq for seq, left in self.frames_left.items() if left == 0):
            del self[seq]


class Unanswered(dict):
    """The same, when the views come and no answer does."""

    def pop(self, seq, default=None):
        pass


@pytest.mark.parametrize("answers", ["prompt", "late", "outstanding"])
def test_a_march_goes_on_through_the_phases_as_the_turn_is_ended(user, bob, answers):  # noqa: F811
    join(user, bob)
    if answers == "late":
        pending = user.screen.source.client.pending = Late()
        user.frame = lambda dt=0, frame=user.frame: (frame(dt), pending.tick())
    bob.order(EndTurn())
    until(user, lambda: user.screen.source.commanding)
    for key in ("1", "space"):
        user.press(key)
        answered(user)
    (unit,) = user.view.army(1)
    goal = unit.tile[0] - longest_move(user.view, unit) - 1, unit.tile[1]
    user.click_tile(goal)
    until(user, lambda: user.view.turn.player == 0)
    bob.until(lambda: bob.view.turn.round == 2)
    assert bob.view.army(1)[0].tile not in (unit.tile, goal)
    bob.order(EndTurn())
    until(user, lambda: user.screen.source.commanding)
    answered(user)
    if answers == "outstanding":
        user.screen.source.client.pending = Unanswered()
    user.press("e")
    until(user, lambda: user.view.turn.player == 0)
    assert user.view.army(1)[0].tile == goal and user.view.turn.round == 3
