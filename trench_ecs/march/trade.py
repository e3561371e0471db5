"""Rewards and depots: what is on offer, what it costs, and what taking it does."""

from dataclasses import replace

from components import Catalog, Prefab, Recruit
from components.veterans import Kit
from systems.queries.modifiers import traits_of
from trench_ecs.march.clouds import lacks_cloud
from trench_ecs.march.company import newcomer, shifted, side_modifiers, with_doctrine, with_newcomer
from trench_ecs.march.pools import content_of, prefab_of
from trench_ecs.march.state import MarchRun, Offer
from trench_ecs.missions.veterans import Veteran, fits

PREFAB_KINDS = {"recruit": "unit", "kit": "kit", "doctrine": "doctrine"}


def on_offer(run: MarchRun, catalog: Catalog) -> tuple[Offer, ...]:
    """The present reward's offers, or what the depot has left. Of a reward's kit, one piece fits somebody."""

    def is_there(offer: Offer) -> bool:
        return offer.id not in run.doctrines and bool(prefab_of(PREFAB_KINDS[offer.kind], offer.id, catalog))

    def is_of_use(offer: Offer) -> bool:
        return offer.kind != "kit" or any(fits(offer.id, one, catalog) for one in run.company)

    catalog = content_of(run, catalog)
    if run.step == "reward":
        there = filter(is_there, run.place.rewards[run.reward].offers)
        offers = tuple(sorted(there, key=lambda one: lacks_cloud(run, one.id, catalog)))
        shown = offers[: run.rules.choices]
        stand_in = next(filter(is_of_use, offers), None)
        return (*shown[:-1], stand_in) if stand_in and stand_in not in shown else shown
    stock = run.place.stock if run.step == "depot" else ()
    return tuple(one for one in stock if is_there(one) and one not in run.bought)


def recruit_for(run: MarchRun, offer: Offer, catalog: Catalog) -> Veteran:
    """The soldier whom this offer of a recruit would bring."""
    return newcomer(run, offer.id, catalog, offer.level)


def gold_with(run: MarchRun, offer: Offer, catalog: Catalog) -> int:
    """The gold that comes with a reward's recruit, so that the dearest is not always the best."""
    if run.step != "reward" or offer.kind != "recruit":
        return 0
    content = content_of(run, catalog)
    recruits = {one.id: content.get(Prefab, one.id).get(Recruit) for one in on_offer(run, catalog)}
    costs = {id: recruit.cost if recruit else 0 for id, recruit in recruits.items()}
    return (max(costs.values()) - costs[offer.id]) * run.rules.recruit_gold // 100


def price_of(run: MarchRun, offer: Offer, catalog: Catalog) -> int:
    """A commander's discounts on units hold in a depot too."""
    price = offer.price
    if offer.kind == "recruit":
        traits = (None, *traits_of(content_of(run, catalog).get(Prefab, offer.id)))
        changes = [one for one in side_modifiers(run, catalog) if one.stat == "price" and one.trait in traits]
        price = max(0, price + sum(one.add for one in changes))
        price = price * max(0, 100 + sum(one.percent for one in changes)) // 100
    return shifted(run, "prices", price)


def sale_price(run: MarchRun, kit: str, catalog: Catalog) -> int:
    """Never more than a depot would ask."""
    prefab = prefab_of("kit", kit, content_of(run, catalog))
    price = prefab[Kit].price if prefab else 0
    return min(price * run.rules.sale // 100, shifted(run, "prices", price))


def treatment(run: MarchRun, soldier: Veteran) -> tuple[int, int]:
    """The percent that a depot would heal, and its price: all wounds, or as many as the gold pays for."""

    def price(percent: int) -> int:
        return -(-shifted(run, "prices", 100 * run.rules.heal_price) * percent // 1000)

    percent = next(one for one in range(soldier.wounds, -1, -1) if price(one) <= run.gold)
    return percent, price(percent)


def with_offer(run: MarchRun, offer: Offer, catalog: Catalog) -> MarchRun:
    if offer.kind == "recruit":
        return with_newcomer(run, recruit_for(run, offer, catalog), catalog)
    if offer.kind == "kit":
        return replace(run, stash=(*run.stash, offer.id))
    return with_doctrine(run, offer.id, catalog)


def at_reward(run: MarchRun, number: int) -> MarchRun:
    """At this reward of the place, or back on the way if there is none."""
    has_more = number < len(run.place.rewards)
    return replace(run, step="reward", reward=number) if has_more else replace(run, step="way", reward=0)
