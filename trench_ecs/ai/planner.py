"""The computer player that a `Mind` describes."""

from dataclasses import dataclass

from components import Command, Mind, View
from trench_ecs.ai.search import best_line, first_thought


@dataclass(frozen=True)
class Planner:
    mind: Mind

    def play(self, view: View, seed: int) -> list[Command]:
        if self.mind.search and view.turn.phase != "buy":
            return best_line(view, self.mind, self.mind.search, seed)
        return first_thought(view, self.mind)
