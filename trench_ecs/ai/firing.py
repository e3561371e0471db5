"""The Attack phase of a plan: which skills go first, which shots are skills, and who fires last."""

from collections.abc import Sequence

from components import Command, Entity, Health, Push, UseSkill
from systems.combat.queries import damage
from systems.queries.refusals import why_not
from systems.skills.queries import skill_of
from trench_ecs.ai.options import Options, Order
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.threats import strikes_of


class Firing:
    """The shots among a plan's orders."""

    def __init__(self, survey: Survey, army: Sequence[Options], orders: Sequence[Order]) -> None:
        self.survey, self.view, self.orders = survey, survey.view, orders
        self._options = {options.unit: options for options in army}
        self._targets = {order.unit: self.view.occupants[order.target] for order in orders if order.target}
        self.left = {target: target[Health].current for target in self._targets.values()}
        """Each target's HP after all the shots at it. Less than none is damage to spare."""
        for unit, target in self._targets.items():
            self.left[target] -= self._options[unit].damage(target)

    def spoils_a_kill(self, use: Command) -> bool:
        """Whether a skill that is used before the shots would take a shooter or its target out of a kill."""
        if not isinstance(use, UseSkill):
            return False
        view, unit = self.view, self.view.occupants[use.unit]
        target, skill = self._targets.get(unit), skill_of(view, unit)
        if target is None or self.left[target] > 0 or skill is None or skill.free:
            return False
        if use.target in target.tiles:
            return self._pushes(unit)
        # A blast that is aimed elsewhere has been found to do more.
        return not (skill.size and strikes_of(view, unit))

    def in_order(self) -> list[Order]:
        """The best unit fires last, as a kill promotes it. Only a push comes later still."""
        left, plan = dict(self.left), []
        for order in sorted(self.orders, key=lambda order: self.survey.valuation.standing(order.unit)):
            if order.target:
                target = self._targets[order.unit]
                more = self._options[order.unit].damage(target) - damage(self.view, order.unit, order.target)
                if left[target] + more <= 0:
                    # The kill needs no skill, so the morale is kept.
                    left[target] += more
                elif more and why_not(self.view, UseSkill(order.unit.tile, order.target)) is None:
                    order = order._replace(by_skill=True)
            plan.append(order)
        return sorted(plan, key=lambda order: order.by_skill and self._pushes(order.unit))

    def _pushes(self, unit: Entity) -> bool:
        skill = skill_of(self.view, unit)
        return skill is not None and any(isinstance(effect, Push) for effect in skill.effects)
