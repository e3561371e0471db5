"""In a free corner of the board: the few things to know of what is under the pointer."""

from collections.abc import Iterator

import esper

from components import Owner, Phrase, Position, Size, Tile, View
from components.inputs import Action, Selection
from components.screen import Camera, Floating, Viewport, Widget
from components.widgets import Frame
from systems.buildings.queries import buildings
from systems.frontend.camera import rect_of
from systems.frontend.describing import unit_details
from systems.frontend.handlers.controls import control_for
from systems.frontend.handlers.orders import selected
from systems.frontend.hooks import POWER_LINES
from systems.frontend.interface.fitting import leaves
from systems.frontend.interface.floating import Rect, overlap
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import key_cap, row, text
from systems.frontend.planning.pointing import plan_in_hand
from systems.frontend.resources import Resources
from systems.queries.board import terrain_at
from systems.queries.naming import name_in, unit_name
from systems.queries.words import capitalised, joined, phrase, team_name
from systems.world import single
from trench_ecs.screens.battle.ground_facts import ground_at
from trench_ecs.screens.battle.subjects import is_cramped, subjects
from trench_ecs.screens.battle.unit_facts import cautions_of

WIDTH, PADDING, GAP, MARGIN = 280, 10, 2, 4
TALLEST, FOOTER = 150, 32
Section = tuple[Phrase, Owner | None, list[Phrase]]


def details(view: View, resources: Resources) -> Node | None:
    """It has at most two fifths of the board's height, and the rest is left to the key that explains."""
    tile, camera, scale = single(Selection).cursor, single(Camera), single(Viewport).scale
    if tile is None or single(Selection).carrying or not (lines := list(_lines(view, tile))):
        return None
    room = min(TALLEST, int(camera.area[3] / scale) * 2 // 5 - FOOTER)
    first, *rest = leaves(lines, WIDTH - 2 * PADDING, room, GAP, resources)
    # A title alone says nothing.
    first = first[:-1] if first[-1].prefab == "text_gold" else first
    if not first:
        return None
    more = bool(rest) and row(text("aside", phrase("why.more")), key_cap("explain"), justify="end", gap=4)
    plan = plan_in_hand()
    told_of = subjects(view, plan, tile)
    own = {tile, *(part for one in (view.occupants.get(tile), selected()) if one for part in one.tiles)}
    if is_cramped() and (plan or len(told_of) > len(own)):
        # The forecast needs the room. The card and the key that explains have all of this.
        return None
    place = _corner(view, tile, (round(WIDTH * scale), round(room * scale)), told_of)
    return node("tooltip", place, first, more, width=WIDTH, align="stretch", padding=(PADDING, 6), gap=GAP)


def ground_sections(view: View, tile: Tile) -> Iterator[Section]:
    """What the clouds, flags, buildings and ground on a tile do."""
    things = [one for one in (*view.clouds, *view.flags) if tile in one.tiles]
    building, trench = buildings(view).get(tile), view.trenches.get(tile)
    for thing in (*things, *filter(None, [building])):
        name = name_in(thing.prefab, view.rules)
        title = name if thing.owner is None else phrase("noted", words=name, notes=team_name(thing.owner))
        yield title, thing.get(Owner), POWER_LINES(view.rules.prefabs[thing.prefab], view.rules)
    # What the ground lends is told with the unit on it.
    lent = [trench.prefab if trench else "", "" if building else terrain_at(view.board, tile)]
    for prefab in filter(
        None, (view.rules.prefabs.get(id) for id in lent if id and tile not in view.occupants)
    ):
        yield name_in(prefab.id, view.rules), None, POWER_LINES(prefab, view.rules)


def _lines(view: View, tile: Tile) -> Iterator[Node]:
    if piece := view.occupants.get(tile):
        cautions = [one for one in cautions_of(view, piece) if one.weight != "aside"]
        loud = [one for one in cautions if one.weight in ("alert", "chance")]
        rules = [capitalised(one.brief) for one in cautions if one not in loud]
        lines = [
            text("warning" if one.weight == "alert" else "chance", capitalised(one.brief)) for one in loud
        ]
        lines += [text("rules", joined("dotted", rules))] if rules else []
        lines += [text("note", line) for line in unit_details(view, piece)]
        yield from ([text("gold", unit_name(view, piece), piece.get(Owner)), *lines] if lines else [])
    sections = list(ground_sections(view, tile))
    # A narrow card has no half for the ground.
    if not control_for(Action("ground")) and (ground := ground_at(view, tile, selected())):
        sections.insert(0, (ground.name, None, [joined("dotted", ground.all_facts)] * bool(ground.all_facts)))
    for title, owner, words in sections:
        yield from [text("gold", title, owner), *(text("note", line) for line in words)] if words else []


def panel_rects() -> list[Rect]:
    """The outermost of the screen's own panels and buttons."""
    framed = esper.get_components(Frame, Widget, Position, Size)
    rects = [
        (at.x, at.y, size.width, size.height) for _, (_, widget, at, size) in framed if widget.layer == 0
    ]
    outer: list[Rect] = []
    for rect in sorted(rects, key=lambda one: (-one[2] * one[3], one)):
        if not any(overlap(rect, other) == rect[2] * rect[3] for other in outer):
            outer.append(rect)
    return outer


def _corner(view: View, tile: Tile, size: tuple[int, int], told_of: list[Rect]) -> Floating:
    """The corner that hides least, and leaves the room around the pointer to the forecast."""
    camera, margin = single(Camera), round(MARGIN * single(Viewport).scale)
    (left, top, width, height), (across, down) = camera.area, size
    pieces, at_x = [rect_of(camera, one) for one in view.occupants], rect_of(camera, tile)[0]

    near = at_x - across, rect_of(camera, tile)[1] - down, 2 * across, 2 * down

    def harm(corner: tuple[int, int]) -> tuple[int, ...]:
        box = (*corner, across, down)
        hidden = sum(overlap(box, one) > 0 for one in pieces)
        return (
            sum(overlap(box, one) for one in told_of),
            overlap(box, near) > 0,
            hidden,
            -abs(corner[0] + across // 2 - at_x) - corner[1],
        )

    xs, ys = (left + margin, left + width - across - margin), (top + margin, top + height - down - margin)
    x, y = min(((x, y) for x in xs for y in ys), key=harm)
    is_low = y != ys[0]
    return Floating(
        (x + across // 2, y + down * is_low, 0, 0), above=is_low, clear_of=(*told_of, *panel_rects())
    )
