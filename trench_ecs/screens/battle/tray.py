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
from components.inputs import Focus, Selection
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
from trench_ecs.screens.parts import button, column, command_button, key_cap, row, stat, text


def tray(guide: Phrase, *items: object) -> Node:
    content = row(*items, align="stretch", grow=1)
    words = row(text("guide", guide, grow=1), single(Focus).by_pad and way_to_buttons())
    return node("panel", words, content, height=140, padding=(16, 7), gap=3)


def way_to_buttons() -> Node:
    return row(key_cap("buttons"), text("aside", phrase("hud.to_buttons")), gap=4)


def command_tray(view: View, guide: Phrase, barred: Phrase | None, kit: Kit) -> Node:
    """`barred` is why this screen can give no command just now."""
    ending = column(turn_buttons(view, barred), width=200, gap=4)
    if cards := doctrine_cards(view, barred):
        return tray(
            guide if barred else phrase("guide.doctrine"), row(cards, align="stretch", grow=1), ending
        )
    if (shop := open_shop(view)) and (rules := view.ruleset.shop):
        cards = [offer_card(view, index, shop.offers, kit, barred) for index in range(len(shop.offers))]
        buttons = column(shop_buttons(view, shop, barred), width=206 if rules.extra_offers else 170, gap=4)
        return tray(guide, row(cards, align="stretch", grow=1, gap=4), buttons, ending)
    pairs = [row(pair, gap=4, grow=1, align="stretch") for pair in unit_buttons(view, barred)]
    return tray(guide, pointed_card(view, barred, kit), column(pairs, width=370, gap=4), ending)


def open_shop(view: View) -> Shop | None:
    return view.players[view.turn.player].get(Shop) if view.turn.phase == "buy" else None


def doctrine_cards(view: View, barred: Phrase | None) -> list[Node]:
    offered = doctrines_of(view, view.turn.player).offered if open_shop(view) else ()
    return [doctrine_card(view, index, view.rules.prefabs[id], barred) for index, id in enumerate(offered)]


def pointed_card(view: View, barred: Phrase | None, kit: Kit) -> Node:
    acting = view.entities.get(single(Situation).acting or -1) if barred else None
    return tile_card(view, single(Selection).cursor, selected() or acting, kit)


def turn_buttons(view: View, barred: Phrase | None) -> list[Node]:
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
    nobody = barred or (None if unit else phrase("refusal.nobody_ready"))
    fill: dict[str, Any] = {"grow": 2, "height": None}
    acts = [
        command_button("dig", view, Dig(unit.tile), barred, **fill)
        if unit
        else button("dig", refusal=nobody, **fill)
    ]
    if view.ruleset.morale:
        acts.append(_skill_button(view, unit, nobody))
    steps = [button(name, refusal=nobody, **fill) for name in ("previous_unit", "next_unit")]
    return acts, steps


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
