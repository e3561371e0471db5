"""The card of whatever is under the pointer: a unit, and the ground."""

from components import (
    ActionPoints,
    Entity,
    Loot,
    Owner,
    Prefab,
    Tile,
    View,
)
from components.inputs import Action
from components.screen import Control
from systems.buildings.queries import buildings
from systems.combat.queries import cover
from systems.frontend.describing import figures, unit_details
from systems.frontend.hooks import UNIT_NOTES, UNIT_TAGS
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import column, row, space, stat, text
from systems.frontend.resources import Resources
from systems.queries.board import terrain_at
from systems.queries.fog import is_clear
from systems.queries.grid import grid
from systems.queries.growth import level_of, stars_of
from systems.queries.words import joined, name_of, phrase, team_name


def tile_card(view: View, tile: Tile | None, chosen: Entity | None, resources: Resources) -> Node:
    """The unit under the pointer, or else the selected one; and the ground under the pointer."""
    piece = (view.occupants.get(tile) if tile else None) or (chosen if chosen and chosen.tiles else None)
    tile = tile or (piece.tile if piece else None)
    about = unit_details(view, piece) if piece else []
    control = bool(about) and Control(Action("about", "unit"), tooltip=joined("lines", about))
    return row(
        node("sheet", control, _piece(view, piece, resources), width=420, padding=(10, 2), justify="centre"),
        node("well", _ground(view, tile, resources), grow=1, gap=0, justify="centre", padding=(8, 2)),
        align="stretch",
        grow=1,
    )


def _piece(view: View, piece: Entity | None, resources: Resources) -> Node:
    if piece is None:
        return row(text("note", phrase("hud.point_at_unit")), justify="centre")
    points, numbers = piece.get(ActionPoints), figures(piece, view)
    stats = [stat(name, phrase(f"stat.{name}", value=value), grow=1) for name, value in numbers[:4]]
    heading = row(
        text("heading", name_of(view.rules.prefabs[piece.prefab]), grow=1),
        stars_of(piece) > 1 and stat("star", stars_of(piece), "label"),
        level_of(piece) > 1 and stat("level", level_of(piece), "label"),
        points and stat("ap", phrase("stat.ap", value=f"{points.left}/{points.max}"), "label"),
        gap=6,
    )
    extras, rows = [stat(name, value) for name, value in numbers[4:]], [row(stats[:2]), row(stats[2:])]
    if notes := UNIT_NOTES(view, piece):
        brief = [stat(name, value, grow=3 if name == "health" else 2) for name, value in numbers[:4]]
        rows = [row(brief), text("label", joined("dotted", notes))]
    return row(
        node(
            "portrait",
            resources.portrait(piece.prefab, piece.player),
            Owner(piece.player),
            width=96,
            height=96,
        ),
        column(heading, rows, row(extras, UNIT_TAGS(view, piece), gap=4), gap=2, grow=1),
    )


def _ground(view: View, tile: Tile | None, resources: Resources) -> list[Node]:
    terrain = terrain_at(view.board, tile) if tile else None
    if tile is None or terrain is None:
        return [space()]
    trench, ground = view.trenches.get(tile), grid(view).ground.get(tile)
    kind = (
        view.rules.prefabs[trench.prefab]
        if trench
        else resources.catalog.find(Prefab, terrain) or Prefab(terrain)
    )
    facts = [phrase("ground.impassable")] if ground is None else []
    if sheltered := cover(view, tile):
        facts.append(
            phrase(
                "ground.cover" if trench or (ground and ground.cover) else "ground.bonus", percent=sheltered
            )
        )
    if ground and view.ruleset.terrain and ground.move_cost > 1 and not trench:
        facts.append(phrase("ground.slow", cost=ground.move_cost))
    if ground and view.ruleset.terrain and ground.blocks_sight:
        facts.append(phrase("ground.wall"))
    if ground and view.ruleset.terrain and ground.conceals and view.seen is not None and not is_clear(view):
        facts.append(phrase("ground.hides"))
    if remains := view.remains.get(tile):
        facts.append(phrase("ground.loot", gold=remains[Loot].gold))
    if building := buildings(view).get(tile):
        owner = building.owner
        facts.insert(
            0, phrase("ground.unowned") if owner is None else phrase("ground.owned", team=team_name(owner))
        )
    if tile in view.zones:
        facts.append(phrase("ground.reserve" if view.ruleset.reserve else "ground.zone"))
    things = [view.rules.prefabs[one.prefab] for one in (*view.flags, *view.clouds) if tile in one.tiles]
    return [
        text("label", joined("list", [name_of(one) for one in (kind, *things)])),
        *(text("aside", fact) for fact in facts[:4]),
    ]
