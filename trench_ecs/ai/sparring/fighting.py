"""The Move and Attack phases: an order for each unit, changed for as long as the whole gets better."""

from collections.abc import Iterator

from components import ActionPoints, Command, Dig, Entity, Move, View
from systems.queries.board import in_reserve
from systems.queries.memo import per_view
from systems.queries.refusals import why_not
from systems.reserve.queries import free_slots
from trench_ecs.ai.sparring.exchange import Exchange, Order
from trench_ecs.ai.sparring.orders import digs_first, orders_for
from trench_ecs.ai.sparring.stance import Stance
from trench_ecs.ai.sparring.worth import scales_for

Orders = dict[int, Order]
"""By the unit's uid."""
PASSES = 2


@per_view
def fighters(view: View) -> list[Entity]:
    """The units on the field, and the best of the reserve for the free slots."""
    army = [unit for unit in view.army(view.turn.player) if ActionPoints in unit]
    waiting = [unit for unit in army if in_reserve(view, unit.tile)]
    waiting.sort(key=scales_for(view.rules).worth, reverse=True)
    bench = waiting[max(0, free_slots(view, view.turn.player)) :] if waiting else []
    return [unit for unit in army if unit not in bench]


def moves(view: View, stance: Stance) -> list[Command]:
    commands: list[Command] = []
    for unit, post, shot, *_ in _best_orders(view, stance):
        if post != unit.tile:
            commands.append(Move(unit.tile, post))
        elif shot and digs_first(view, unit):
            commands.append(Dig(unit.tile))
    return commands


def attacks(view: View, stance: Stance) -> list[Command]:
    """The shots, and then a trench for whoever has none to fire."""
    orders = _best_orders(view, stance)
    # Skills go last, as they may push the target away or be needless by then.
    fired = sorted((order.shot.command for order in orders if order.shot), key=lambda shot: shot.do)
    digs = (Dig(order.post) for order in orders if not order.shot)
    return [*fired, *(dig for dig in digs if not why_not(view, dig))]


def _best_orders(view: View, stance: Stance) -> list[Order]:
    exchange = Exchange(view, stance)
    choices = {unit.uid: orders_for(exchange, unit) for unit in fighters(view)}
    orders: Orders = {}
    for uid, options in choices.items():
        orders[uid] = next(option for option in options if _fits(option, orders))
    best = exchange.points(orders.values())
    for _ in range(PASSES):
        before = best
        for change in _changes(exchange, choices, orders):
            if (points := exchange.points((orders | change).values())) > best:
                best = points
                orders |= change
        if best == before:
            break
    return list(orders.values())


def _changes(exchange: Exchange, choices: dict[int, list[Order]], orders: Orders) -> Iterator[Orders]:
    """A kill of each target, then each other order for one unit. `orders` may change in between."""
    for target in exchange.targets:
        if kill := _kill(exchange, choices, orders, target.uid):
            yield kill
    for uid, options in choices.items():
        yield from ({uid: one} for one in options if one is not orders[uid] and _fits(one, orders))


def _kill(exchange: Exchange, choices: dict[int, list[Order]], orders: Orders, target: int) -> Orders:
    """New orders for as many units as it takes, the hardest hitters first. None if they cannot do it."""
    hits = [
        (order.shot.hits[target], order)
        for options in choices.values()
        for order in options
        if order.shot and target in order.shot.hits
    ]
    left, kill = exchange.prizes[target].hp, Orders()
    for harm, order in sorted(hits, key=lambda hit: -hit[0]):
        if left > 0 and order.unit.uid not in kill and _fits(order, orders | kill):
            kill[order.unit.uid] = order
            left -= harm
    return kill if left <= 0 else {}


def _fits(order: Order, orders: Orders) -> bool:
    return all(other.post != order.post or other.unit is order.unit for other in orders.values())
