"""What `check` says of a modder's puzzle."""

from pathlib import Path

import pytest

from tests.puzzles.making import EXAMPLE, example, mod_file, with_enemy
from trench_ecs.mods.loading import check_mods, load_catalog
from trench_ecs.puzzles.checking import puzzle_problems, solution_faults
from trench_ecs.puzzles.opening import opening_of

ROWS = EXAMPLE["rows"]
MIXED = {".": {"terrain": {"grass": 1, "clay": 1}}}
SHOP = {"offers": 3, "reroll_cost": 1, "extra_offers": 0, "extra_offer_cost": 0}


def test_the_manuals_example_is_clean_and_a_stale_solution_is_a_warning(tmp_path):
    assert check_mods([mod_file(tmp_path)]) == []
    [stale] = check_mods([mod_file(tmp_path, units=with_enemy(hp=190))])
    assert stale.warning and stale.place == "solution" and "does not win" in stale.message


def test_a_puzzle_that_cannot_open_is_an_error_of_its_mod(tmp_path):
    [error] = check_mods([mod_file(tmp_path, units=with_enemy(at=[5, 2]))])
    assert not error.warning and error.place == "units[2].at"


@pytest.mark.parametrize(
    ("changes", "place", "words"),
    [
        ({"rows": [row.replace("R", ".") for row in ROWS]}, "rows", 'a square of "R"'),
        ({"rows": [*ROWS[:3], "w~~~~~.?..."]}, "rows[3]", "?"),
        ({"rows": ["B" + ROWS[0][1:].replace("B", "."), *ROWS[1:]]}, "rows", "HQ"),
        ({"legend": MIXED}, "legend...terrain", "chance"),
        ({"rules": {"shop": SHOP}}, "rules", "chance"),
        ({"units": with_enemy(carries=["kit_cape"])}, "units", "can hide"),
        ({"units": EXAMPLE["units"][:2]}, "aim", "won at once"),
        ({"aim": "flags"}, "aim", "flag"),
        ({"hq": 9999}, "hq", "at most"),
    ],
)
def test_a_fault_is_told_at_the_key_that_its_author_wrote(changes, place, words):
    first = puzzle_problems(example(**changes), load_catalog())[0]
    assert first.place == place and words in first.message


@pytest.mark.parametrize(
    ("solution", "place"),
    [([], "solution"), ([{"do": "jump"}], "solution[0]"), ([EXAMPLE["solution"][0]] * 2, "solution[1]")],
)
def test_a_solution_is_judged_order_by_order(solution, place):
    puzzle = example(solution=solution)
    assert [one for one, _ in solution_faults(puzzle, opening_of(puzzle, load_catalog()))] == [place]


def test_the_frozen_mod_with_every_key_is_clean():
    assert check_mods([Path(__file__).parent / "samples" / "format_5"]) == []
