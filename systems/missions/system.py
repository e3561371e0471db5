"""The rules of a mission's reinforcements, and of its end."""

import esper

from components import (
    CloseTurn,
    Command,
    DecideAtLimit,
    Deployed,
    MatchEnded,
    Operation,
    Outcome,
    Reinforce,
    ReviewGoals,
    Step,
    TurnStart,
)
from components.goals import Ending, GoalsDecide
from components.scripts import ChangeGoals, Finish, GoalsChanged, Speak
from systems.missions.queries import (
    all_goals,
    arrival_tile,
    measures,
    operation_of,
    rounds_fought,
    verdict,
    with_goals,
)
from systems.queries.making import make
from systems.queries.sides import are_enemies, enemies_of, players_left
from systems.queries.slots import is_crowded
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import adopted_by, new_uid
from systems.rules.snapshots import snapshot, the_match
from systems.world import change, create, put, single


class MissionSystem(RuleSystem):
    """Brings a mission's waves, carries out its script, and ends it when its goals decide it."""

    @resolves(ReviewGoals)
    def review(self, step: ReviewGoals) -> Consequences:
        view, operation = snapshot(), single(Operation)
        now, goals = measures(view, operation), all_goals(operation)
        then = dict(zip(goals if step.goals is None else step.goals, step.before, strict=True))
        # A goal that is new since then has no count to go on from.
        before = tuple(then.get(goal, count) for goal, count in zip(goals, operation.counts, strict=True))
        if now != before:
            # By differences, so that a match made from a fogged view still counts what the fog hides.
            counts = zip(operation.counts, before, now, strict=True)
            change(the_match(), Operation, counts=tuple(count - old + new for count, old, new in counts))
        if not view.outcome and (outcome := verdict(view, single(Operation))):
            put(the_match(), outcome)
            yield MatchEnded(outcome.winner)
            if view.turn.round not in rounds_fought(view):
                yield CloseTurn(view.turn.player, ends_round=True)
                yield ReviewGoals(now)

    @resolves(Reinforce)
    def reinforce(self, step: Reinforce) -> Consequences:
        due = snapshot().turn.round, step.player
        waves = () if step.units else single(Operation).waves
        units = step.units or [
            one for wave in waves if (wave.round, wave.player) == due for one in wave.units
        ]
        for unit in units:
            view = snapshot()
            if len(view.army(step.player)) >= view.ruleset.economy.max_units:
                return
            if step.units and is_crowded(view):
                return
            if at := arrival_tile(view, step.player, unit.at, unit.prefab):
                uid, doctrines = new_uid(unit.prefab, at, step.player), adopted_by(step.player)
                made = make(view.rules, unit.prefab, uid, at, step.player, unit.level, doctrines=doctrines)
                create(*made.parts.values())
                yield Deployed(uid, unit.prefab, step.player, at)

    @resolves(Speak)
    def speak(self, step: Speak) -> Consequences:
        yield step.event

    @resolves(ChangeGoals)
    def change_goals(self, step: ChangeGoals) -> Consequences:
        put(the_match(), with_goals(snapshot(), single(Operation), step.change))
        yield GoalsChanged()

    @resolves(Finish)
    def finish(self, step: Finish) -> Consequences:
        """A mission waits for the review that follows the command."""
        view = snapshot()
        if view.outcome or step.player not in players_left(view):
            return
        if operation := operation_of(view):
            if operation.ending is None or operation.ending.won:
                won = step.wins != are_enemies(view, step.player, operation.player)
                change(the_match(), Operation, ending=Ending(won, step.text))
            return
        winner = step.player if step.wins else enemies_of(view, step.player)[0]
        put(the_match(), Outcome(winner))
        yield MatchEnded(winner)
        yield CloseTurn(view.turn.player, ends_round=True)


def review_goals(command: Command) -> list[Step]:
    return [
        ReviewGoals(measures(snapshot(), one), all_goals(one)) for _, one in esper.get_component(Operation)
    ]


def send_waves(step: TurnStart) -> list[Step]:
    return [Reinforce(step.player)] if esper.get_component(Operation) else []


def leave_to_goals(step: DecideAtLimit) -> list[Step]:
    return [GoalsDecide()] if esper.get_component(Operation) else []
