"""What a mind does without looking ahead."""

from functools import partial
from itertools import dropwhile

from components import Command, Mind, NextPhase, View
from systems.queries.refusals import why_not
from systems.queries.turns import is_open
from trench_ecs.ai.open_turn import next_orders
from trench_ecs.ai.shopping import shop
from trench_ecs.ai.tactics import plan_phase


def first_thought(view: View, mind: Mind, opener: int = 0) -> list[Command]:
    if is_open(view):
        return next_orders(view, mind, lambda then: first_thought(then, mind, opener))
    if view.turn.phase == "buy":
        wishes = shop(view, mind.weights, mind.habits)
    else:
        wishes = plan_phase(view, mind.weights, mind.habits, opener)
    return from_first_legal(view, wishes)


def from_first_legal(view: View, wishes: list[Command]) -> list[Command]:
    """An ability may forbid what a plan took for granted, and so may the fog that a copy lacks."""
    return list(dropwhile(partial(why_not, view), wishes)) or [NextPhase()]
