"""Plain greedy play: always take the most that can be had at once. A good puzzle cannot be won that way."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from components import Command, EndTurn, Health, Move, Tile, View
from systems.flags.queries import flags_to_take
from systems.missions.queries import count_of, operation_of
from trench_ecs.puzzles.opening import ENEMY, PLAYER
from trench_ecs.puzzles.positions import OutOfWork, Positions, PuzzleState
from trench_ecs.puzzles.solver import SearchResult

Play = tuple[tuple[Command, ...], PuzzleState]


class Standing(NamedTuple):
    """More is better in each."""

    goals: int
    kills: int
    damage: int


Taste = Callable[[Standing], tuple[int, ...]]
TASTES: tuple[Taste, ...] = (
    lambda now: (now.goals, now.kills, now.damage),
    lambda now: (now.damage, now.kills, now.goals),
)
"""One greedy player goes for the goals and for kills, and another for the most damage."""


def play_greedily(positions: Positions) -> SearchResult:
    """A win by either taste, with every tie tried both ways. It stops when nothing gains any more."""
    try:
        found = next(filter(None, (_win(positions, positions.start, taste, set()) for taste in TASTES)), None)
    except OutOfWork:
        return SearchResult(None, exhaustive=False)
    return SearchResult(found, exhaustive=True)


def _win(
    positions: Positions, now: PuzzleState, taste: Taste, seen: set[PuzzleState]
) -> tuple[Command, ...] | None:
    seen.add(now)
    plays = list(_plays(positions, now))
    if won := next((orders for orders, after in plays if after.solved), None):
        return won
    worth = {after: taste(_standing(after.view)) for _, after in plays if not after.over}
    best = max(worth.values(), default=())
    if best <= taste(_standing(now.view)):
        return None
    for orders, after in plays:
        if worth.get(after) == best and after not in seen and (rest := _win(positions, after, taste, seen)):
            return *orders, *rest
    return None


def _plays(positions: Positions, now: PuzzleState) -> Iterator[Play]:
    """Each single order, and each that prepares a blow together with that blow.

    A walk prepares the walker's blow, and an order to the whole side, such as a power, prepares anyone's.
    """
    for first in positions.orders(now):
        between = positions.after(now, first).position
        yield (first,), between
        is_general = _actor(first) is None or hasattr(first, "onto")
        if isinstance(first, Move) or (is_general and _standing(between.view) == _standing(now.view)):
            for second in positions.orders(between):
                if isinstance(first, Move) and _actor(second) != first.to:
                    continue
                if not isinstance(second, Move | EndTurn):
                    yield (first, second), positions.after(between, second).position


def _actor(order: Command) -> Tile | None:
    return getattr(order, "unit", None)


def _standing(view: View) -> Standing:
    operation, enemies = operation_of(view), view.army(ENEMY)
    assert operation
    missing = 0
    for goal in operation.goals:
        count = count_of(operation, goal) + (len(flags_to_take(view, PLAYER)) if goal.count == "flags" else 0)
        missing += max(0, (goal.at_least or 0) - count)
        missing += 0 if goal.at_most is None else max(0, count - goal.at_most)
    hqs = [view.hqs[ENEMY]] if any(goal.count == "hq" for goal in operation.goals) else []
    hp = sum(one[Health].current for one in (*enemies, *hqs))
    return Standing(-missing, -len(enemies), -hp)
