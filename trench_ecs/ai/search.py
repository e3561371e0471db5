"""Looking ahead: play each plan and the turns after it on a copy of the match, and keep the best."""

from dataclasses import fields, replace
from functools import partial
from itertools import count, dropwhile
from typing import NamedTuple

from components import Command, EndTurn, Health, Mind, NextPhase, Purse, View
from components.minds import Search, Stance, Weights
from systems.economy.queries import income
from systems.flags.queries import flags_held
from systems.queries.refusals import why_not
from systems.queries.sides import allies, players_left, winners
from systems.queries.turns import is_open
from trench_ecs.ai.bot import is_going_round
from trench_ecs.ai.mission import mission_points
from trench_ecs.ai.open_turn import next_orders
from trench_ecs.ai.shopping import shop
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.tactics import plan_phase
from trench_ecs.ai.valuation import UNIT, VICTORY
from trench_ecs.engine.errors import IllegalCommand
from trench_ecs.match import Match


class Line(NamedTuple):
    """One way to play the rest of the turn, and where it leads."""

    points: int
    commands: list[Command]
    leaning: Mind


def first_thought(view: View, mind: Mind, opener: int = 0) -> list[Command]:
    """What the mind does without looking ahead."""
    if is_open(view):
        return next_orders(view, lambda then: first_thought(then, mind, opener))
    if view.turn.phase == "buy":
        wishes = shop(view, mind.weights, mind.habits)
    else:
        wishes = plan_phase(view, mind.weights, mind.habits, opener)
    return _from_first_legal(view, wishes)


def _from_first_legal(view: View, wishes: list[Command]) -> list[Command]:
    """An ability may forbid what a plan took for granted, and so may the fog that a copy lacks."""
    return list(dropwhile(partial(why_not, view), wishes)) or [NextPhase()]


def best_line(view: View, mind: Mind, search: Search, seed: int) -> list[Command]:
    """Tries each stance, then the best one with its volleys in other orders, while the budget lasts."""
    lines: list[Line] = []
    work = 0

    def consider(leaning: Mind, opener: int = 0) -> None:
        nonlocal work
        if work >= search.work:
            return
        match = Match.from_view(view, seed)
        _finish_turn(match, leaning, opener)
        commands = list(match.history.commands)
        if all(commands != line.commands for line in lines):
            lines.append(Line(_play_out(match, view.turn.player, mind, search.turns), commands, leaning))
        work += len(match.history.commands)

    for stance in search.stances:
        consider(replace(mind, weights=_leaning(mind.weights, stance)))
    favourite = max(lines, key=lambda line: line.points)
    for opener in range(1, search.openers + 1):
        consider(favourite.leaning, opener)
    return _from_first_legal(view, max(lines, key=lambda line: line.points).commands)


def _leaning(weights: Weights, stance: Stance) -> Weights:
    names = (field.name for field in fields(stance))
    return replace(weights, **{name: getattr(weights, name) * getattr(stance, name) // 100 for name in names})


def _finish_turn(match: Match, mind: Mind, opener: int = 0) -> None:
    player, answers = match.snapshot.turn.player, count()
    while match.snapshot.turn.player == player:
        played, view = len(match.history.commands), match.view(player)
        for command in (
            [EndTurn()] if is_going_round(view, next(answers)) else first_thought(view, mind, opener)
        ):
            try:
                match.apply(command)
            except IllegalCommand:
                if len(match.history.commands) == played:
                    raise
                break
            if match.snapshot.outcome:
                return


def _play_out(match: Match, player: int, mind: Mind, turns: int) -> int:
    """The player's points after these many turns in which all follow their first thoughts."""
    played = 0
    while played < turns and not match.snapshot.outcome:
        _finish_turn(match, mind)
        played += 1
    view = match.view(player)
    if view.outcome:
        # The sooner a win and the later a loss, the better.
        return (
            0 if view.outcome.winner is None else (VICTORY - played) * (1 if player in winners(view) else -1)
        )
    seats, side = players_left(view), allies(view, player)
    if player not in seats:
        return played - VICTORY
    return sum(_holdings(view, mind.weights, seat) * (1 if seat in side else -1) for seat in seats)


def _holdings(view: View, weights: Weights, player: int) -> int:
    """Points for all that a player has: army, ground, flags, gold, income and HQ."""
    survey = Survey(view, weights, player)
    army = sum(survey.valuation.standing(unit) for unit in survey.army)
    ground = sum(
        survey.urge(unit) * (view.board.width - survey.steps_to_goal(unit)[unit.tile]) for unit in survey.army
    )
    ground += survey.flag_worth * flags_held(view, player)
    ground += mission_points(view, survey.aims, weights.mission)
    gold = view.players[player][Purse].gold + weights.income * income(view, player)
    # Gold that could not be spent for a long time is worth nothing now.
    room = view.ruleset.economy.max_units * 3 // 2 - len(survey.army)
    hq = view.hqs[player][Health]
    return (
        army + ground + min(survey.valuation.gold(gold), room * UNIT) + weights.defence * hq.current // hq.max
    )
