"""In a corner of the board: the abilities, skills and conditions of what is under the pointer."""

from collections.abc import Iterator

from components import Entity, Owner, Phrase, Tile, View
from components.inputs import Selection
from components.screen import Camera, Floating, Viewport
from systems.buildings.queries import buildings
from systems.frontend.camera import rect_of
from systems.frontend.describing import unit_details
from systems.frontend.hooks import POWER_LINES
from systems.frontend.interface.fitting import leaves
from systems.frontend.interface.nodes import Node, node
from systems.frontend.interface.widgets import text
from systems.frontend.resources import Resources
from systems.queries.board import terrain_at
from systems.queries.naming import name_in
from systems.queries.words import phrase, team_name
from systems.world import single

WIDTH, PADDING, GAP = 300, 10, 3
FOOTER = 24


def details(view: View, resources: Resources) -> Node | None:
    """It keeps to the side of the screen that the pointer is not on."""
    tile, camera, viewport = single(Selection).cursor, single(Camera), single(Viewport)
    if tile is None or single(Selection).carrying or not (lines := list(_lines(view, tile))):
        return None
    _, top, _, height = camera.area
    room = int(height / viewport.scale) - 2 * PADDING - FOOTER
    first, *rest = leaves(lines, WIDTH - 2 * PADDING, room, GAP, resources)
    on_left = rect_of(camera, tile)[0] > viewport.width / 2
    corner = Floating((0 if on_left else viewport.width, top + height, 0, 0))
    more = bool(rest) and text("aside", phrase("hud.more_in_manual"))
    return node("tooltip", corner, first, more, width=WIDTH, align="stretch", padding=(PADDING, 6), gap=GAP)


def _lines(view: View, tile: Tile) -> Iterator[Node]:
    if piece := view.occupants.get(tile):
        yield from _section(name_in(piece.prefab, view.rules), unit_details(view, piece), piece)
    things = [one for one in (*view.clouds, *view.flags) if tile in one.tiles]
    building, trench = buildings(view).get(tile), view.trenches.get(tile)
    # What the ground lends is told with the unit on it.
    lent = (
        [] if piece else [trench.prefab if trench else "", "" if building else terrain_at(view.board, tile)]
    )
    for thing in (*things, *filter(None, [building])):
        name = name_in(thing.prefab, view.rules)
        title = name if thing.owner is None else phrase("noted", words=name, notes=team_name(thing.owner))
        yield from _section(title, POWER_LINES(view.rules.prefabs[thing.prefab], view.rules), thing)
    for prefab in filter(None, (view.rules.prefabs.get(id) for id in lent if id)):
        yield from _section(name_in(prefab.id, view.rules), POWER_LINES(prefab, view.rules))


def _section(title: Phrase, lines: list[Phrase], thing: Entity | None = None) -> Iterator[Node]:
    if lines:
        yield text("gold", title, thing and thing.get(Owner))
        yield from (text("note", line) for line in lines)
