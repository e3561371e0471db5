"""The computer player that a `Mind` describes."""

from dataclasses import dataclass

from components import Command, Mind, View
from systems.queries.turns import is_open
from trench_ecs.ai.open_turn import purchases
from trench_ecs.ai.search import best_line
from trench_ecs.ai.thought import first_thought


@dataclass(frozen=True)
class Planner:
    mind: Mind

    def play(self, view: View, seed: int) -> list[Command]:
        if not self.mind.search or view.turn.phase == "buy":
            return first_thought(view, self.mind)
        if is_open(view) and (buys := purchases(view, self.mind)):
            return buys
        return best_line(view, self.mind, self.mind.search, seed)
