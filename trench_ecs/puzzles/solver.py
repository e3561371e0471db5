"""Finds the shortest way to win in this turn, or shows that there is none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from components import Command, Event
from trench_ecs.puzzles.positions import OutOfWork, Positions, PuzzleState

Ways = dict[PuzzleState, tuple[Command, ...]]


class SearchResult(NamedTuple):
    solution: tuple[Command, ...] | None
    exhaustive: bool
    """False if the work ran out. Then a solution may have been missed."""


def solve(
    positions: Positions, allows: Callable[[Command, Sequence[Event]], bool] | None = None
) -> SearchResult:
    """Try all sequences of one order, then of two, and so on. So no solution is shorter than the one found.

    `allows` is asked about each order and its events, to learn whether a puzzle can be won without something.
    """
    edge: Ways = {positions.start: ()}
    seen = {positions.start}
    try:
        while edge:
            layer, edge = edge, {}
            for position, way in layer.items():
                for order in positions.orders(position):
                    after, events = positions.after(position, order)
                    if after in seen or (allows and not allows(order, events)):
                        continue
                    if after.solved:
                        return SearchResult((*way, order), exhaustive=True)
                    seen.add(after)
                    edge[after] = (*way, order)
    except OutOfWork:
        return SearchResult(None, exhaustive=False)
    return SearchResult(None, exhaustive=True)
