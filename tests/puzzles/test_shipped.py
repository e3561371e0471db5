"""The game's own puzzles. A change to the rules' numbers that breaks one fails here."""

import json
from collections import Counter

import pytest

from components import MATCH_UID, Dice, Language, Puzzle
from tests.puzzles.making import PUZZLES, positions_of
from tools.prove_puzzles import LESSONS, NO_WIN, faults, without_lesson
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.puzzles.checking import solution_faults
from trench_ecs.puzzles.greedy import play_greedily
from trench_ecs.puzzles.opening import is_solved, opening_of, solution_of

SMALL = "puzzle_sandbars", "puzzle_one_hill", "puzzle_no_time_to_stop", "puzzle_last_stop"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda one: one.id)
def test_the_stored_solution_wins_with_no_dice_and_greedy_play_does_not(puzzle):
    positions = positions_of(puzzle)
    match = Match(opening := positions.start.view)
    for order in solution_of(puzzle):
        match.apply(order)
    assert is_solved(match.snapshot)
    assert match.snapshot.entities[MATCH_UID][Dice].draws == opening.entities[MATCH_UID][Dice].draws
    assert play_greedily(positions) == NO_WIN


@pytest.mark.parametrize("id", SMALL)
def test_the_whole_proof_holds_for_small_ones(id):
    puzzle = load_catalog().get(Puzzle, id)
    assert list(faults(puzzle, load_catalog(), positions_of(puzzle))) == []


def test_the_proof_tells_a_lesson_from_what_is_not_needed():
    positions = positions_of(PUZZLES[0])
    assert without_lesson("finisher", positions) == NO_WIN
    assert without_lesson("colour_guard", positions).solution
    assert without_lesson({"event": "moved"}, positions).solution


def test_there_are_six_chapters_of_five_with_a_lesson_each_in_both_languages():
    assert list(Counter(one.chapter for one in PUZZLES).values()) == [5] * 6
    assert list(LESSONS) == [one.id for one in PUZZLES]
    keys = {key for one in PUZZLES for key in (one.chapter, one.hint, one.lesson)}
    assert all(keys <= load_catalog().get(Language, id).texts.keys() for id in ("en", "de"))


def test_a_mod_that_retunes_a_unit_leaves_them_solvable(tmp_path):
    weaker = {"id": "sniper", "for": "breakthrough", "components": {"Weapon": {"damage": 5}}}
    (path := tmp_path / "weaker.json").write_text(json.dumps(weaker))
    catalog = load_catalog([path])
    puzzle = catalog.get(Puzzle, PUZZLES[0].id)
    assert list(solution_faults(puzzle, opening_of(puzzle, catalog))) == []
