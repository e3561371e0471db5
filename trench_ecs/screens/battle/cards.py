"""The cards of the shop: offers and doctrines."""

from components import (
    Abilities,
    Buy,
    Command,
    Owner,
    Phrase,
    PickDoctrine,
    Prefab,
    View,
)
from components.inputs import Action, Focus
from components.screen import Control
from systems.economy import queries as economy
from systems.frontend.describing import figures, power_words, unit_words
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, key_cap, row, space, stat, text
from systems.frontend.resources import Resources
from systems.queries.growth import star_rules, stars_of
from systems.queries.modifiers import traits_of
from systems.queries.refusals import why_not
from systems.queries.turns import is_open
from systems.queries.words import joined, name_of, phrase
from systems.world import single

ROOMY, ROOMY_IF_NARROW = 5, 3
"""With more offers than this, the cards drop their portraits."""
DOCTRINE_WIDTH, DOCTRINE_WIDTH_IF_OPEN, DOCTRINE_LINES, DOCTRINE_TYPE = 260, 320, 3, 12
"""The room for words on a doctrine's card, and their least size. An open turn has a strip for the cards."""


def offer_card(
    view: View,
    index: int,
    offers: tuple[str | None, ...],
    resources: Resources,
    barred: Phrase | None,
    narrow: bool = False,
) -> Node:
    """One click buys. `barred` is why nothing can be bought at this screen just now."""
    player = view.turn.player
    if (offer := offers[index]) is None:
        # It stays a control, so that the focus stays in the shop after a purchase.
        stop = single(Focus).by_keys and Control(Action(f"offer_{index + 1}"))
        return node("card_sold", stop, text("aside", phrase("hud.sold")))
    prefab = view.rules.prefabs[offer]
    stats = [stat(name, value, grow=1) for name, value in figures(prefab)]
    spelt = joined("list", [phrase(f"stat.{name}", value=value) for name, value in figures(prefab)])
    traits = [emblem(trait) for trait in traits_of(prefab)[:2]] if view.ruleset.synergies else []
    price = row(
        stat("gold", economy.price(view, offer), "label" if traits else "heading"), space(), traits, gap=0
    )
    roomy, cap = len(offers) <= (ROOMY_IF_NARROW if narrow else ROOMY), key_cap(f"offer_{index + 1}")
    numbers = column(row(stats[:2], gap=0), row(stats[2:4], gap=0), price, gap=0, grow=1)
    portrait = node("portrait", resources.portrait(offer, player), Owner(player))
    face = row(portrait, _owned(view, offer), flow="stack", align="start", justify="end")
    return node(
        "card",
        _control(view, index, Buy(index), barred, [spelt, *unit_words(prefab, view.rules)]),
        row(text("label", name_of(prefab), grow=1), _gifted(view, prefab), not narrow and cap, gap=2),
        row(roomy and face, numbers, gap=3),
        narrow and row(cap, justify="end"),
    )


def offer_chip(
    view: View,
    index: int,
    offers: tuple[str | None, ...],
    resources: Resources,
    barred: Phrase | None,
    narrow: bool,
) -> Node:
    """A low card for a shop that stays open. The unit's numbers are in its tooltip."""
    card, player = offer_card(view, index, offers, resources, barred), view.turn.player
    if (offer := offers[index]) is None:
        return card
    prefab, roomy = view.rules.prefabs[offer], len(offers) <= (ROOMY_IF_NARROW if narrow else ROOMY)
    face = node("portrait", resources.portrait(offer, player), Owner(player), width=40, height=40)
    price = row(
        stat("gold", economy.price(view, offer)),
        space(),
        _owned(view, offer),
        key_cap(f"offer_{index + 1}"),
        gap=2,
    )
    words = column(
        row(text("small", name_of(prefab), grow=1), _gifted(view, prefab), gap=2), price, gap=0, grow=1
    )
    return node("card", *card.parts, roomy and face, words, flow="row", align="centre", gap=4, padding=(6, 3))


def doctrine_card(view: View, index: int, doctrine: Prefab, barred: Phrase | None) -> Node:
    lines = power_words(doctrine, view.rules)
    # An ability that would be cut short is left to the tooltip.
    resources, shown = single(Resources), joined("lines", lines[:2])
    width = DOCTRINE_WIDTH_IF_OPEN if is_open(view) else DOCTRINE_WIDTH
    wrapped = resources.gallery.typeface.wrap(resources.say(shown), DOCTRINE_TYPE, False, width)
    if doctrine.description and doctrine.get(Abilities) and len(list(wrapped)) > DOCTRINE_LINES:
        shown = lines[0]
    words = column(
        row(text("label", name_of(doctrine), grow=1), key_cap(f"offer_{index + 1}"), gap=2),
        text("detail", shown),
        gap=1,
        grow=1,
    )
    control = _control(
        view, index, PickDoctrine(index), barred, lines if len(lines) > 2 or doctrine.get(Abilities) else []
    )
    return node(
        "card", control, emblem(doctrine.id, 48), words, flow="row", align="centre", gap=10, max_width=400
    )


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
