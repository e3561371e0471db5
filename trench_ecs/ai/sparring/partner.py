"""What the four plans share: the course of a turn."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from components import ActionPoints, Command, Entity, NextPhase, View
from systems.queries.refusals import why_not
from systems.queries.turns import during, is_open
from trench_ecs.ai.baselines import STEPS, Baseline
from trench_ecs.ai.sparring.doctrines import pick_doctrine
from trench_ecs.ai.sparring.fighting import attacks, fighters, moves
from trench_ecs.ai.sparring.shop import Shopper, Wishes
from trench_ecs.ai.sparring.stance import Stance


class Partner(Baseline):
    """A plan says what to buy and where to go. The rest is the same for all."""

    likings: ClassVar[Mapping[str, int]] = {}
    """What it looks for in a doctrine."""

    def wishes(self, view: View) -> Wishes:
        return Wishes()

    def stance(self, view: View, army: Sequence[Entity]) -> Stance:
        raise NotImplementedError

    def play(self, view: View, seed: int) -> list[Command]:
        steps = [view]
        if is_open(view):
            army = view.army(view.turn.player)
            has_begun = any(ActionPoints in unit and unit[ActionPoints].acted_in for unit in army)
            steps = [during(view, phase) for phase in STEPS[has_begun:]]
        for step in steps:
            commands = self._commands(step)
            while commands and why_not(view, commands[0]):
                del commands[0]
            if commands:
                # After its moves or its shots there is nothing to think over.
                return [*commands, NextPhase()] if view.turn.phase in ("move", "attack") else commands
        return [NextPhase()]

    def _commands(self, view: View) -> list[Command]:
        if view.turn.phase == "buy":
            if pick := pick_doctrine(view, self.likings):
                return [pick]
            return Shopper(view, self.wishes(view)).next_commands()
        if not (army := fighters(view)):
            return []
        return (moves if view.turn.phase == "move" else attacks)(view, self.stance(view, army))
