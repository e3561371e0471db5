"""Reaches every panel of the puzzles."""

from trench_ecs.puzzles.solved import stored_puzzles
from trench_ecs.screens.puzzles.solving import Solving


def tour(user):
    try:
        user.game.open.puzzles("puzzle_creeping")
        yield user.frame()
        yield user.click("next_phase")
        yield user.click("hint")
        yield user.click("end_turn")
        user.game.open.puzzles("puzzle_blown_bridge")
        user.click("next_phase")
        for order in user.screen.part(Solving).puzzle.solution:
            user.click_tile(tuple(order["unit"]))
            user.click_tile(tuple(order["target"]))
            user.settle()
        yield user.frame()
    finally:
        stored_puzzles().path.unlink(missing_ok=True)
