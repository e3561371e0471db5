"""Below the board: what to do now, the shop or the unit's card, and the buttons."""

from typing import Any

from components import (
    Dig,
    EndTurn,
    Entity,
    ExtraOffer,
    Lock,
    Morale,
    NextPhase,
    Phrase,
    Reroll,
    Shop,
    UseSkill,
    View,
)
from components.inputs import Selection
from components.screen import Situation
from systems.frontend.handlers.orders import selected
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.modifiers import doctrines_of
from systems.queries.options import unit_commands
from systems.queries.refusals import why_not_skill
from systems.queries.words import description_of, joined, phrase
from systems.world import single
from trench_ecs.screens.battle.cards import doctrine_card, offer_card, tile_card
from trench_ecs.screens.battle.describing import power_words
from trench_ecs.screens.parts import button, column, command_button, row, stat, text


def tray(guide: Phrase, *items: object) -> Node:
    content = row(*items, align="stretch", grow=1)
    return node("panel", text("guide", guide), content, height=140, padding=(16, 7), gap=3)


def command_tray(view: View, guide: Phrase, barred: Phrase | None, kit: Kit) -> Node:
    """`barred` is why this screen can give no command just now."""
    turn_buttons = column(
        command_button("next_phase", view, NextPhase(), barred, grow=1),
        command_button("end_turn", view, EndTurn(), barred, grow=1),
        width=200,
        gap=4,
    )
    shop = view.players[view.turn.player].get(Shop) if view.turn.phase == "buy" else None
    if shop and (offered := doctrines_of(view, view.turn.player).offered):
        cards = [
            doctrine_card(view, index, view.rules.prefabs[id], barred) for index, id in enumerate(offered)
        ]
        return tray(
            guide if barred else phrase("guide.doctrine"), row(cards, align="stretch", grow=1), turn_buttons
        )
    if shop and view.ruleset.shop:
        cards = [offer_card(view, index, shop.offers, kit, barred) for index in range(len(shop.offers))]
        return tray(
            guide, row(cards, align="stretch", grow=1, gap=4), _shop_buttons(view, shop, barred), turn_buttons
        )
    unit = selected()
    acting = view.entities.get(single(Situation).acting or -1) if barred else None
    card = tile_card(view, single(Selection).cursor, unit or acting, kit)
    return tray(guide, card, _unit_buttons(view, unit, barred), turn_buttons)


def _shop_buttons(view: View, shop: Shop, barred: Phrase | None) -> Node:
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
    return column(buttons, width=206 if rules.extra_offers else 170, gap=4)


def _unit_buttons(view: View, unit: Entity | None, barred: Phrase | None) -> Node:
    nobody = barred or (None if unit else phrase("refusal.nobody_ready"))
    fill: dict[str, Any] = {"grow": 2, "height": None}
    acts = [
        command_button("dig", view, Dig(unit.tile), barred, **fill)
        if unit
        else button("dig", refusal=nobody, **fill),
        view.ruleset.morale and _skill_button(view, unit, nobody),
    ]
    steps = [button(name, refusal=nobody, **fill) for name in ("previous_unit", "next_unit")]
    return column([row(pair, gap=4, grow=1, align="stretch") for pair in (acts, steps)], width=370, gap=4)


def _skill_button(view: View, unit: Entity | None, nobody: Phrase | None) -> Node:
    """A skill with one way to use it is used at once. For others, the button starts aiming."""
    morale = unit.get(Morale) if unit else None
    if unit is None or morale is None:
        return button("skill", refusal=nobody or phrase("refusal.no_skill_here"), grow=3, height=None)
    skill, on_self = view.rules.prefabs[morale.skill], UseSkill(unit.tile, unit.tile)
    uses = [command for command in unit_commands(view, unit) if isinstance(command, UseSkill)]
    refusal = None if uses else why_not_skill(view, unit.tile) or phrase("refusal.no_skill_target")
    return button(
        "skill_aiming" if single(Selection).aiming else "skill",
        command=on_self if uses == [on_self] else None,
        refusal=nobody or refusal,
        shows=skill,
        about=joined("lines", [description_of(skill), *power_words(skill, view.rules)]),
        grow=3,
        height=None,
    )
