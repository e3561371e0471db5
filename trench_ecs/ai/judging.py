"""What a position is worth to a player, where a look-ahead ends."""

from dataclasses import replace

from components import Health, Mind, Purse, View
from components.minds import Search
from systems.economy.queries import income
from systems.flags.queries import flags_held
from systems.queries.sides import allies, enemies_of, players_left, winners
from systems.queries.turns import during, has_phase
from trench_ecs.ai.mission import mission_points
from trench_ecs.ai.siege import grip_percent
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.tactics import harm_at_hand
from trench_ecs.ai.valuation import UNIT, VICTORY

DECISIVE = 20 * UNIT
"""What a win counts for. It is more than a position can be worth, but leaves room to take an average."""
FULL_GRIP = 150
"""A grip on an HQ is worth no more beyond this percentage of its HP."""


def judge(view: View, player: int, mind: Mind, search: Search, turns_played: int) -> int:
    """Points for what the player's side has, less what its average enemy has."""
    seats, side = players_left(view), allies(view, player)
    if view.outcome and view.outcome.winner is None:
        return 0
    if view.outcome or player not in seats:
        # The sooner a win and the later a loss, the better. One that nobody can answer is certain.
        worth = DECISIVE - turns_played * UNIT // 2 if turns_played else VICTORY
        return worth if view.outcome and player in winners(view) else -worth
    # A charge is a way to play, and no reason to think more of a position.
    weights = replace(mind.weights, charge=0, defence=mind.weights.defence * search.hq // 100)
    mind = replace(mind, weights=weights)
    points = {seat: _holdings(view, mind, search, seat) for seat in seats}
    if view.turn.player in points and has_phase(view.ruleset, "move"):
        points[view.turn.player] += harm_at_hand(during(view, "move"), mind) * search.initiative // 100
    # Among several sides, an even trade with one of them only helps the others.
    rivals = {allies(view, seat) for seat in seats if seat not in side}
    theirs = sum(points[seat] for seat in seats if seat not in side) // max(1, len(rivals))
    lead = sum(points[seat] for seat in seats if seat in side) - theirs
    return lead * (DECISIVE // 2) // (DECISIVE // 2 + abs(lead))


def _holdings(view: View, mind: Mind, search: Search, player: int) -> int:
    """Points for all that a player has: army, ground, flags, gold, income, HQ, and a grip on other HQs."""
    weights = mind.weights
    survey = Survey(view, weights, player)
    points = sum(map(survey.valuation.standing, survey.army))
    for unit in survey.army:
        if unit.tile not in view.zones and unit not in survey.garrison:
            gained = max(0, view.board.width - survey.steps_to_goal(unit)[unit.tile])
            points += survey.urge(unit) * gained * search.ground // 100
    points += survey.flag_worth * flags_held(view, player) + mission_points(
        view, survey.aims, weights.mission
    )
    points += len(survey.garrison) * weights.mission // 4
    gold = view.players[player][Purse].gold + weights.income * income(view, player)
    # Gold that could not be spent for a long time is worth nothing now.
    room = view.ruleset.economy.max_units * 3 // 2 - len(survey.army)
    points += min(survey.valuation.gold(gold), room * UNIT)
    hq = view.hqs[player][Health]
    grips = (grip_percent(view, survey.army, view.hqs[enemy]) for enemy in enemies_of(view, player))
    return (
        points
        + weights.defence * hq.current // hq.max
        + search.grip * min(FULL_GRIP, max(grips, default=0)) // 100
    )
