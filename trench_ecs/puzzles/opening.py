"""From a puzzle to its first snapshot, by way of a mission."""

from typing import Any

from components import Catalog, Command, Counters, Goal, Health, Mission, Prefab, Puzzle, Ruleset, Tile, View
from systems.counters.meanings import charges
from systems.queries.sides import winners
from trench_ecs.content.definitions import merged, written
from trench_ecs.content.shipped import shipped
from trench_ecs.engine.commands import as_command
from trench_ecs.missions.opening import bare_opening, briefed, mission_catalog

PLAYER, ENEMY = 0, 1
HQ_MARKS = "BR"
TERRAIN = {
    ".": "grass",
    ",": "clay",
    "=": "road",
    "#": "ruins",
    "w": "woods",
    "^": "hill",
    "o": "crater",
    "x": "wire",
    "~": "water",
    "-": "ford",
    "+": "bridge",
}
LEGEND: dict[str, dict[str, Any]] = {
    **{mark: {"terrain": {id: 1}} for mark, id in TERRAIN.items()},
    **{mark: {"terrain": {"grass": 1}, "flag": int(mark)} for mark in "123"},
    **{mark: {"terrain": {"camp": 1}, "zone": seat} for seat in (0, 1) for mark in ("Bb", "Rr")[seat]},
    "t": {"terrain": {"grass": 1}, "trench": True},
}
LEFT_OUT = ("shop", "income", "reserve", "remains", "sprint", "doctrines", "abilities")
"""The sections of a ruleset that draw lots, or that only matter in a longer battle."""


def mission_of(puzzle: Puzzle, catalog: Catalog) -> Mission:
    """The puzzle as a mission that lasts one round."""
    legend = _legend(puzzle)
    layout = {
        "rows": list(puzzle.rows),
        "legend": legend,
        "sides": [{"hq": list(hq_tile(puzzle, seat) or (0, 0))} for seat in (PLAYER, ENEMY)],
    }
    scenario: dict[str, Any] = {"ruleset": puzzle.ruleset, "map": layout, "units": written(puzzle.units)}
    scenario["gold"] = [0, 0]
    if puzzle.flags is not None:
        scenario["flags"] = list(puzzle.flags)
    if puzzle.after_enemy_turn:
        scenario |= {"player": ENEMY, "commands": [{"do": "end_turn"}]}
    rules: dict[str, Any] = dict.fromkeys(LEFT_OUT)
    rules |= {"commanders": False, "synergies": False, "round_limit": 1 + puzzle.after_enemy_turn}
    if puzzle.powers:
        rules["abilities"] = {"list": [], "skills": list(puzzle.powers)}
    if puzzle.doctrines or puzzle.enemy_doctrines:
        rules["doctrines"] = {"rounds": [], "choices": 1}
        scenario["doctrines"] = [list(puzzle.doctrines), list(puzzle.enemy_doctrines)]
    if not any(ground.get("trench") for ground in legend.values()):
        rules["trench"] = None
    if puzzle.hq:
        hq = catalog.under(puzzle.ruleset).get(Prefab, catalog.get(Ruleset, puzzle.ruleset).hq)
        scenario["hq"] = [hq[Health].max, puzzle.hq]
    return Mission(
        puzzle.id,
        scenario,
        merged(rules, puzzle.rules),
        goals=goals_of(puzzle),
        duties=puzzle.duties,
        name=puzzle.name,
    )


def opening_of(puzzle: Puzzle, catalog: Catalog, file: str = "") -> View:
    """The position to solve. Raises `BadInput`."""
    if puzzle == shipped().catalog.find(Puzzle, puzzle.id):
        # A mod that changes one number would leave the game's own puzzles with no solution.
        catalog = shipped().catalog
    mission = mission_of(puzzle, catalog)
    opening = briefed(bare_opening(mission, catalog, file), mission, mission_catalog(mission, catalog))
    charged = {one.counter: one.cost for one in charges(opening, PLAYER) if one.power in puzzle.powers}
    if not charged:
        return opening
    return opening.having(opening.players[PLAYER].having(Counters(tuple(sorted(charged.items())))))


def goals_of(puzzle: Puzzle) -> tuple[Goal, ...]:
    match puzzle.aim:
        case "clear":
            return (Goal("puzzle.aim.clear", "units", at_most=0, player=ENEMY),)
        case "hq":
            return (Goal("puzzle.aim.hq", "hq", at_most=0, player=ENEMY),)
        case "flags":
            flags = {ground.get("flag") for ground in _legend(puzzle).values()} - {None}
            return (Goal("puzzle.aim.flags", "flags", at_least=len(flags)),)
    return puzzle.aim


def ends_turn(puzzle: Puzzle) -> bool:
    """Whether ending the turn is an order that can win it."""
    return puzzle.ends_turn or any(goal.count == "flags" for goal in goals_of(puzzle))


def solution_of(puzzle: Puzzle, file: str = "") -> list[Command]:
    """The stored solution. Raises `BadInput`."""
    return [as_command(data, file, f"solution[{index}]") for index, data in enumerate(puzzle.solution)]


def is_solved(view: View) -> bool:
    return view.outcome is not None and PLAYER in winners(view)


def hq_tile(puzzle: Puzzle, seat: int) -> Tile | None:
    mark = HQ_MARKS[seat]
    return next(((row.index(mark), y) for y, row in enumerate(puzzle.rows) if mark in row), None)


def _legend(puzzle: Puzzle) -> dict[str, dict[str, Any]]:
    """Only what the rows use, so that a mod which lacks some terrain can still have puzzles."""
    used = set("".join(puzzle.rows))
    return {mark: ground for mark, ground in (LEGEND | written(puzzle.legend)).items() if mark in used}
