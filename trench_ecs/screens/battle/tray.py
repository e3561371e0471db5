"""The tray of an editor or an add-on, and the buttons of the shop and the turn."""

from components import EndTurn, Entity, ExtraOffer, Lock, NextPhase, Phrase, Reroll, Shop, View
from components.inputs import Focus, Selection
from components.screen import Situation
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import command_button, key_cap, row, text
from systems.frontend.resources import Resources
from systems.queries.turns import allows, is_open
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.battle.pinning import subject
from trench_ecs.screens.battle.tile_card import tile_card


def tray(guide: Phrase, *items: object) -> Node:
    content = row(*items, align="stretch", grow=1)
    words = row(text("guide", guide, grow=1), single(Focus).by_pad and way_to_buttons())
    return node("panel", words, content, height=140, padding=(16, 7), gap=3)


def way_to_buttons() -> Node:
    return row(key_cap("buttons"), text("aside", phrase("hud.to_buttons")), gap=4)


def open_shop(view: View) -> Shop | None:
    return view.players[view.turn.player].get(Shop) if allows(view, "buy") else None


def has_subject(view: View, barred: Phrase | None) -> bool:
    return any(subject(view, single(Selection).cursor, _chosen(view, barred)))


def pointed_card(view: View, barred: Phrase | None, resources: Resources, width: int) -> Node:
    return tile_card(view, single(Selection).cursor, _chosen(view, barred), resources, width)


def _chosen(view: View, barred: Phrase | None) -> Entity | None:
    """As this view has it, which may be the picture's and so behind the match."""
    unit, acting = selected(), single(Situation).acting if barred else None
    return view.entities.get(unit.uid if unit else acting or -1)


def turn_buttons(view: View, barred: Phrase | None) -> list[Node]:
    if is_open(view):
        return [command_button("end_open_turn", view, EndTurn(), barred)]
    return [
        command_button("end_turn", view, EndTurn(), barred),
        command_button("next_phase", view, NextPhase(), barred),
    ]


def shop_buttons(view: View, shop: Shop, barred: Phrase | None) -> list[Node]:
    rules = view.ruleset.shop
    assert rules
    buttons = [command_button("reroll", view, Reroll(), barred, text("gold", rules.reroll_cost))]
    if rules.extra_offers:
        price = text("gold", rules.extra_offer_cost)
        buttons.append(command_button("extra_offer", view, ExtraOffer(), barred, price))
    if rules.lock:
        buttons.append(command_button("unlock" if shop.locked else "lock", view, Lock(), barred))
    return buttons
