"""The screen's tile entities, and the fog over them."""

import esper

from components import Board, Position, Tile, View
from components.screen import Apron, Camera, Drawn, Layer, Situation, Zone
from systems.frontend.acting.joining import NEIGHBOURS, Joiner, apron_picture, shape_among, touched_by
from systems.frontend.resources import Resources
from systems.frontend.screen_world import remove, set_components, show
from systems.queries.board import terrain_at
from systems.queries.fog import is_clear
from systems.world import single

LEGIBLE = (36, 20)
"""A board with more columns or rows than this starts zoomed in."""


def lay_ground(view: View, before: View | None) -> None:
    board, situation = view.board, single(Situation)
    joiner = Joiner(board, single(Resources))
    if before is None or (before.board.width, before.board.height) != (board.width, board.height):
        _start_afresh(board, joiner)
        changed = {(x, y) for y in range(board.height) for x in range(board.width)}
    else:
        changed = _differences(before.board, board)
    for tile in changed:
        if terrain := terrain_at(board, tile):
            if tile not in situation.tiles:
                situation.tiles[tile] = esper.create_entity()
            parts = Position(*tile), Drawn(Layer.GROUND), joiner.shape(tile)
            set_components(situation.tiles[tile], *parts, *single(Resources).looks(terrain))
    if before is None or before.seen != view.seen:
        _draw_fog(view)


def _differences(old: Board, new: Board) -> set[Tile]:
    """The tiles that changed, and those whose pictures depend on them."""
    rows = (y for y in range(new.height) if old.terrain[y] != new.terrain[y])
    tiles = ((x, y) for y in rows for x in range(new.width) if old.terrain[y][x] != new.terrain[y][x])
    return touched_by(tiles)


def _start_afresh(board: Board, joiner: Joiner) -> None:
    resources, camera = single(Resources), single(Camera)
    for entity, drawn in esper.get_component(Drawn):
        if drawn.layer == Layer.GROUND:
            remove(entity)
    single(Situation).tiles.clear()
    first = next((x, y) for y, row in enumerate(board.terrain) for x, terrain in enumerate(row) if terrain)
    ground = joiner.bed(first) or terrain_at(board, first) or ""
    show(Apron(apron_picture(ground, resources), board.width, board.height), Drawn(Layer.GROUND, -1))
    if camera.board != (board.width, board.height):
        zoom = max(1, board.width / LEGIBLE[0], board.height / LEGIBLE[1])
        camera.board, camera.centre, camera.zoom = (board.width, board.height), (0, board.height / 2), zoom


def _draw_fog(view: View) -> None:
    for entity, drawn in esper.get_component(Drawn):
        if drawn.layer == Layer.FOG:
            remove(entity)
    if view.seen is not None and not is_clear(view):
        tiles = frozenset(single(Situation).tiles.keys() - view.seen)
        # It joins all that is not seen, so it has no rim at the edge of the board.
        around = {(x + dx, y + dy) for x, y in tiles for dx, dy in NEIGHBOURS} - view.seen
        shapes = tuple((tile, shape_among(tile, around).neighbours) for tile in sorted(tiles))
        show(Zone(single(Resources).picture("fog"), shapes), Drawn(Layer.FOG))
