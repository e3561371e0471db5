"""Improving a plan one order at a time, from several beginnings, until no change helps."""

from collections.abc import Iterator, Sequence
from itertools import islice

from components import Entity
from trench_ecs.ai.exchange import Choice, Exchange, Hits
from trench_ecs.ai.options import Options, Order
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.terms import capture

RESTS = 10
"""How many posts without a shot a unit chooses among."""
POSTS = 4
"""The same for each of its targets."""
PASSES = 3
"""How often the whole army is gone through at most."""


def revised(
    survey: Survey, army: list[Options], prey: list[Entity], first: list[Order], drafts: int
) -> list[Order]:
    """The best of this many drafts. `first` has an order for each unit, and is the first draft."""
    exchange = Exchange(survey, [options.unit for options in army], prey)
    menus = [_menu(exchange, options) for options in army]
    given = {order.unit: order for order in first}
    best = _improved(exchange, menus, [_choice(exchange, options, given[options.unit]) for options in army])
    for draft in islice(_drafts(exchange, menus, best), drafts - 1):
        best = max(best, _improved(exchange, menus, draft), key=exchange.points)
    return [choice.order for choice in best]


def _choice(exchange: Exchange, options: Options, order: Order) -> Choice:
    post, survey = order.post, exchange.survey
    points, hits = post.points + post.fear * survey.weights.foresight // 100, exchange.hits(order.unit, post)
    if survey.view.turn.phase == "move":
        # The exchange counts a flag for the plan as a whole, whoever takes it.
        points -= capture(survey, order.unit, post.end)
    if order.target is None:
        return Choice(order, points, hits)
    target = survey.view.occupants[order.target]
    return Choice(
        order, points + options.bonus(order), hits, exchange.prey.index(target), options.damage(target)
    )


def _menu(exchange: Exchange, options: Options) -> list[Choice]:
    """A unit's choices. Of posts under the same fire, only the best are kept."""
    unit, here = options.unit, options.unit.tile
    rests = (Order(unit, post) for post in options.quiet)
    menu = _best_few(exchange, options, rests, RESTS)
    menu.append(_choice(exchange, options, Order(unit, next(p for p in options.quiet if p.tile == here))))
    for target in exchange.prey:
        menu += (one for one in _best_few(exchange, options, options.shots(target), POSTS) if one.damage)
    return menu


def _best_few(exchange: Exchange, options: Options, orders: Iterator[Order], count: int) -> list[Choice]:
    shooters, kept = exchange.survey.threats.shooters, list[Choice]()
    seen: dict[tuple[int, int], int] = {}
    for order in orders:
        fire = shooters.get(order.post.end, 0), order.post.cover
        seen[fire] = seen.get(fire, 0) + 1
        # A second of the same kind stands by, in case another unit takes the tile.
        if seen[fire] == 1 or (seen[fire] == 2 and len(seen) <= 2):
            kept.append(_choice(exchange, options, order))
        if len(seen) == count:
            break
    return kept


def _improved(exchange: Exchange, menus: list[list[Choice]], plan: list[Choice]) -> list[Choice]:
    plan, unchanged = list(plan), 0
    for turn in range(PASSES * len(plan)):
        place = turn % len(plan)
        before = plan[place]
        plan[place] = _best_choice(exchange, menus[place], list(plan), place)
        unchanged = unchanged + 1 if plan[place] is before else 1
        if unchanged == len(plan):
            break
    return plan


def _best_choice(exchange: Exchange, menu: list[Choice], plan: list[Choice], place: int) -> Choice:
    """The best order for one unit while the others keep theirs."""
    best, most = plan[place], exchange.points(plan)
    taken = {choice.order.post.tile for choice in plan if choice is not best}
    hits: list[Hits] = [choice.hits for choice in plan]
    without = [*hits[:place], (), *hits[place + 1 :]]
    least_loss: dict[int, int] = {}
    for choice in menu:
        if choice.order.post.tile in taken:
            continue
        plan[place], hits[place] = choice, choice.hits
        gain, silenced = exchange.gain(plan)
        if silenced not in least_loss:
            least_loss[silenced] = exchange.reply(without, silenced)
        if gain - least_loss[silenced] > most and (points := gain - exchange.reply(hits, silenced)) > most:
            best, most = choice, points
    return best


def _drafts(exchange: Exchange, menus: list[list[Choice]], plan: list[Choice]) -> Iterator[list[Choice]]:
    """What no change of one order leads to: all attack, all fall back, or all go for one target."""

    def worth(choice: Choice) -> int:
        return choice.points + (exchange.prizes[choice.target].taken(choice.damage) if choice.damage else 0)

    yield _together(plan, [sorted(menu, key=lambda choice: -worth(choice)) for menu in menus])
    yield _together(
        plan, [sorted(menu, key=lambda c: (sum(hit for hit, _ in c.hits), -worth(c))) for menu in menus]
    )
    for target in sorted(range(len(exchange.prizes)), key=lambda target: -exchange.prizes[target].death):
        shots = [[choice for choice in menu if choice.target == target] for menu in menus]
        if sum(some[0].damage for some in shots if some) >= exchange.prizes[target].hp:
            yield _together(plan, shots)


def _together(plan: list[Choice], wishes: Sequence[list[Choice]]) -> list[Choice]:
    """The plan, in which each unit takes the first of its wishes whose tile is free."""
    plan = list(plan)
    for place, choices in enumerate(wishes):
        taken = {choice.order.post.tile for choice in plan if choice is not plan[place]}
        plan[place] = next((one for one in choices if one.order.post.tile not in taken), plan[place])
    return plan
