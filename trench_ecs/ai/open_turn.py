"""An open turn, played as if it had phases: buy, move, attack, and then whatever moves are left."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile

from components import ActionPoints, Command, EndTurn, Mind, Move, NextPhase, Phase, View
from systems.queries.refusals import why_not
from systems.queries.turns import during, has_used
from trench_ecs.ai.shopping import shop
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.match import Match

Thought = Callable[[View], list[Command]]
"""A player's commands for one phase."""


def purchases(view: View, mind: Mind) -> list[Command]:
    """The shop is visited before any unit acts."""
    if _anyone_used(view, "move") or _anyone_used(view, "attack"):
        return []
    wishes = (wish for wish in shop(view, mind.weights, mind.habits) if wish != NextPhase())
    return list(dropwhile(partial(why_not, view), wishes))


def next_orders(view: View, mind: Mind, think: Thought) -> list[Command]:
    if buys := purchases(view, mind):
        return buys
    if _anyone_used(view, "attack"):
        return _in(view, "attack", think) or _last_moves(view, think)
    # The shots come with the moves. Asked in between, the units that stand still would plan alone.
    moves, match = _in(view, "move", think), Match.from_view(view, 0)
    for count, move in enumerate(moves):
        try:
            match.apply(move)
        except IllegalCommand:
            return moves[:count]
        if match.snapshot.outcome or match.snapshot.turn != view.turn:
            return moves
    return moves + _in(match.view(view.turn.player) if moves else view, "attack", think) or [EndTurn()]


def _last_moves(view: View, think: Thought) -> list[Command]:
    """If only those move who have fired, nothing is left to think over."""
    moves = _in(view, "move", think)
    movers = (view.occupants.get(one.unit) if isinstance(one, Move) else None for one in moves)
    is_done = all(unit and has_used(unit[ActionPoints], "attack") for unit in movers)
    return [*moves, EndTurn()] if is_done else moves


def _in(view: View, phase: Phase, think: Thought) -> list[Command]:
    return [command for command in think(during(view, phase)) if command != NextPhase()]


def _anyone_used(view: View, action: Phase) -> bool:
    army = view.army(view.turn.player)
    return any(ActionPoints in unit and has_used(unit[ActionPoints], action) for unit in army)
