"""Looking ahead: play each plan and the turns after it on a copy of the match, and keep the best."""

from dataclasses import fields, replace

from components import Command, Health, Mind, Purse, View
from components.minds import Search, Stance, Weights
from systems.queries.economy import income
from trench_ecs.ai.shopping import shop
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.tactics import plan_phase
from trench_ecs.ai.worth import UNIT, VICTORY
from trench_ecs.match.match import Match


def first_thought(view: View, mind: Mind) -> list[Command]:
    """What the mind does without looking ahead."""
    if view.turn.phase == "buy":
        return [shop(view, mind.weights, mind.habits)]
    return plan_phase(view, mind.weights, mind.habits)


def best_plan(view: View, mind: Mind, search: Search, seed: int) -> list[Command]:
    """Tries each stance, then the best one with its volleys in other orders, while the budget lasts."""
    results: dict[tuple[Command, ...], tuple[int, Mind]] = {}
    work = 0

    def consider(leaning: Mind, opener: int = 0) -> None:
        nonlocal work
        if work >= search.work:
            return
        plan = tuple(plan_phase(view, leaning.weights, mind.habits, opener))
        if plan not in results:
            match = Match.from_view(view, seed)
            results[plan] = _play_out(match, plan, leaning, mind, search.turns), leaning
            work += len(match.history.commands)

    def best() -> tuple[Command, ...]:
        return max(results, key=lambda plan: results[plan][0])

    for stance in search.stances:
        consider(replace(mind, weights=_leaning(mind.weights, stance)))
    favourite = results[best()][1]
    for opener in range(1, search.openers + 1):
        consider(favourite, opener)
    return list(best())


def _leaning(weights: Weights, stance: Stance) -> Weights:
    names = (field.name for field in fields(stance))
    return replace(weights, **{name: getattr(weights, name) * getattr(stance, name) // 100 for name in names})


def _play_out(match: Match, plan: tuple[Command, ...], leaning: Mind, mind: Mind, turns: int) -> int:
    """Points for where the plan leads if both sides then follow their first thoughts."""
    start = match.snapshot.turn
    commands, turn = list(plan), 0
    while True:
        mover = match.snapshot.turn.player
        for command in commands:
            match.apply(command)
            if outcome := match.snapshot.outcome:
                # The sooner a win and the later a loss, the better.
                return (VICTORY - turn) * (1 if outcome.winner == start.player else -1)
        view = match.view(match.snapshot.turn.player)
        turn += view.turn.player != mover
        if turn > turns:
            return sum(
                _holdings(view, mind.weights, player) * (1 if player == start.player else -1)
                for player in range(len(view.players))
            )
        commands = first_thought(view, mind if turn else leaning)


def _holdings(view: View, weights: Weights, player: int) -> int:
    """Points for all that a player has: army, ground, gold, income and HQ."""
    survey = Survey(view, weights, player)
    army = sum(survey.scales.standing(unit) for unit in survey.army)
    ground = sum(
        survey.urge(unit) * (view.board.width - survey.steps(unit)[unit.tile]) for unit in survey.army
    )
    gold = view.players[player][Purse].gold + weights.income * income(view, player)
    # Gold that could not be spent for a long time is worth nothing now.
    room = view.ruleset.economy.max_units * 3 // 2 - len(survey.army)
    hq = view.hqs[player][Health]
    return army + ground + min(survey.scales.gold(gold), room * UNIT) + weights.defence * hq.current // hq.max
