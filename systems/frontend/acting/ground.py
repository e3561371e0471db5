"""The screen's tile entities, and the fog over them."""

from collections.abc import Container

import esper

from components import Board, Position, Sprite, Tile, Tiling, View
from components.screen import Apron, Camera, Drawn, Layer, Situation, TileShape, Zone
from systems.frontend.resources import Resources, for_team
from systems.frontend.screen_world import remove, set_components, show
from systems.queries.board import terrain_at
from systems.queries.chance import noise
from systems.queries.fog import is_clear
from systems.world import single

NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))
LEGIBLE = (36, 20)
"""A board with more columns or rows than this starts zoomed in."""


def shape_among(tile: Tile, like: Container[Tile]) -> TileShape:
    joined = ((tile[0] + dx, tile[1] + dy) in like for dx, dy in NEIGHBOURS)
    return TileShape(sum(1 << side for side, yes in enumerate(joined) if yes), noise(*tile))


def terrain_shape(board: Board, tile: Tile) -> TileShape:
    near = ((tile[0] + dx, tile[1] + dy) for dx, dy in NEIGHBOURS)
    return shape_among(
        tile, [one for one in near if terrain_at(board, one) in (terrain_at(board, tile), None)]
    )


def lay_ground(view: View, before: View | None) -> None:
    board, situation = view.board, single(Situation)
    if before is None or (before.board.width, before.board.height) != (board.width, board.height):
        _start_afresh(board)
        changed = {(x, y) for y in range(board.height) for x in range(board.width)}
    else:
        changed = _differences(before.board, board)
    for tile in changed:
        if terrain := terrain_at(board, tile):
            if tile not in situation.tiles:
                situation.tiles[tile] = esper.create_entity()
            parts = Position(*tile), Drawn(Layer.GROUND), terrain_shape(board, tile)
            set_components(situation.tiles[tile], *parts, *single(Resources).looks(terrain))
    if before is None or before.seen != view.seen:
        _draw_fog(view)


def _differences(old: Board, new: Board) -> set[Tile]:
    """The tiles that changed, and their neighbours, which join them."""
    rows = (y for y in range(new.height) if old.terrain[y] != new.terrain[y])
    tiles = ((x, y) for y in rows for x in range(new.width) if old.terrain[y][x] != new.terrain[y][x])
    return {(x + dx, y + dy) for x, y in tiles for dx, dy in ((0, 0), *NEIGHBOURS)}


def _start_afresh(board: Board) -> None:
    resources, camera = single(Resources), single(Camera)
    for entity, drawn in esper.get_component(Drawn):
        if drawn.layer == Layer.GROUND:
            remove(entity)
    single(Situation).tiles.clear()
    ground = next(terrain for row in board.terrain for terrain in row if terrain)
    tiling, sprite = resources.look(ground, Tiling) or Tiling(), resources.look(ground, Sprite)
    assert sprite
    show(Apron(tiling.under or for_team(sprite.image, 0), board.width, board.height), Drawn(Layer.GROUND, -1))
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
