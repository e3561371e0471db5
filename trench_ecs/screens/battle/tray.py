"""Below the board: what to do now, the shop or the unit's card, and the buttons."""

from components import EndTurn, ExtraOffer, Lock, NextPhase, Phrase, Reroll, Shop, View
from components.inputs import Focus, Selection
from components.screen import Situation
from systems.doctrines.queries import doctrines_of
from systems.frontend.handlers.orders import nobody_ready, selected
from systems.frontend.hooks import UNIT_BUTTONS
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import button, column, command_button, key_cap, row, stat, text
from systems.frontend.resources import Resources
from systems.queries.turns import allows, is_open
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.battle.cards import doctrine_card, offer_card, offer_chip
from trench_ecs.screens.battle.tile_card import tile_card

SHOP_STRIP, DOCTRINE_STRIP = 50, 84


def tray(guide: Phrase, *items: object) -> Node:
    content = row(*items, align="stretch", grow=1)
    words = row(text("guide", guide, grow=1), single(Focus).by_pad and way_to_buttons())
    return node("panel", words, content, height=140, padding=(16, 7), gap=3)


def way_to_buttons() -> Node:
    return row(key_cap("buttons"), text("aside", phrase("hud.to_buttons")), gap=4)


def command_tray(view: View, guide: Phrase, barred: Phrase | None, resources: Resources) -> Node:
    """`barred` is why this screen can give no command just now."""
    ending = column(turn_buttons(view, barred), width=200, gap=4)
    if is_open(view):
        shop_strip = node("strip", open_turn_shop(view, barred, resources), padding=(16, 4))
        guide = phrase("guide.doctrine") if not barred and doctrine_cards(view, barred) else guide
        below = _unit_tray(view, guide, barred, resources, ending)
        return column(bool(view.ruleset.shop or doctrine_cards(view, barred)) and shop_strip, below, gap=0)
    if cards := doctrine_cards(view, barred):
        return tray(
            guide if barred else phrase("guide.doctrine"), row(cards, align="stretch", grow=1), ending
        )
    if (shop := open_shop(view)) and (rules := view.ruleset.shop):
        cards = [offer_card(view, index, shop.offers, resources, barred) for index in range(len(shop.offers))]
        buttons = column(shop_buttons(view, shop, barred), width=206 if rules.extra_offers else 170, gap=4)
        return tray(guide, row(cards, align="stretch", grow=1, gap=4), buttons, ending)
    return _unit_tray(view, guide, barred, resources, ending)


def _unit_tray(view: View, guide: Phrase, barred: Phrase | None, resources: Resources, ending: Node) -> Node:
    pairs = [row(pair, gap=4, grow=1, align="stretch") for pair in unit_buttons(view, barred)]
    return tray(guide, pointed_card(view, barred, resources), column(pairs, width=370, gap=4), ending)


def open_turn_shop(view: View, barred: Phrase | None, resources: Resources, narrow: bool = False) -> Node:
    """The offers in one low row. It keeps its height under fog, so that the board stays where it is."""
    if cards := doctrine_cards(view, barred):
        return row(cards, align="stretch", justify="centre", grow=1, height=DOCTRINE_STRIP)
    items: list[Node] = []
    if (shop := open_shop(view)) and view.ruleset.shop:
        items = [
            offer_chip(view, at, shop.offers, resources, barred, narrow) for at in range(len(shop.offers))
        ]
        for one in [] if narrow else shop_buttons(view, shop, barred):
            items.append(one._replace(layout={**one.layout, "grow": 0, "height": None}))
    return row(items, align="stretch", justify="centre", grow=1, gap=4, height=SHOP_STRIP)


def open_shop(view: View) -> Shop | None:
    return view.players[view.turn.player].get(Shop) if allows(view, "buy") else None


def doctrine_cards(view: View, barred: Phrase | None) -> list[Node]:
    offered = doctrines_of(view, view.turn.player).offered if open_shop(view) else ()
    return [doctrine_card(view, index, view.rules.prefabs[id], barred) for index, id in enumerate(offered)]


def pointed_card(view: View, barred: Phrase | None, resources: Resources) -> Node:
    acting = view.entities.get(single(Situation).acting or -1) if barred else None
    return tile_card(view, single(Selection).cursor, selected() or acting, resources)


def turn_buttons(view: View, barred: Phrase | None) -> list[Node]:
    if is_open(view):
        return [command_button("end_open_turn", view, EndTurn(), barred, grow=1)]
    return [
        command_button("next_phase", view, NextPhase(), barred, grow=1),
        command_button("end_turn", view, EndTurn(), barred, grow=1),
    ]


def shop_buttons(view: View, shop: Shop, barred: Phrase | None) -> list[Node]:
    rules = view.ruleset.shop
    assert rules
    buttons = [
        command_button("reroll", view, Reroll(), barred, stat("gold", rules.reroll_cost, "gold"), grow=1)
    ]
    if rules.extra_offers:
        price = stat("gold", rules.extra_offer_cost, "gold")
        buttons.append(command_button("extra_offer", view, ExtraOffer(), barred, price, grow=1))
    if rules.lock:
        buttons.append(command_button("unlock" if shop.locked else "lock", view, Lock(), barred, grow=1))
    return buttons


def unit_buttons(view: View, barred: Phrase | None) -> tuple[list[Node], list[Node]]:
    """What the selected unit can do, and the ways to select another."""
    unit = selected()
    nobody = barred or (None if unit else nobody_ready(view))
    steps = [button(name, refusal=nobody, grow=2, height=None) for name in ("previous_unit", "next_unit")]
    return UNIT_BUTTONS(view, unit, nobody), steps
