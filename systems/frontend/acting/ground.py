"""The screen's ground, and the fog over it."""

import esper

from components import View
from components.screen import Camera, Drawn, Layer, Outdoors, Situation, Zone
from systems.frontend.acting.joining import NEIGHBOURS, shape_among
from systems.frontend.land.laying import show_land
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove, show
from systems.queries.fog import is_clear
from systems.world import single

LEGIBLE = (36, 20)
"""A board with more columns or rows than this starts zoomed in."""


def lay_ground(view: View, before: View | None) -> None:
    board, look, camera, outdoors = view.board, single(Situation).look, single(Camera), single(Outdoors)
    landscape = show_land(board, look).pictures.survey.landscape
    outdoors.ambience, outdoors.sky = landscape.ambience, look.sky or landscape.sky or ""
    if camera.board != (board.width, board.height):
        zoom = max(1, board.width / LEGIBLE[0], board.height / LEGIBLE[1])
        camera.board, camera.centre, camera.zoom = (board.width, board.height), (0, board.height / 2), zoom
    if before is None or before.seen != view.seen:
        _draw_fog(view)


def _draw_fog(view: View) -> None:
    for entity, drawn in esper.get_component(Drawn):
        if drawn.layer == Layer.FOG:
            remove(entity)
    if view.seen is not None and not is_clear(view):
        rows = enumerate(view.board.terrain)
        tiles = {(x, y) for y, row in rows for x, terrain in enumerate(row) if terrain} - view.seen
        # It joins all that is not seen, so it has no rim at the edge of the board.
        around = {(x + dx, y + dy) for x, y in tiles for dx, dy in NEIGHBOURS} - view.seen
        shapes = tuple((tile, shape_among(tile, around).neighbours) for tile in sorted(tiles))
        show(Zone(single(Resources).picture("fog"), shapes), Drawn(Layer.FOG))
