"""The choice of a reward, and a depot."""

from collections import Counter
from dataclasses import replace

from systems.frontend.interface.fitting import is_small, scroll
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, emblem, line, row, space, stat, text
from systems.queries.words import joined, phrase
from trench_ecs.march.choices import BuyOffer, Decline, HealSoldier, SellKit, Take
from trench_ecs.march.state import MarchRun, Offer
from trench_ecs.march.trade import on_offer, price_of, sale_price, treatment
from trench_ecs.missions.veterans import Veteran
from trench_ecs.screens.company.cards import face, health_bar
from trench_ecs.screens.company.facts import called, title_of
from trench_ecs.screens.march.lines import battle_ruleset, catalog_now, choosing, heading, page, sign, tip_of
from trench_ecs.screens.march.offers import offer_card

WIDEST_CARD, NARROWEST_CARD, LEAST_HEIGHT, GAP = 340, 196, 264, 8
SERVICES, SMALL_SERVICES = 240, 180


def reward_page(run: MarchRun, room: tuple[int, int]) -> Node:
    offers, rewards, small = on_offer(run, catalog_now()), run.place.rewards, is_small()
    width = min(WIDEST_CARD, (room[0] - 68) // max(1, len(offers)) - 2 * GAP)
    large = not small and len(offers) <= 4
    cards = [
        offer_card(run, one, choosing(run, Take(one), tip_of(run, one.id)), width, large) for one in offers
    ]
    strut = large and row(width=0, height=LEAST_HEIGHT)
    title = phrase(f"run.choose.{rewards[run.reward].kind}")
    if len(rewards) > 1:
        title = phrase("run.one_of", words=title, number=run.reward + 1, count=len(rewards))
    decline = button("decline", stat("gold", run.rules.decline_gold, "gold"))
    return page(
        row(heading(title), justify="centre"),
        scroll(
            "reward",
            row(strut, cards, strut, gap=2 * GAP, align="stretch", justify="centre"),
        ),
        row(decline._replace(parts=(choosing(run, Decline()),)), justify="centre"),
        justify="centre",
    )


def depot_page(run: MarchRun, room: tuple[int, int]) -> Node:
    """What has been sold leaves a gap, so that a second click buys nothing else."""
    small, left = is_small(), on_offer(run, catalog_now())
    side = SMALL_SERVICES if small else SERVICES
    shelf = room[0] - side - (52 if small else 64)
    across = max(1, min(4, (shelf + GAP) // (NARROWEST_CARD + GAP - 10 * small)))
    width = (shelf + GAP) // across - GAP
    stock = [one for one in run.place.stock if one in left or one in run.bought]
    cards = [_ware(run, one, width) if one in left else _sold(width) for one in stock]
    rows = [row(cards[at : at + across], gap=GAP, align="stretch") for at in range(0, len(cards), across)]
    title = row(sign("stop_depot", 32), heading(phrase("run.sign.depot")))
    wounded = [_patient(run, one) for one in run.company if one.wounds]
    spare = [_sale(run, id, count) for id, count in Counter(run.stash).items()]
    services = scroll(
        "services",
        text("gold", phrase("run.dressing_station")),
        wounded or text("faded", phrase("run.nobody_hurt")),
        bool(spare) and [text("gold", phrase("run.sell")), spare],
        gap=4,
        grow=1,
    )
    return page(
        column(title, scroll("stock", rows, gap=GAP, grow=1), width=shelf, gap=6),
        column(services, button("march_on"), width=side, gap=6),
        flow="row",
        gap=16,
    )


def _ware(run: MarchRun, offer: Offer, width: int) -> Node:
    control = choosing(run, BuyOffer(offer), tip_of(run, offer.id))
    cost = price_of(run, offer, catalog_now())
    price = node(
        "sign_alert" if cost > run.gold else "rank_plate",
        stat("gold", cost, "gold"),
        height=22,
        padding=(6, 0),
    )
    # It is not greyed out, so that it can still be read. A click says why it cannot be had.
    return offer_card(run, offer, replace(control, refusal=None), width, False, price)


def _sold(width: int) -> Node:
    return node("card_sold", text("aside", phrase("run.sold")), width=width, grow=0, padding=(7, 40))


def _patient(run: MarchRun, soldier: Veteran) -> Node:
    percent, price = treatment(run, soldier)
    healed = replace(soldier, wounds=soldier.wounds - percent)
    tip = phrase("run.heal_partly" if healed.wounds else "run.heal", name=called(soldier), percent=percent)
    control = choosing(run, HealSoldier(soldier.number), tip if percent else None)
    facts = column(
        not is_small() and text("tiny", called(soldier)), health_bar(soldier, battle_ruleset(run)), gap=0
    )
    cost = percent > 0 and stat("gold", price, "coins")
    return line(
        control.action,
        control,
        face(soldier, 32),
        facts._replace(layout={"grow": 1, "gap": 0}),
        cost,
        height=44,
    )


def _sale(run: MarchRun, id: str, count: int) -> Node:
    control = choosing(run, SellKit(id), tip_of(run, id))
    name = joined("spaced", [title_of(id), phrase("run.times", count=count)][: 1 + (count > 1)])
    gain = stat("gold", f"+{sale_price(run, id, catalog_now())}", "coins")
    return line(
        control.action, control, emblem(id, 24), space() if is_small() else text("tiny", name, grow=1), gain
    )
