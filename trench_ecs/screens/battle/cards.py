"""Cards: an offer in the shop, and whatever is under the pointer."""

from components import (
    ActionPoints,
    Buy,
    Entity,
    Health,
    Loot,
    Mobility,
    Owner,
    Phrase,
    Prefab,
    Rank,
    Recruit,
    Tile,
    Trench,
    View,
    Weapon,
)
from components.inputs import Action
from components.screen import Control
from systems.frontend.interface.nodes import Node, node
from systems.frontend.kit import Kit
from systems.queries.board import terrain_at
from systems.queries.refusals import why_not
from systems.queries.words import description_of, name_of, phrase
from trench_ecs.screens.parts import column, key_cap, row, space, stat, text

ROOMY = 5
"""With more offers than this, the cards drop their portraits."""


def figures(thing: Entity | Prefab) -> list[tuple[str, int | str]]:
    """The stats that it has, by the names of their icons."""
    health, weapon, mobility = thing.get(Health), thing.get(Weapon), thing.get(Mobility)
    found: list[tuple[str, int | str]] = []
    if health:
        found.append(
            ("health", health.max if isinstance(thing, Prefab) else f"{health.current}/{health.max}")
        )
    if weapon:
        found += [("damage", weapon.damage), ("range", weapon.range)]
    if mobility:
        found.append(("movement", mobility.range))
    return found


def offer_card(
    view: View, index: int, offers: tuple[str | None, ...], kit: Kit, barred: Phrase | None
) -> Node:
    """One click buys. `barred` is why nothing can be bought at this screen just now."""
    action, player = f"offer_{index + 1}", view.turn.player
    refusal = barred or why_not(view, Buy(index))
    if (offer := offers[index]) is None:
        sold = row(text("label", phrase("hud.sold")), justify="centre")
        return node("card", Control(Action(action), Buy(index), refusal), sold, justify="centre")
    prefab = view.rules.prefabs[offer]
    stats = [stat(name, value, grow=1) for name, value in figures(prefab)]
    return node(
        "card",
        Control(Action(action), Buy(index), refusal, offer_tooltip(prefab)),
        row(text("label", name_of(prefab), grow=1), key_cap(action), gap=2),
        row(
            len(offers) <= ROOMY and node("portrait", kit.portrait(offer, player), Owner(player)),
            column(
                row(stats[:2], gap=0),
                row(stats[2:], gap=0),
                stat("gold", prefab[Recruit].cost, "heading"),
                gap=0,
                grow=1,
            ),
            gap=4,
        ),
    )


def offer_tooltip(prefab: Prefab) -> Phrase:
    """Spells out what the card's icons stand for."""
    listed: Phrase | str = ""
    for name, value in figures(prefab):
        one = phrase(f"stat.{name}", value=value)
        listed = phrase("list", first=listed, second=one) if listed else one
    return (
        phrase("lines", first=listed, second=description_of(prefab))
        if prefab.description
        else phrase("plain", words=listed)
    )


def tile_card(view: View, tile: Tile | None, chosen: Entity | None, kit: Kit) -> Node:
    """The unit under the pointer; else the selected one; and the ground under the pointer."""
    piece = (view.occupants.get(tile) if tile else None) or chosen
    tile = tile or (piece.tile if piece else None)
    return row(
        node("sheet", _piece(view, piece, kit), width=372, padding=(10, 2), justify="centre"),
        node("well", _ground(view, tile, kit), grow=1, gap=1, justify="centre"),
        align="stretch",
        grow=1,
    )


def _piece(view: View, piece: Entity | None, kit: Kit) -> Node:
    if piece is None:
        return row(text("note", phrase("hud.point_at_unit")), justify="centre")
    rank, points = piece.get(Rank), piece.get(ActionPoints)
    stats = [stat(name, phrase(f"stat.{name}", value=value), grow=1) for name, value in figures(piece)]
    heading = row(
        text("heading", name_of(view.rules.prefabs[piece.prefab]), grow=1),
        rank is not None and rank.level > 1 and stat("level", rank.level, "label"),
        points and stat("ap", phrase("stat.ap", value=f"{points.left}/{points.max}"), "label"),
    )
    return row(
        node("portrait", kit.portrait(piece.prefab, piece.player), Owner(piece.player), width=96, height=96),
        column(heading, row(stats[:2]), row(stats[2:]), gap=3, grow=1),
    )


def _ground(view: View, tile: Tile | None, kit: Kit) -> list[Node]:
    terrain = terrain_at(view.board, tile) if tile else None
    if tile is None or terrain is None:
        return [space()]
    prefab = kit.catalog.find(Prefab, terrain)
    lines = [text("label", name_of(prefab) if prefab else terrain)]
    if trench := view.trenches.get(tile):
        lines = [text("label", name_of(view.rules.prefabs[trench.prefab]))]
        lines.append(text("faded", phrase("ground.cover", percent=trench[Trench].cover)))
    if remains := view.remains.get(tile):
        lines.append(text("faded", phrase("ground.loot", gold=remains[Loot].gold)))
    if tile in view.zones:
        lines.append(text("faded", phrase("ground.zone")))
    return lines
