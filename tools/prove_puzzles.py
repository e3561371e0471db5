"""Proves the game's puzzles, and prints a table of what that took.

`python -m tools.prove_puzzles` shows of each that its stored solution wins and is the shortest, that greedy
play misses it, and that it cannot be won without its lesson or without any one of the player's units.
`puzzle_lessons.json` has each lesson: the id of an ability or doctrine, or an event that every win must have.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, cast

import orjson

from components import Abilities, Ability, Catalog, Command, EndTurn, Event, Puzzle, View
from components.missions import Pattern
from trench_ecs.ai.public import computer, play_turn
from trench_ecs.engine.opening import with_rules
from trench_ecs.match import Match
from trench_ecs.mods.loading import load_catalog
from trench_ecs.puzzles.checking import solution_faults
from trench_ecs.puzzles.greedy import play_greedily
from trench_ecs.puzzles.opening import PLAYER, ends_turn, is_solved, opening_of
from trench_ecs.puzzles.positions import Positions
from trench_ecs.puzzles.solver import SearchResult, solve

LESSONS: dict[str, str | Pattern] = orjson.loads(Path(__file__).with_name("puzzle_lessons.json").read_bytes())
NO_WIN = SearchResult(None, exhaustive=True)


def faults(puzzle: Puzzle, catalog: Catalog, positions: Positions) -> Iterator[str]:
    opening = positions.start.view
    yield from (f"{place}: {cause}" for place, cause in solution_faults(puzzle, opening))
    if len(shortest := solve(positions).solution or ()) != len(puzzle.solution):
        yield f"the shortest solution has {len(shortest)} orders"
    if play_greedily(positions) != NO_WIN:
        yield "greedy play may win"
    if without_lesson(LESSONS[puzzle.id], positions) != NO_WIN:
        yield "it may be won without its lesson"
    for unit in (one for one in puzzle.units if one.player == PLAYER):
        fewer = replace(puzzle, units=tuple(one for one in puzzle.units if one is not unit))
        if solve(Positions(opening_of(fewer, catalog), ends_turn(puzzle))) != NO_WIN:
            yield f"it may be won without the {unit.prefab}"


def wins(puzzle: Puzzle, opening: View, player: str) -> bool:
    match = Match(opening)
    play_turn(match, computer(player))
    return is_solved(match.snapshot) and (ends_turn(puzzle) or match.history.commands[-1] != EndTurn())


def without_lesson(lesson: str | Pattern, positions: Positions) -> SearchResult:
    if isinstance(lesson, str):
        return solve(Positions(_disabled(positions.start.view, lesson), positions.ends_turn))

    def allows(order: Command, events: Sequence[Event]) -> bool:
        alike = (asdict(cast(Any, one)) for one in events if one.event == lesson["event"])
        return not any(orjson.loads(orjson.dumps(one)).items() >= lesson.items() for one in alike)

    return solve(positions, allows)


def _disabled(opening: View, id: str) -> View:
    prefab = opening.rules.prefabs[id]
    parts = (replace(one, effects=()) if isinstance(one, Ability) else one for one in prefab.components)
    idle = replace(prefab, components=tuple(one for one in parts if not isinstance(one, Abilities)))
    return View(
        with_rules(opening, replace(opening.rules, prefabs={**opening.rules.prefabs, id: idle})).entities
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Prove the game's puzzles.")
    parser.add_argument("only", nargs="*", metavar="ID", help="only these")
    parser.add_argument("--players", nargs="*", default=["normal", "expert"], help="who else tries them")
    arguments, catalog, failed = parser.parse_args(), load_catalog(), False
    print("puzzle", "orders", "positions", "orders played", "also solved by", "faults", sep=" | ")
    for puzzle in (one for one in catalog.all(Puzzle) if one.id in (arguments.only or [one.id])):
        positions = Positions(opening := opening_of(puzzle, catalog), ends_turn(puzzle))
        solve(positions)
        effort = len(puzzle.solution), len(positions), positions.work
        found = list(faults(puzzle, catalog, positions))
        solvers = [player for player in arguments.players if wins(puzzle, opening, player)]
        print(puzzle.id, *effort, ", ".join(solvers), "; ".join(found), sep=" | ", flush=True)
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
