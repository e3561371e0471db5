"""Whether a puzzle can be opened, is free of chance and secrets, and is won by its stored solution."""

import re
from collections.abc import Iterator
from dataclasses import replace

from components import Catalog, EndTurn, Language, Puzzle, View
from systems.counters.queries import drawn_counters
from systems.queries.lasting import can_hide
from trench_ecs.checks.text_advice import KEY
from trench_ecs.content.problems import BadInput, Problem
from trench_ecs.content.resolving import Content
from trench_ecs.content.texts import ENGLISH
from trench_ecs.engine.base_match import BaseMatch
from trench_ecs.engine.scenario_check import Faults
from trench_ecs.missions.checking import problems_of
from trench_ecs.puzzles.opening import (
    ENEMY,
    HQ_MARKS,
    PLAYER,
    ends_turn,
    goals_of,
    hq_tile,
    is_solved,
    mission_of,
    opening_of,
    solution_of,
)

PLACES = {
    r"scenario\.map(\.sides.*)?$": "rows",
    r"scenario\.hq.*": "hq",
    r"scenario\.doctrines\[0\]": "doctrines",
    r"scenario\.doctrines\[1\]": "enemy_doctrines",
    r"scenario\.commands.*": "after_enemy_turn",
    r"scenario\.(map\.)?": "",
    r"goals": "aim",
}
"""From a place in the puzzle's mission to the key that its author wrote."""


def unopenable(content: Content) -> Iterator[Problem]:
    """The errors of the mods' puzzles."""
    for puzzle, file in _modded(content):
        yield from puzzle_problems(puzzle, content.catalog, file)


def puzzle_doubts(content: Content) -> Iterator[Problem]:
    """Warnings about the stored solutions and the texts of puzzles that have no errors."""
    for puzzle, file in _modded(content):
        faults = (
            *solution_faults(puzzle, opening_of(puzzle, content.catalog)),
            *_texts(puzzle, content.catalog),
        )
        yield from (Problem(file, place, cause, warning=True) for place, cause in faults)


def puzzle_problems(puzzle: Puzzle, catalog: Catalog, file: str = "") -> list[Problem]:
    if faults := list(_misdrawn(puzzle)):
        return [Problem(file, *fault) for fault in faults]
    if problems := list(problems_of(mission_of(puzzle, catalog), catalog, file)):
        return [replace(one, place=_as_written(one.place)) for one in problems]
    return [Problem(file, *fault) for fault in _uncertain(puzzle, opening_of(puzzle, catalog))]


def solution_faults(puzzle: Puzzle, opening: View) -> Faults:
    match = BaseMatch(opening)
    try:
        solution = solution_of(puzzle)
    except BadInput as error:
        yield from ((one.place, one.message) for one in error.problems)
        return
    for index, order in enumerate(solution):
        if match.snapshot.turn.player != PLAYER:
            yield f"solution[{index}]", "the turn is already over"
            return
        if order == EndTurn() and not ends_turn(puzzle):
            yield f"solution[{index}]", 'ending the turn counts only with "ends_turn": true'
            return
        try:
            match.apply(order)
        except BadInput as error:
            yield f"solution[{index}]", error.problems[0].message
            return
    if not is_solved(match.snapshot):
        cause = "this does not win" if solution else "there is none, so no hint can show an order"
        yield "solution", f"{cause}; `trench-ecs solve {puzzle.id}` looks for one"


def _modded(content: Content) -> Iterator[tuple[Puzzle, str]]:
    for puzzle in content.catalog.all(Puzzle):
        if (lineage := content.lineages[puzzle.id]).is_modded:
            yield puzzle, lineage.problem((), "").file


def _misdrawn(puzzle: Puzzle) -> Faults:
    for seat, whose in ((PLAYER, "the player's"), (ENEMY, "the enemy's")):
        mark = HQ_MARKS[seat]
        if hq_tile(puzzle, seat) is None or mark.lower() not in "".join(puzzle.rows):
            yield (
                "rows",
                f'{whose} camp needs a square of "{mark}" for its HQ, and at least one "{mark.lower()}"',
            )
    if puzzle.aim == "flags" and not goals_of(puzzle)[0].at_least:
        yield "aim", 'there is no flag to hold; draw one with "1"'
    for mark, ground in puzzle.legend.items():
        if len(ground.terrain) > 1:
            yield f"legend.{mark}.terrain", "a puzzle leaves nothing to chance; give one terrain"
    if not any(unit.player == PLAYER for unit in puzzle.units) and not puzzle.powers:
        yield "units", "player 0 has no unit to win with"


def _uncertain(puzzle: Puzzle, opening: View) -> Faults:
    ruleset = opening.ruleset
    if ruleset.shop or (ruleset.doctrines and ruleset.doctrines.rounds):
        yield "rules", "a puzzle leaves nothing to chance, so it offers no units or doctrines"
    if puzzle.after_enemy_turn and (drawn := drawn_counters(opening.rules)):
        yield "after_enemy_turn", f'a puzzle leaves nothing to chance, but a new round draws "{min(drawn)}"'
    if can_hide(opening.rules):
        yield "units", "a puzzle has no secrets, but something in this one can hide"


def _texts(puzzle: Puzzle, catalog: Catalog) -> Faults:
    english = catalog.get(Language, ENGLISH).texts
    for key in ("chapter", "hint", "lesson"):
        if KEY.fullmatch(words := getattr(puzzle, key)) and words not in english:
            yield key, "English has no text with this key, so the key is shown"


def _as_written(place: str) -> str:
    for pattern, key in PLACES.items():
        if found := re.match(pattern, place):
            return key + place[found.end() :]
    return place
