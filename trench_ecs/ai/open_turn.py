"""An open turn, played as if it had phases: buy, move, attack, and then whatever moves are left."""

from collections.abc import Callable

from components import ActionPoints, Command, EndTurn, NextPhase, Phase, View
from systems.queries.turns import during, has_used
from trench_ecs.match import Match

Thought = Callable[[View], list[Command]]
"""A player's commands for one phase."""


def purchases(view: View, think: Thought) -> list[Command]:
    """The shop is visited before any unit acts."""
    return [] if _anyone_used(view, "move") or _anyone_used(view, "attack") else _in(view, "buy", think)


def next_orders(view: View, think: Thought) -> list[Command]:
    if buys := purchases(view, think):
        return buys
    if _anyone_used(view, "attack"):
        return _in(view, "attack", think) or _in(view, "move", think) or [EndTurn()]
    # The shots come with the moves. Asked in between, the units that stand still would plan alone.
    moves, match = _in(view, "move", think), Match.from_view(view, 0)
    for count, move in enumerate(moves):
        if match.why_not(move):
            return moves[:count]
        match.apply(move)
        if match.snapshot.outcome or match.snapshot.turn != view.turn:
            return moves
    return moves + _in(match.view(view.turn.player) if moves else view, "attack", think) or [EndTurn()]


def _in(view: View, phase: Phase, think: Thought) -> list[Command]:
    return [command for command in think(during(view, phase)) if command != NextPhase()]


def _anyone_used(view: View, action: Phase) -> bool:
    army = view.army(view.turn.player)
    return any(ActionPoints in unit and has_used(unit[ActionPoints], action) for unit in army)
