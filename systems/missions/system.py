"""The rules of a mission's reinforcements, and of its end."""

import esper

from components import (
    CloseTurn,
    Command,
    DecideAtLimit,
    Deployed,
    MatchEnded,
    Operation,
    Reinforce,
    ReviewGoals,
    Step,
    TurnStart,
)
from components.goals import GoalsDecide
from systems.missions.queries import arrival_tile, measures, rounds_fought, verdict
from systems.queries.making import make
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import adopted_by, new_uid
from systems.rules.snapshots import snapshot, the_match
from systems.world import change, single


class MissionSystem(RuleSystem):
    """Brings a mission's waves, and ends it when its goals decide it."""

    @resolves(ReviewGoals)
    def review(self, step: ReviewGoals) -> Consequences:
        view, operation = snapshot(), single(Operation)
        now = measures(view, operation)
        if now != step.before:
            # By differences, so that a match made from a fogged view still counts what the fog hides.
            counts = zip(operation.counts, step.before, now, strict=True)
            change(the_match(), Operation, counts=tuple(count - old + new for count, old, new in counts))
        if not view.outcome and (outcome := verdict(view, single(Operation))):
            esper.add_component(the_match(), outcome)
            yield MatchEnded(outcome.winner)
            if view.turn.round not in rounds_fought(view):
                yield CloseTurn(view.turn.player, ends_round=True)
                yield ReviewGoals(now)

    @resolves(Reinforce)
    def reinforce(self, step: Reinforce) -> Consequences:
        due = snapshot().turn.round, step.player
        waves = (wave for wave in single(Operation).waves if (wave.round, wave.player) == due)
        for unit in (unit for wave in waves for unit in wave.units):
            view = snapshot()
            at = arrival_tile(view, step.player, unit.at, unit.prefab)
            if at and len(view.army(step.player)) < view.ruleset.economy.max_units:
                uid, doctrines = new_uid(unit.prefab, at, step.player), adopted_by(step.player)
                made = make(view.rules, unit.prefab, uid, at, step.player, unit.level, doctrines=doctrines)
                esper.create_entity(*made.parts.values())
                yield Deployed(uid, unit.prefab, step.player, at)


def review_goals(command: Command) -> list[Step]:
    return [ReviewGoals(measures(snapshot(), operation)) for _, operation in esper.get_component(Operation)]


def send_waves(step: TurnStart) -> list[Step]:
    return [Reinforce(step.player)] if esper.get_component(Operation) else []


def leave_to_goals(step: DecideAtLimit) -> list[Step]:
    return [GoalsDecide()] if esper.get_component(Operation) else []
