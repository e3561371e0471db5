"""A mission's reinforcements, and its end."""

import esper

from components import Agenda, CloseTurn, Command, Deployed, MatchEnded, Operation, Reinforce, Review
from systems.queries.goals import arrival_tile, measures, rounds_fought, verdict
from systems.queries.making import make
from systems.rules.acts import adopted_by, new_uid
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, the_match
from systems.world import change, single


class MissionSystem(RuleSystem):
    """Does nothing in a match without an `Operation`. It runs first, to see each command arrive."""

    def process(self, agenda: Agenda) -> None:
        for _, operation in esper.get_component(Operation):
            steps = agenda.steps
            if steps and isinstance(steps[0], Command) and not isinstance(steps[-1], Review):
                steps.append(Review(measures(look(), operation)))
            super().process(agenda)

    @resolves(Review)
    def review(self, step: Review) -> Consequences:
        view, operation = look(), single(Operation)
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
                yield Review(now)

    @resolves(Reinforce)
    def reinforce(self, step: Reinforce) -> Consequences:
        due = look().turn.round, step.player
        waves = (wave for wave in single(Operation).waves if (wave.round, wave.player) == due)
        for unit in (unit for wave in waves for unit in wave.units):
            view = look()
            at = arrival_tile(view, step.player, unit.at)
            if at and len(view.army(step.player)) < view.ruleset.economy.max_units:
                uid, doctrines = new_uid(unit.prefab, at, step.player), adopted_by(step.player)
                made = make(view.rules, unit.prefab, uid, at, step.player, unit.level, doctrines=doctrines)
                esper.create_entity(*made.parts.values())
                yield Deployed(uid, unit.prefab, step.player, at)
