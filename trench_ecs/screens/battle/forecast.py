"""Beside the pointer: exactly what a click would do, or why it would not, and who threatens whom."""

from collections.abc import Iterator

from components import Attack, Entity, Health, Move, Owner, Relocated, Tile, View
from components.inputs import Selection
from components.screen import Camera, Floating
from systems.frontend.camera import rect_of
from systems.frontend.describing import figures
from systems.frontend.handlers.orders import aim_in_hand, aimed_order, order_for, selected
from systems.frontend.hooks import FORECAST, HINDRANCES
from systems.frontend.interface.floating import Rect
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import harm_lines, key_cap, outcome_lines, row, stat, text
from systems.frontend.planning.firing import is_doomed, ranked, reason_for
from systems.frontend.planning.marching import stretches
from systems.frontend.planning.plans import Plan
from systems.frontend.planning.pointing import plan_in_hand, side_shown
from systems.frontend.planning.standing import march_of
from systems.frontend.threats.prospects import danger_to
from systems.frontend.threats.words import danger_line, source_lines, victim_lines
from systems.queries.board import distance
from systems.queries.naming import counted, unit_name
from systems.queries.options import aim_of
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.queries.turns import allows
from systems.queries.words import phrase
from systems.rules.preview import Preview
from systems.world import single
from trench_ecs.screens.battle.subjects import is_cramped, subjects
from trench_ecs.screens.overlays import notice_spot, sentence

MOST_LINES, WIDTH = 14, 330
FEWEST_NAMED, MOST_NAMED = 3, 6
NEARBY = 6
"""The box covers no unit that is within so many tiles of the pointer, if it can help it."""


def forecast(view: View) -> Node | None:
    tile, unit, plan = single(Selection).cursor, selected(), plan_in_hand()
    if plan and tile is None:
        tile = aim_of(plan.steps[-1].preview.command)
    if tile is None:
        return None
    lines = _of_plan(view, plan, unit, tile) if plan else []
    if not (lines := lines or [*(_hindrance(view, tile) or _of_piece(view, tile)), *_threats(view, tile)]):
        return None
    # It keeps to the side away from the unit, and off all that is drawn for it.
    above = tile[1] > 1 and not (unit and tile[1] > unit.tile[1])
    crowd = (_middle(one) for one in view.occupants if distance(one, tile) <= NEARBY)
    clear = *subjects(view, plan, tile), *crowd, *filter(None, [notice_spot()])
    place = Floating(_with_badge(tile), above, clear)
    return node("tooltip", place, lines, padding=(10, 5), gap=0, max_width=WIDTH)


def _middle(tile: Tile) -> Rect:
    """As it is small, a bystander is covered sooner than a tile that the box speaks of."""
    left, top, side, _ = rect_of(single(Camera), tile)
    return left + side // 4, top + side // 4, side // 2, side // 2


def _with_badge(tile: Tile) -> Rect:
    left, top, side, _ = rect_of(single(Camera), tile)
    return left, top - side // 6, side + side // 6, side + side // 6


def _of_plan(view: View, plan: Plan, unit: Entity | None, tile: Tile) -> list[Node]:
    """The shot comes first, as it is what the click is for."""
    lines: list[Node] = []
    if plan.target and unit and is_doomed(view, unit, plan.target):
        return [stat("skull", phrase("forecast.doomed"), "detail")]
    for before, outcome in reversed(plan.steps):
        lines += [*(FORECAST(before, outcome) or harm_lines(before, outcome)), *outcome_lines(_news(outcome))]
        if plan.target and isinstance(outcome.command, Attack):
            earlier = plan.target[Health].current - before.entities[plan.target.uid][Health].current
            counted_in = [stat("attack", phrase("forecast.earlier", damage=earlier))] * (earlier > 0)
            lines += [*counted_in, row(height=5)]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [text("aside", phrase("forecast.more", count=len(lines) - MOST_LINES + 1))]
    if unit is None or aim_in_hand():
        return lines
    if plan.march:
        title = stat("marching", phrase("forecast.march", turns=counted("turns", len(plan.march))), "gold")
        closed = [stat("warning", reason, "detail") for reason in HINDRANCES(view, unit, tile)[:1]]
        lines = [title, *closed, text("aside", phrase("forecast.first_stretch")), *lines]
    is_order = isinstance(plan.steps[-1].preview.command, Move | Attack)
    return [*lines, *(_afterwards(view, plan, unit) if is_order else ()), *_choice(view, plan, unit)]


def _afterwards(view: View, plan: Plan, unit: Entity) -> Iterator[Node]:
    """How the unit itself comes out of it."""
    after = plan.after.entities.get(unit.uid)
    if plan.target and plan.only_walks:
        yield stat("warning", phrase("forecast.no_shot"), "loss")
    elif plan.target and not allows(view, "attack"):
        yield stat("attack", phrase("forecast.fires_later"))
    if after is None:
        yield stat("skull", phrase("forecast.own_loss"), "harm")
    elif plan.harm()[unit.uid]:
        yield stat("health", phrase("forecast.own_hp", hp=after[Health].current), "loss")
    if danger := danger_to(view, unit, plan):
        yield danger_line(danger, "there")


def _choice(view: View, plan: Plan, unit: Entity) -> Iterator[Node]:
    """Why it fires from this tile, and how to choose another."""
    merits = ranked(view, unit, plan.target) if plan.target else {}
    if plan.post and len(merits) > 1:
        reason = phrase(f"post.{reason_for(merits, plan.post) or 'chosen'}")
        number = list(merits).index(plan.post) + 1
        words = phrase("forecast.post", number=number, count=len(merits), reason=reason)
        yield row(key_cap("other_tile") or key_cap("zoom_in"), text("aside", words), gap=4)


def _news(plan: Preview) -> Preview:
    """That a move gets its unit there is no news."""
    to = plan.command.to if isinstance(plan.command, Move) else None
    return plan._replace(
        events=[one for one in plan.events if not (isinstance(one, Relocated) and one.at == to)]
    )


def _threats(view: View, tile: Tile) -> Iterator[Node]:
    """Who could hurt the unit that is pointed at, or whom it could."""
    piece, side, selection = view.occupants.get(tile), side_shown(view), single(Selection)
    if piece is None or view.outcome or selection.free or selection.aiming:
        return
    most = FEWEST_NAMED if is_cramped() else MOST_NAMED
    if are_enemies(view, piece.owner, side):
        yield from victim_lines(view, side, piece, most)
    elif piece.owner == side:
        if (march := march_of(piece)) and (way := stretches(view, piece, march.goal)):
            yield stat("marching", phrase("forecast.marching", turns=counted("turns", len(way))))
        if danger := danger_to(view, piece):
            yield from (danger_line(danger), *source_lines(view, danger, most))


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
    name = text("label", unit_name(view, piece), Owner(piece.player))
    return [name, row([stat(icon, value) for icon, value in figures(piece, view)])]
