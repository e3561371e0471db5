"""The few orders that are worth a thought for one unit: its best posts, with each shot and with none."""

from heapq import nlargest

from components import ActionPoints, Dig, Entity, Spade, Tile, Trench, View, Weapon
from systems.combat.queries import cover, has_shot_left
from systems.hooks import HARM_AT_TURN_END, HARM_ON_ARRIVAL
from systems.movement.queries import destinations
from systems.queries.board import fits_trench
from systems.queries.grid import PLAIN, grid_for
from systems.queries.refusals import why_not, why_not_act
from systems.queries.turns import has_used
from trench_ecs.ai.routes import steps_to
from trench_ecs.ai.sparring.exchange import Exchange, Order
from trench_ecs.ai.sparring.shots import shots
from trench_ecs.ai.sparring.worth import TYPICAL, scales_for

TRENCH = 100
"""Points for ending the turn in one, besides its cover: it pays, and it lasts."""
NEAR = 3
"""Further from its goal, a trench that nobody threatens only holds a unit up."""
REMAINS = 60
POSTS = 3
"""How many are kept for each shot."""


def orders_for(exchange: Exchange, unit: Entity) -> list[Order]:
    """The likeliest comes first. One of them stays where it is."""
    view = exchange.view
    can_move = view.turn.phase == "move" and not why_not_act(view, unit.tile)
    costs = {unit.tile: 0} | (destinations(view, unit) if can_move else {})
    spare = {post: unit[ActionPoints].left - cost for post, cost in costs.items()}
    goal = exchange.stance.goals[unit.uid]
    steps = steps_to(view, goal.tiles, goal.within, unit) if can_move else {unit.tile: 0}
    points = _standing(exchange, unit, {post: steps[post] for post in costs})

    def order(post: Tile, may_dig: bool) -> Order:
        if post not in exchange.threats and steps[post] > NEAR:
            return Order(unit, post, None, points[post], {})
        digs, shelter = may_dig and _is_soft(view, unit, post), cover(view, post, unit)
        if digs:
            shelter = max(shelter, view.rules.prefabs[view.ruleset.trench or ""][Trench].cover)
        bonus = TRENCH * (digs or (post in view.trenches and Spade in unit))
        return Order(unit, post, None, points[post] + bonus, exchange.incoming(unit, post, shelter))

    idle = {post: order(post, spare[post] > 0) for post in costs}
    # Only a unit that stays has the action points both to dig and to fire.
    busy = {unit.tile: order(unit.tile, can_move and digs_first(view, unit))}
    best = [idle[unit.tile], *nlargest(POSTS + 1, idle.values(), key=exchange.alone)]
    best.append(max(idle.values(), key=lambda one: (-sum(one.incoming.values()), one.points)))
    best.append(max(idle.values(), key=lambda one: one.points))
    posts = [post for post in costs if Weapon in unit and spare[post] >= unit[Weapon].ap]
    for shot in shots(view, unit, () if has_used(unit[ActionPoints], "attack") else posts, exchange.targets):
        if view.turn.phase == "move" or not why_not(view, shot.command):
            busy |= {post: order(post, False) for post in shot.posts if post not in busy}
            firing = nlargest(POSTS, (busy[post] for post in shot.posts), key=exchange.alone)
            best += (one._replace(shot=shot) for one in firing)
    distinct = {(one.post, one.shot and one.shot.command): one for one in best}
    return sorted(distinct.values(), key=exchange.alone, reverse=True)


def digs_first(view: View, unit: Entity) -> bool:
    """Whether the unit can dig now, and still fire in this turn."""
    if why_not(view, Dig(unit.tile)):
        return False
    return has_shot_left(unit.having(ActionPoints(unit[ActionPoints].left - unit[Spade].ap)))


def _is_soft(view: View, unit: Entity, post: Tile) -> bool:
    """Whether the unit could dig there."""
    if not (view.ruleset.trench and Spade in unit) or post in view.trenches or post in view.zones:
        return False
    return grid_for(view, unit).ground.get(post, PLAIN).diggable and fits_trench(view, unit)


def _standing(exchange: Exchange, unit: Entity, steps: dict[Tile, int]) -> dict[Tile, int]:
    """Points for each post: nearness to the unit's goal and loot, less overwatch, fire and shells."""
    view, goal = exchange.view, exchange.stance.goals[unit.uid]
    pull = goal.pull * (TYPICAL + scales_for(view.rules).worth(unit)) // (2 * TYPICAL)
    points = {post: REMAINS * (post in view.remains) - pull * steps[post] for post in steps}
    for post, harm in (*HARM_ON_ARRIVAL(view, unit, points), *HARM_AT_TURN_END(view, exchange.player)):
        if post in points:
            points[post] -= exchange.prizes[unit.uid].loss(harm)
    return points
