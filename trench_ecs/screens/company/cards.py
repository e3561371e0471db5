"""A soldier's card, and the cards of kit and perks. They are built inside a screen's world."""

from dataclasses import replace
from typing import Any

from components import Health, Owner
from components.inputs import Action
from components.screen import Control, Fill
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, emblem, icon, row, space, stat, text
from systems.frontend.resources import Resources
from systems.world import single
from trench_ecs.missions.veterans import KIT_SLOTS, Veteran
from trench_ecs.screens.company.facts import (
    AnyRuleset,
    as_unit,
    called,
    carried_tip,
    carried_words,
    summary_words,
    title_of,
)

CARD_WIDTH, CARD_HEIGHT = 240, 88
TALL = 116
"""A card this high has its perks and kit in a row of their own."""
MOST_PERKS, BADLY_HURT = 4, 50


def soldier_card(
    veteran: Veteran,
    control: Control | None = None,
    ruleset: AnyRuleset = None,
    look: str = "soldier_card",
    **layout: Any,
) -> Node:
    """Its face, name, stars, level, HP, perks and kit. The looks `soldier_card_lit` and `_dim` also fit."""
    layout = {"width": CARD_WIDTH, "height": CARD_HEIGHT} | layout
    is_tall = layout["height"] >= TALL
    side = 32 if is_tall else 24
    kit = [_slot(id, side) for id in (*veteran.kit, *[""] * KIT_SLOTS)[:KIT_SLOTS]]
    perks = row([emblem(id, 24 if is_tall else 16) for id in veteran.perks[:MOST_PERKS]], gap=1)
    kind, health = text("tiny", title_of(veteran.prefab), grow=int(is_tall)), health_bar(veteran, ruleset)
    if is_tall:
        lines = text("label", called(veteran)), row(kind, rank_marks(veteran), gap=3, height=18), health
        top = row(face(veteran), column(*lines, gap=3, grow=1), gap=6)
        return node(look, control, column(top, row(perks, space(), kit, gap=2), gap=2, grow=1), **layout)
    # The stars lie on the picture, to leave room for the name.
    stars, level = rank_marks(replace(veteran, level=1)), rank_marks(replace(veteran, stars=1))
    starred = row(face(veteran), column(space(), stars, height=64), flow="stack", justify="start")
    heading = row(text("strong", called(veteran), grow=1), level, gap=3, height=18)
    has_kind = (layout["width"] or CARD_WIDTH) >= CARD_WIDTH
    carried = row(column(has_kind and kind, perks, gap=1, grow=1), kit, gap=2, height=34)
    return node(look, control, starred, column(heading, health, carried, gap=2, grow=1), **layout)


def face(veteran: Veteran, side: int = 64) -> Node:
    picture = single(Resources).portrait(veteran.prefab, 0)
    return node("portrait", picture, Owner(0), width=side, height=side)


def rank_marks(veteran: Veteran) -> Node:
    stars = veteran.stars > 1 and [icon("star") for _ in range(veteran.stars)]
    level = veteran.level > 1 and stat("level", veteran.level, "strong")
    return row(node("rank_plate", stars, level) if stars or level else None)


def health_bar(veteran: Veteran, ruleset: AnyRuleset = None) -> Node:
    unit = as_unit(veteran, ruleset)
    look = "grave" if veteran.wounds >= BADLY_HURT else "hurt" if veteran.wounds else "whole"
    figure = unit and text("tiny", f"{unit[Health].current}/{unit[Health].max}")
    return row(node(f"health_{look}", Fill(1 - veteran.wounds / 100), grow=1), figure, gap=4, height=14)


def carried_card(id: str, control: Control | None = None, ruleset: AnyRuleset = None, **layout: Any) -> Node:
    """A kit or a perk to choose: its icon, its name, what it does and whom it is for."""
    whom = [line for line in carried_words(id, ruleset) if line.key.startswith("fits.")]
    return node(
        "choice_card",
        control,
        row(emblem(id, 48), text("choice", title_of(id), grow=1)),
        text("prose", summary_words(id, ruleset)),
        space(),
        [text("fine", line) for line in whom],
        **layout,
    )


def carried_line(id: str, control: Control | None = None, ruleset: AnyRuleset = None, *more: object) -> Node:
    """A kit or a perk in a list: its icon, its name and its description. The tooltip has its numbers."""
    control = control or Control(Action("about_carried", id), tooltip=carried_tip(id, ruleset))
    words = column(text("strong", title_of(id)), text("fine", summary_words(id, ruleset)), gap=0, grow=1)
    return row(control, emblem(id, 32), words, *more, gap=6)


def _slot(id: str, side: int) -> Node:
    return node("kit_slot", bool(id) and emblem(id, side), width=side + 4, height=side + 4)
