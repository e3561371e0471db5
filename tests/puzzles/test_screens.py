"""Puzzles as a player meets them."""

from pathlib import Path
from shutil import copy

import pytest

from components import Move
from systems.frontend.threats.prospects import dangers
from tests.driver import Driver
from tests.puzzles.making import EXAMPLE, PUZZLES, mod_file
from tests.puzzles.tour import tour
from tests.screens.test_layout import faults_on
from tests.tours import panels_of
from trench_ecs.puzzles.opening import solution_of
from trench_ecs.puzzles.solved import PuzzleProgress, Solve, after_solving, stored_puzzles
from trench_ecs.screens.puzzles.solving import Solving

SAMPLE = Path(__file__).parent / "samples" / "puzzles_1.json"
RIFLEMAN, SNIPER, ENEMY = (3, 3), (3, 1), (5, 3)


@pytest.fixture
def user():
    with Driver() as user:
        yield user


def begin(user, id=PUZZLES[0].id):
    user.game.open.puzzles(id)
    user.press("space")


def fire(user, *units, at=ENEMY):
    for unit in units:
        user.click_tile(unit)
        user.click_tile(at)
        user.settle()


def test_from_the_title_to_a_medal_and_the_next_puzzle_with_no_save(user, home):
    user.click("puzzles")
    user.click("puzzle", PUZZLES[0].id)
    assert user.sees("Leave no enemy standing in this turn") and not user.sees("Shop")
    with user.screen.world:
        assert dangers(user.view, 0) == []
    fire(user, RIFLEMAN, SNIPER)
    assert user.top == "Solved" and user.sees("Weak shots first") and user.sees("1 of 30 solved")
    user.click("Next puzzle")
    assert user.sees("2. Sandbars")
    assert stored_puzzles().read().solved == {PUZZLES[0].id: Solve(hinted=False)}
    assert not list(home.rglob("*.trench"))


def test_ending_the_turn_unsolved_loses_nothing_and_reset_takes_all_back(user):
    begin(user)
    opening = user.match.hash()
    fire(user, SNIPER, RIFLEMAN)
    tried = user.match.hash()
    user.press("e")
    assert user.top == "Unsolved"
    user.press("escape")
    assert user.match.hash() == tried
    user.press("e", "r")
    assert (user.top, user.match.hash()) == ("Battle", opening)
    user.press("y", "y")
    assert user.match.hash() == tried
    user.press("r")
    assert user.match.hash() == opening


def test_hints_tell_the_idea_and_then_lead_back_to_the_solution(user):
    begin(user)
    fire(user, SNIPER)
    user.press("h")
    assert user.sees("Read the Sniper’s card") and len(user.match.history.commands) == 1
    for order in solution_of(PUZZLES[0]):
        user.press("h")
        assert user.screen.selection.hint == order
        user.click_tile(order.target)
        user.settle()
    assert user.sees("Solved with a hint")
    assert stored_puzzles().read().solved == {PUZZLES[0].id: Solve(hinted=True)}


@pytest.mark.parametrize("id", ["puzzle_last_stop", "puzzle_drumfire"])
def test_clicking_the_marks_of_the_hints_wins(user, id):
    begin(user, id)
    user.press("h")
    for order in solution_of(user.screen.part(Solving).puzzle):
        user.press("h")
        if isinstance(order, Move):
            user.click_tile(order.to)
        else:
            user.click_tile(order.target) if hasattr(order, "target") else user.press("e")
        user.settle()
    assert user.top == "Solved"


def test_a_pad_chooses_a_puzzle_and_leaves_it(user):
    user.game.open.puzzles()
    user.push("dpad_right", "dpad_down")
    assert user.sees("7. The wire cutter")
    user.push("a", "back")
    assert user.top == "Unsolved"
    user.push("b", "start")
    assert user.top == "Pause" and not user.sees("Save")


def test_a_mods_puzzle_that_is_lost_can_be_taken_back(tmp_path):
    duty = {"text": "Stay on the bank", "count": "units", "area": [[4, 1], [4, 2]], "at_least": 2}
    with Driver(mods=[mod_file(tmp_path, duties=[duty])]) as user:
        begin(user, EXAMPLE["id"])
        assert user.sees("My puzzles") and user.sees("Stay on the bank")
        fire(user, (4, 2), at=(6, 2))
        fire(user, (4, 1), at=(3, 1))
        assert user.top == "Unsolved"
        user.click("Go back")
        fire(user, (4, 1), at=(6, 2))
        assert user.top == "Solved"


def test_the_frozen_file_opens_the_list_on_the_next_puzzle_and_keeps_what_it_does_not_know(user, home):
    home.mkdir(exist_ok=True)
    copy(SAMPLE, stored_puzzles().path)
    user.game.open.puzzles()
    assert user.sees("2 of 30 solved") and user.sees("3. Splinters")
    begin(user, PUZZLES[0].id)
    user.press("h")
    fire(user, RIFLEMAN, SNIPER)
    assert stored_puzzles().read().solved == {
        "puzzle_blown_bridge": Solve(hinted=False),
        "puzzle_sandbars": Solve(hinted=True),
        "of_a_mod_that_is_gone": Solve(hinted=False),
    }


def test_solving_again_with_no_hint_earns_the_medal():
    hinted = after_solving(PuzzleProgress(), "one", hinted=True)
    assert after_solving(hinted, "one", hinted=False).solved == {"one": Solve(hinted=False)}


def test_a_newer_file_is_left_alone_and_the_win_still_counts(user, home):
    home.mkdir(exist_ok=True)
    stored_puzzles().path.write_text('{"version": 99}')
    begin(user)
    fire(user, RIFLEMAN, SNIPER)
    assert user.sees("1 of 30 solved") and stored_puzzles().path.read_text() == '{"version": 99}'


@pytest.mark.parametrize(("language", "scale"), [("en", 100), ("de", 150)])
def test_everything_fits(user, language, scale):
    user.game.change_settings(language=language, interface_scale=scale, speed="instant")
    found, visited = faults_on(tour(user), user)
    assert not found and visited >= panels_of("puzzles")
