"""Below the board: what to do now, the shop or the unit's card, and the buttons."""

from components import Command, Dig, EndTurn, ExtraOffer, NextPhase, Phrase, Reroll, Shop, View
from components.inputs import Selection
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.refusals import why_not
from systems.queries.words import phrase
from systems.world import single
from trench_ecs.screens.battle.cards import offer_card, tile_card
from trench_ecs.screens.parts import button, column, row, stat, text


def tray(guide: Phrase, *items: object) -> Node:
    content = row(*items, align="stretch", grow=1)
    return node("panel", text("guide", guide), content, height=140, padding=(16, 7), gap=3)


def command_tray(view: View, guide: Phrase, barred: Phrase | None, kit: Kit) -> Node:
    """`barred` is why this screen can give no command just now."""

    def sends(name: str, command: Command, *extras: object) -> Node:
        return button(name, *extras, command=command, refusal=barred or why_not(view, command), grow=1)

    turn_buttons = column(sends("next_phase", NextPhase()), sends("end_turn", EndTurn()), width=206, gap=4)
    shop, unit = view.ruleset.shop, selected()
    if view.turn.phase == "buy" and shop:
        offers = view.players[view.turn.player][Shop].offers
        cards = [offer_card(view, index, offers, kit, barred) for index in range(len(offers))]
        shop_buttons = column(
            sends("reroll", Reroll(), stat("gold", shop.reroll_cost, "gold")),
            bool(shop.extra_offers)
            and sends("extra_offer", ExtraOffer(), stat("gold", shop.extra_offer_cost, "gold")),
            width=206,
            gap=4,
        )
        return tray(guide, row(cards, align="stretch", grow=1, gap=4), shop_buttons, turn_buttons)
    nobody = barred or (None if unit else phrase("refusal.nobody_ready"))
    unit_buttons = column(
        sends("dig", Dig(unit.tile)) if unit else button("dig", refusal=nobody, grow=1),
        row(
            [button(name, refusal=nobody, grow=1, height=None) for name in ("previous_unit", "next_unit")],
            gap=4,
            grow=1,
            align="stretch",
        ),
        width=350,
        gap=4,
    )
    return tray(guide, tile_card(view, single(Selection).cursor, unit, kit), unit_buttons, turn_buttons)
