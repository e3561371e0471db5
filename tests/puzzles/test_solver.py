"""The solver, greedy play and the command `solve`."""

import json

from typer.testing import CliRunner

from components import Attack, Move, UsePower
from tests.puzzles.making import EXAMPLE, example, mod_file, positions_of, with_enemy
from trench_ecs.cli import app
from trench_ecs.puzzles.greedy import play_greedily
from trench_ecs.puzzles.opening import solution_of
from trench_ecs.puzzles.solver import SearchResult, solve


def test_the_solver_finds_the_shortest_solution_and_greedy_play_misses_it():
    positions = positions_of(example())
    assert solve(positions) == SearchResult(tuple(solution_of(example())), exhaustive=True)
    assert play_greedily(positions) == SearchResult(None, exhaustive=True)


def test_no_solution_is_exhaustive_only_if_the_work_was_enough():
    puzzle = example(units=with_enemy(hp=190))
    assert solve(positions_of(puzzle)) == SearchResult(None, exhaustive=True)
    assert solve(few := positions_of(puzzle, limit=5)) == SearchResult(None, exhaustive=False)
    assert few.work == 5
    assert play_greedily(positions_of(puzzle, limit=2)) == SearchResult(None, exhaustive=False)


def test_orders_that_commute_reach_one_position():
    positions = positions_of(example())
    walk, shot = Move((4, 1), (3, 1)), Attack((4, 2), (6, 2))

    def after(first, second):
        return positions.after(positions.after(positions.start, first).position, second).position

    assert after(walk, shot) is after(shot, walk)


def test_greedy_play_walks_to_fire():
    units = [{"prefab": "rifleman", "player": 0, "at": [3, 1]}, with_enemy(hp=45)[2]]
    assert [one.do for one in play_greedily(positions_of(example(units=units))).solution] == [
        "move",
        "attack",
    ]


def test_greedy_play_uses_a_power_that_only_prepares():
    puzzle = example(units=[EXAMPLE["units"][0], with_enemy(hp=110)[2]], powers=["general_advance"])
    assert [type(one) for one in play_greedily(positions_of(puzzle)).solution] == [UsePower, Attack]


def test_greedy_play_tries_each_tie():
    """Either can kill the near enemy, but only the Sniper reaches the far one."""
    units = [*with_enemy(hp=35), {"prefab": "officer", "player": 1, "at": [8, 2], "hp": 20}]
    rows = [row.replace("w", "~") for row in EXAMPLE["rows"]]
    found = play_greedily(positions_of(example(units=units, rows=rows))).solution
    assert found == (Attack((4, 2), (6, 2)), Attack((4, 1), (8, 2)))


def test_the_command_prints_a_solution_to_paste_in(tmp_path):
    result = CliRunner().invoke(app, ["solve", "last_shot", "--mod", str(mod_file(tmp_path, solution=[]))])
    first, *pasted, last = result.output.splitlines()
    assert first.startswith("Orders in the shortest solution: 2") and last.startswith("Greedy play misses it")
    assert json.loads("{" + "".join(pasted) + "}") == {"solution": EXAMPLE["solution"]}


def test_the_command_says_when_it_has_not_searched_to_the_end():
    result = CliRunner().invoke(app, ["solve", "puzzle_sandbars", "--work", "3"])
    assert result.exit_code == 1 and "not exhaustive" in result.output
