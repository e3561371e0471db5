"""A plan for the whole army: who fires at what, and from where."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from components import Command, Entity, Headquarters, Health, Mind, NextPhase, Tile, View
from components.minds import Habits, Weights
from systems.combat.queries import can_be_hit
from systems.queries.board import distance
from trench_ecs.ai.firing import Firing
from trench_ecs.ai.options import Options, Order, all_options
from trench_ecs.ai.revising import revised
from trench_ecs.ai.siege import volley_percent
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trying import first_uses

KEEPING_DRAFTS = 3
"""With veterans at stake, a plan is weighed against the enemy's reply, which shows who would die."""


class Shot(NamedTuple):
    regret: int
    """The points that the unit gives up by firing, against its best post."""
    damage: int
    order: Order
    options: Options


class Volley(NamedTuple):
    gain: int
    """Points for each shot."""
    target: Entity
    shots: list[Shot]


def plan_phase(view: View, weights: Weights, habits: Habits, opener: int = 0) -> list[Command]:
    """The commands of a Move or Attack phase. `opener` 1 begins with the second best volley, and so on."""
    survey = Survey(view, weights, view.turn.player)
    if survey.aims.keeps and habits.focuses_fire:
        habits = replace(habits, drafts=max(habits.drafts, KEEPING_DRAFTS))
    uses = list(first_uses(survey)) if habits.uses_skills else []
    if uses and view.turn.phase == "move" and not _may_finish(survey):
        return uses
    army = all_options(survey, habits)
    prey = _prey(survey, army)
    finish = _finishing_blow(survey, army, prey) if habits.focuses_fire else []
    uses = [] if finish else uses
    if uses and view.turn.phase == "move":
        return uses
    orders = finish or list(
        _volleys(survey, army, prey, opener) if habits.focuses_fire else _potshots(army, prey)
    )
    taken, busy = {order.post.tile for order in orders}, {order.unit.tile for order in orders}
    for options in army:
        if options.unit.tile not in busy:
            orders.append(Order(options.unit, options.rest(taken)))
            taken.add(orders[-1].post.tile)
    if habits.drafts and habits.focuses_fire and army and not finish:
        orders = revised(survey, army, prey, orders, habits.drafts)
    if view.turn.phase == "attack":
        firing = Firing(survey, army, orders)
        if uses := [use for use in uses if not firing.spoils_a_kill(use)]:
            # The shots are planned again once it is known what the skills have left.
            return uses
        orders = firing.in_order()
    return [*filter(None, (order.command(view) for order in orders)), NextPhase()]


def harm_at_hand(view: View, mind: Mind) -> int:
    """Points for the harm that the player whose turn it is would do with its best volleys."""
    survey = Survey(view, mind.weights, view.turn.player)
    army = all_options(survey, mind.habits)
    prey = _prey(survey, army)
    if _finishing_blow(survey, army, prey):
        return mind.weights.alarm
    left = Firing(survey, army, list(_volleys(survey, army, prey, 0))).left
    harm = {target: target[Health].current - max(0, hp) for target, hp in left.items()}
    return sum(
        mind.weights.defence * lost // target[Health].max
        if Headquarters in target
        else survey.valuation.loss(target, lost)
        for target, lost in harm.items()
    )


def _prey(survey: Survey, army: list[Options]) -> list[Entity]:
    view = survey.view
    things = (*survey.in_fair_order(sorted(view.hqs.values(), key=lambda hq: hq.tile)), *survey.enemies)
    return [target for target in things if any(can_be_hit(view, one.unit, target) for one in army)]


def _may_finish(survey: Survey) -> bool:
    """Whether a finishing blow is worth looking for. Skills may double a volley."""
    view = survey.view
    return any(
        volley_percent(view, survey.army, hq) >= 50 for hq in view.hqs.values() if hq.tile in survey.goals
    )


def _finishing_blow(survey: Survey, army: list[Options], prey: list[Entity]) -> list[Order]:
    """Orders that destroy an HQ in this turn, if the tiles can be shared out so that enough units fire."""

    def seat(options: Options, hq: Entity, tried: set[Tile]) -> bool:
        for order in options.shots(hq, tried):
            tile = order.post.tile
            tried.add(tile)
            if tile not in seats or seat(seats[tile][0], hq, tried):
                seats[tile] = options, order
                return True
        return False

    for hq in (target for target in prey if Headquarters in target and target.tile in survey.goals):
        seats: dict[Tile, tuple[Options, Order]] = {}
        hits = {options: options.damage(hq) for options in army if any(options.shots(hq))}
        left = hq[Health].current
        for options in sorted(hits, key=lambda options: -hits[options]):
            left -= hits[options] if seat(options, hq, set()) else 0
            if left <= 0:
                return [order for _, order in seats.values()]
    return []


def _volleys(survey: Survey, army: list[Options], prey: list[Entity], opener: int) -> Iterator[Order]:
    """The volley that gains most for each shot, then the best that the other units can fire, and so on."""
    taken: set[Tile] = set()
    hp = {target: target[Health].current for target in prey}
    shots = {target: _shots(army, target, taken) for target in prey}
    volleys = {target: _volley(survey, target, hp[target], shots[target], taken) for target in prey}
    posts = {options: {post.tile for post in options.armed} for options in army}
    while ranked := sorted(filter(None, volleys.values()), key=lambda volley: -volley.gain):
        best, opener = ranked[min(opener, len(ranked) - 1)], 0
        for shot in best.shots:
            taken.add(shot.order.post.tile)
            hp[best.target] -= shot.damage
            yield shot.order
        fired, used = {shot.options for shot in best.shots}, [shot.order.post.tile for shot in best.shots]
        # Only those who have fired or lost a post change a volley. In a big battle they are few.
        hindered = {options for options in army if not posts[options].isdisjoint(used)}
        for target in prey:
            if hindered.isdisjoint([shot.options for shot in shots[target]]):
                continue
            waiting = [shot for shot in shots[target] if shot.options not in fired and hp[target] > 0]
            displaced = [shot.options for shot in waiting if shot.order.post.tile in taken]
            shots[target] = [shot for shot in waiting if shot.order.post.tile not in taken]
            shots[target] += _shots(displaced, target, taken)
            volleys[target] = _volley(survey, target, hp[target], shots[target], taken)


def _shots(army: list[Options], target: Entity, taken: set[Tile]) -> list[Shot]:
    """Each unit's best way to harm the target."""
    return [
        Shot(options.rest(taken).points - order.post.points - options.bonus(order), harm, order, options)
        for options in army
        if (order := next(options.shots(target, taken), None)) and (harm := options.damage(target))
    ]


def _volley(survey: Survey, target: Entity, hp: int, shots: list[Shot], taken: set[Tile]) -> Volley | None:
    """The better of the cheapest kill and the best single shot, if either gains anything."""
    if not shots:
        return None
    worth = survey.prize(target, hp)
    wounding = worth if Headquarters in target else worth * (100 - survey.weights.kill) // 100

    def gain(shot: Shot) -> int:
        return (worth if shot.damage >= hp else wounding * shot.damage // hp) - shot.regret

    # Of shots that gain the same, the weakest wastes least.
    shots = sorted(shots, key=lambda shot: (-gain(shot), shot.damage))
    best = Volley(gain(shots[0]), target, shots[:1])
    if team := _firing_squad(target, hp, shots, taken):
        each = (worth - sum(shot.regret for shot in team)) // len(team)
        best = Volley(each, target, team) if each > best.gain else best
    return best if best.gain > 0 else None


def _firing_squad(target: Entity, hp: int, shots: list[Shot], taken: set[Tile]) -> list[Shot]:
    """The first of these shots that kill together, each from a tile of its own, with none to spare."""
    team: dict[Tile, Shot] = {}
    for shot in shots:
        order: Order | None = shot.order
        if shot.order.post.tile in team:
            order = next(shot.options.shots(target, {*taken, *team}), None)
        if order:
            lost = shot.order.post.points - order.post.points
            team[order.post.tile] = Shot(shot.regret + lost, shot.damage, order, shot.options)
            hp -= shot.damage
        if hp <= 0:
            break
    else:
        return []
    for tile, shot in list(team.items()):
        if hp + shot.damage <= 0:
            hp += team.pop(tile).damage
    return list(team.values())


def _potshots(army: list[Options], prey: list[Entity]) -> Iterator[Order]:
    """Each unit by itself fires at the nearest thing that it can reach."""
    taken: set[Tile] = set()
    hp = {target: target[Health].current for target in prey}
    for options in army:
        here = options.unit.tile
        # Even a beginner keeps the post that a mission gives it.
        holds = options.unit in options.survey.garrison
        for target in sorted(prey, key=lambda target: distance(here, target.tile)):
            shots = (order for order in options.shots(target, taken) if not holds or order.post.tile == here)
            if hp[target] > 0 and (order := next(shots, None)):
                taken.add(order.post.tile)
                hp[target] -= options.damage(target)
                yield order
                break
