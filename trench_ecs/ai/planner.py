"""The computer player that a `Mind` describes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from components import Command, Mind, View
from systems.queries.turns import is_open
from trench_ecs.ai.open_turn import purchases
from trench_ecs.ai.search import best_line
from trench_ecs.ai.thought import first_thought


@dataclass(frozen=True)
class Planner:
    mind: Mind
    by_ruleset: Mapping[str, Mind] = field(default_factory=dict, hash=False)
    """The mind as those rulesets have it that change it."""

    def play(self, view: View, seed: int) -> list[Command]:
        mind = self.by_ruleset.get(view.ruleset.id, self.mind)
        if not mind.search or view.turn.phase == "buy":
            return first_thought(view, mind)
        if is_open(view) and (buys := purchases(view, mind)):
            return buys
        return best_line(view, mind, mind.search, seed)
