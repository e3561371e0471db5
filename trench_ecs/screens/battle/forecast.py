"""Beside the pointer: exactly what a click would do, or why it would not."""

from components import Move, Owner, Relocated, Tile, View
from components.inputs import Selection
from components.screen import Camera, Floating
from systems.frontend.camera import rect_of
from systems.frontend.describing import figures
from systems.frontend.handlers.orders import aim_in_hand, aimed_order, order_for, selected
from systems.frontend.hooks import FORECAST, HINDRANCES
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import harm_lines, outcome_lines, row, stat, text
from systems.frontend.markers import planned
from systems.queries.options import aim_of
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.turns import allows
from systems.queries.words import name_of, phrase
from systems.rules.preview import Preview
from systems.world import single
from trench_ecs.screens.overlays import sentence

MOST_LINES = 14


def forecast(view: View) -> Node | None:
    tile, unit, plan = single(Selection).cursor, selected(), planned()
    lines = (
        [*(FORECAST(view, plan) or harm_lines(view, plan)), *outcome_lines(_without_arrival(plan))]
        if plan
        else []
    )
    if plan and tile is None:
        tile = aim_of(plan.command)
    if tile is None or not (lines := lines or _hindrance(view, tile) or _of_piece(view, tile)):
        return None
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [text("aside", phrase("forecast.more", count=len(lines) - MOST_LINES + 1))]
    # It keeps to the side away from the unit, where it hides no part of the path.
    place = Floating(
        rect_of(single(Camera), tile), above=tile[1] > 1 and not (unit and tile[1] > unit.tile[1])
    )
    return node("tooltip", place, lines, padding=(10, 5), gap=0)


def _without_arrival(plan: Preview) -> Preview:
    """That a move gets its unit there is no news."""
    to = plan.command.to if isinstance(plan.command, Move) else None
    return plan._replace(
        events=[one for one in plan.events if not (isinstance(one, Relocated) and one.at == to)]
    )


def _hindrance(view: View, tile: Tile) -> list[Node]:
    unit, target = selected(), view.occupants.get(tile)
    if aim_in_hand():
        reason = why_not(view, aimed_order(view, tile)) if target else None
        return [stat("warning", sentence(reason), "detail")] if reason else []
    if unit and target and allows(view, "attack") and are_enemies(view, unit.owner, target.owner):
        reason = why_not(view, order_for(view, unit, tile))
        return [stat("warning", sentence(reason), "detail")] if reason else []
    reasons = HINDRANCES(view, unit, tile) if unit and not target else []
    return [stat("warning", reason, "detail") for reason in reasons[:1]]


def _of_piece(view: View, tile: Tile) -> list[Node]:
    """In Buy the shop has the place of the unit's card."""
    piece = view.occupants.get(tile)
    if piece is None or view.turn.phase != "buy" or single(Selection).free:
        return []
    name = text("label", name_of(view.rules.prefabs[piece.prefab]), Owner(piece.player))
    return [name, row([stat(icon, value) for icon, value in figures(piece, view)])]
