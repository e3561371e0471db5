"""The cards of the shop: offers and doctrines."""

from dataclasses import replace

from components import (
    Abilities,
    Buy,
    Command,
    Owner,
    Phrase,
    PickDoctrine,
    Prefab,
    Shop,
    View,
)
from components.inputs import Action, Focus
from components.screen import Control
from systems.doctrines.queries import doctrines_of
from systems.economy import queries as economy
from systems.frontend.describing import power_words
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, key_cap, row, space, text
from systems.frontend.resources import Resources
from systems.queries.growth import star_rules, stars_of
from systems.queries.modifiers import traits_of
from systems.queries.refusals import why_not
from systems.queries.words import joined, name_of
from systems.world import single
from trench_ecs.screens.battle.compact import size_of, sized, vacancy
from trench_ecs.screens.battle.offer_facts import offer_price, offer_stats, offer_words
from trench_ecs.screens.battle.tray import open_shop

TALL, ONE_LINE = 80, 200
"""A card this high shows the unit's numbers. A lower one this wide has all else on one line."""
WITH_FACE, WITH_NAME = 150, 108
"""The widths from which a card has room for these."""


def offer_controls(view: View, barred: Phrase | None) -> list[Control]:
    """One click buys. `barred` is why nothing can be bought at this screen just now."""
    shop = open_shop(view) if view.ruleset.shop else None
    return [
        _control(view, index, Buy(index), barred, _about(view, view.rules.prefabs[id]) if id else [])
        for index, id in enumerate(shop.offers if shop else ())
    ]


def doctrine_controls(view: View, barred: Phrase | None) -> list[Control]:
    offered = doctrines_of(view, view.turn.player).offered if open_shop(view) else ()
    return [
        _control(view, index, PickDoctrine(index), barred, [name_of(one), *power_words(one, view.rules)])
        for index, one in enumerate(view.rules.prefabs[id] for id in offered)
    ]


def offer(view: View, control: Control, width: int, height: int, resources: Resources) -> Node:
    """An offer's card, with as much on it as has room. Its tooltip has the rest."""
    player, size = view.turn.player, {"width": width, "height": height, "max_width": None, "grow": 0}
    assert isinstance(control.command, Buy)
    if (id := view.players[player][Shop].offers[control.command.offer]) is None:
        # It stays a control, so that the focus stays in the shop after a purchase.
        return vacancy(width, height, single(Focus).by_keys and control)
    prefab, side = view.rules.prefabs[id], min(56, height - 4)
    face = node("portrait", resources.portrait(id, player), Owner(player), width=side, height=side)
    name, cap = text("strong", name_of(prefab), grow=1), key_cap(control.action.name)
    price, owned = offer_price(view, id, bool(control.refusal)), _owned(view, id)
    card, gifted = "card_refused" if control.refusal else "card", _gifted(view, prefab)
    traits = [emblem(trait) for trait in traits_of(prefab)[:2]] if view.ruleset.synergies else []
    if height >= TALL:
        stats = offer_stats(view, id, bool(control.refusal))
        roomy = width >= WITH_FACE + 20
        last = row(price, space(), traits, not roomy and cap, gap=0)
        lines = row(stats[:2], gap=0), row(stats[2:4], gap=0), last
        badged = row(face, owned, flow="stack", align="start", justify="end")
        heading = row(name, [gifted, cap] if roomy else owned or gifted, gap=2, height=18)
        below = row(roomy and badged, column(*lines, gap=0, grow=1), gap=3)
        return node(card, control, heading, below, gap=0, padding=(6, 3), **size)
    if width >= ONE_LINE:
        items: list[object] = [face, name, owned or gifted, price, cap]
    elif width >= WITH_NAME:
        words = column(row(name, gifted, gap=2), row(price, space(), owned, cap, gap=2), gap=0, grow=1)
        items = [width >= WITH_FACE and face, words]
    else:
        words = column(row(owned, cap, gap=1), text("strong", economy.price(view, id)), gap=0, align="end")
        items = [width >= 72 and sized(face, width=28, height=28), space(), words]
    spacing = 4 if width >= WITH_NAME else 0
    return node(card, control, items, flow="row", align="centre", gap=spacing, padding=(5, 1), **size)


def doctrine(view: View, control: Control, width: int, height: int) -> Node:
    """A doctrine's card. What would be cut short is left to the tooltip."""
    assert isinstance(control.command, PickDoctrine)
    prefab = view.rules.prefabs[doctrines_of(view, view.turn.player).offered[control.command.choice]]
    lines, roomy = power_words(prefab, view.rules), width >= WITH_FACE
    heading = row(
        roomy and emblem(prefab.id, 24), text("label" if roomy else "strong", name_of(prefab), grow=1), gap=5
    )
    heading = row(sized(heading, grow=1), key_cap(control.action.name), gap=2)
    for count in (2, 1, 0):
        words = bool(lines[:count]) and text("note", joined("lines", lines[:count]))
        told = replace(control, tooltip=None) if count >= len(lines) else control
        card = node("card", told, heading, words, max_width=None, grow=0, padding=(8, 4), justify="centre")
        if size_of(card, width)[1] <= height:
            break
    return sized(card, width=width, height=height)


def _about(view: View, unit: Prefab) -> list[Phrase]:
    return [name_of(unit), *offer_words(view, unit.id)]


def _control(view: View, index: int, command: Command, barred: Phrase | None, about: list[Phrase]) -> Control:
    tooltip = joined("lines", about) if about else None
    return Control(Action(f"offer_{index + 1}"), command, barred or why_not(view, command), tooltip)


def _gifted(view: View, unit: Prefab) -> Node | None:
    """A sign that the tooltip tells of abilities or further skills, its own or a trait's."""
    givers = unit, *filter(None, map(view.rules.prefabs.get, traits_of(unit)))
    lists = filter(None, (one.get(Abilities) for one in givers))
    return icon("skill") if any(one.list or one.skills for one in lists) else None


def _owned(view: View, prefab: str) -> Node | None:
    """How many the player has that this one could merge with. It is lit when one more is enough."""
    count = sum(unit.prefab == prefab and stars_of(unit) == 1 for unit in view.army(view.turn.player))
    if not (count and (rules := star_rules(view.ruleset))):
        return None
    return node("badge_lit" if count + 1 >= rules.size else "key_cap", text("tiny", f"×{count}"))
