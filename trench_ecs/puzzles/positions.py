"""The positions of one turn, and the orders between them. Each order is played once, by the real rules."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from components import Command, EndTurn, Entity, Event, NextPhase, Rules, View
from systems.queries.options import legal_commands
from systems.rules.agenda import match_world, settle
from systems.rules.snapshots import restore, snapshot
from trench_ecs.puzzles.opening import PLAYER, is_solved

WORK = 200_000
"""How many orders a search may play, unless it is told."""


class OutOfWork(Exception):
    """The search has played as many orders as it may."""


@dataclass(eq=False, slots=True)
class PuzzleState:
    view: View
    numbers: dict[int, int]
    """By uid, a number that is the same for entities with the same components."""
    orders: list[Command] | None = None
    results: dict[Command, "Result"] | None = None

    @property
    def solved(self) -> bool:
        return is_solved(self.view)

    @property
    def over(self) -> bool:
        return self.view.outcome is not None or self.view.turn.player != PLAYER


class Result(NamedTuple):
    position: PuzzleState
    events: Sequence[Event]


class Positions:
    """A table of the positions that have been seen. Orders that end in the same one give the same object."""

    def __init__(self, opening: View, ends_turn: bool, limit: int = WORK) -> None:
        """With `ends_turn`, ending the turn is one of the orders."""
        self.ends_turn, self.limit, self.work = ends_turn, limit, 0
        self._world = match_world()
        self._entities: dict[Hashable, int] = {}
        self._seen: dict[frozenset[int], PuzzleState] = {}
        self.start = self._entered(opening, None)

    def __len__(self) -> int:
        return len(self._seen)

    def orders(self, position: PuzzleState) -> list[Command]:
        """Every legal order, in a fixed order. There are none once the turn or the match is over."""
        if position.orders is None:
            view = position.view
            legal = [] if position.over else legal_commands(view)
            position.orders = [one for one in legal if self._counts(view, one)]
        return position.orders

    def after(self, position: PuzzleState, order: Command) -> Result:
        """Raises `OutOfWork`."""
        if position.results is None:
            position.results = {}
        if order not in position.results:
            if self.work >= self.limit:
                raise OutOfWork
            self.work += 1
            with self._world:
                restore(position.view)
                events, view = settle(order), snapshot()
            position.results[order] = Result(self._entered(view, position), events)
        return position.results[order]

    def _counts(self, view: View, order: Command) -> bool:
        if isinstance(order, NextPhase):
            return view.turn.phase != view.ruleset.phases[-1]
        return self.ends_turn or not isinstance(order, EndTurn)

    def _entered(self, view: View, parent: PuzzleState | None) -> PuzzleState:
        """Snapshots share what has not changed, so only the rest is looked at."""
        known, numbers = (parent.view.entities, parent.numbers) if parent else ({}, {})
        numbers = {
            uid: numbers[uid] if known.get(uid) is entity else self._number(entity)
            for uid, entity in view.entities.items()
        }
        return self._seen.setdefault(frozenset(numbers.values()), PuzzleState(view, numbers))

    def _number(self, entity: Entity) -> int:
        parts = frozenset(_hashable(part) for kind, part in entity.parts.items() if kind is not Rules)
        return self._entities.setdefault(parts, len(self._entities))


def _hashable(part: object) -> Hashable:
    try:
        hash(part)
    except TypeError:
        return repr(part)
    return part
