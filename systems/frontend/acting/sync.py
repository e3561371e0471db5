"""Making the screen's entities match a view, by uid. Skipping, undo and loading are this alone."""

import esper

from components import Board, Entity, Health, Position, Sprite, Tile, Tiling, Trench, View
from components.screen import Apron, Camera, Drawn, Gauge, Layer, Pose, Shape, Situation
from systems.frontend.kit import Kit, for_team
from systems.frontend.stage import dress, remove, show
from systems.queries.board import terrain_at
from systems.queries.chance import noise
from systems.queries.options import ready_units
from systems.world import single

NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))
SPENT_LIGHT = 0.62


def sync(view: View) -> None:
    situation = single(Situation)
    if situation.shown is None or situation.shown.board != view.board:
        _lay_tiles(view.board)
    placed = {uid: entity for uid, entity in view.entities.items() if entity.tiles}
    for uid in situation.entities.keys() - placed.keys():
        remove(situation.entities.pop(uid))
    ready = {unit.uid for unit in (situation.ready if view is situation.view else ready_units(view))}
    for uid, entity in placed.items():
        if uid not in situation.entities:
            situation.entities[uid] = esper.create_entity()
        parts = _standing(view, entity, uid in ready) if Health in entity else _lying(view, entity)
        dress(situation.entities[uid], *entity.parts.values(), *single(Kit).looks(entity.prefab), *parts)
    situation.shown = view


def centre(entity: Entity) -> tuple[float, float]:
    (left, top), (right, bottom) = entity.tiles[0], entity.tiles[-1]
    return (left + right + 1) / 2, (top + bottom + 1) / 2


def terrain_shape(board: Board, tile: Tile) -> Shape:
    like = (terrain_at(board, tile), None)
    return _shape(tile, [terrain_at(board, (tile[0] + dx, tile[1] + dy)) in like for dx, dy in NEIGHBOURS])


def trench_shape(view: View, tile: Tile) -> Shape:
    return _shape(tile, [(tile[0] + dx, tile[1] + dy) in view.trenches for dx, dy in NEIGHBOURS])


def _shape(tile: Tile, joined: list[bool]) -> Shape:
    return Shape(sum(1 << side for side, yes in enumerate(joined) if yes), noise(*tile))


def _lay_tiles(board: Board) -> None:
    kit, camera = single(Kit), single(Camera)
    for entity, drawn in esper.get_component(Drawn):
        if drawn.layer == Layer.GROUND:
            remove(entity)
    looks = {terrain: kit.looks(terrain) for row in board.terrain for terrain in set(row) if terrain}
    for y, row in enumerate(board.terrain):
        for x, terrain in enumerate(row):
            if terrain:
                show(Position(x, y), Drawn(Layer.GROUND), terrain_shape(board, (x, y)), *looks[terrain])
    ground = next(terrain for row in board.terrain for terrain in row if terrain)
    tiling, sprite = kit.look(ground, Tiling) or Tiling(), kit.look(ground, Sprite)
    assert sprite
    show(Apron(tiling.under or for_team(sprite.image, 0), board.width, board.height), Drawn(Layer.GROUND))
    if camera.board != (board.width, board.height):
        camera.board, camera.centre, camera.zoom = (board.width, board.height), (0, board.height / 2), 1


def _lying(view: View, entity: Entity) -> tuple[object, ...]:
    if Trench in entity:
        return Drawn(Layer.TRENCHES), trench_shape(view, entity.tile)
    return Drawn(Layer.LITTER), _shape(entity.tile, [])


def _standing(view: View, entity: Entity, ready: bool) -> tuple[object, ...]:
    health, pose = entity[Health], Pose(*centre(entity))
    gauge = Gauge(health.current, parapet=_parapet(view, entity.tile))
    acts = entity.owner == view.turn.player and view.turn.phase != "buy" and not view.outcome
    if acts and entity is not view.hqs[entity.owner]:
        gauge.stance = "ready" if ready else "spent"
    pose.left = view.hqs[entity.owner].tile[0] > view.board.width / 2
    pose.light = SPENT_LIGHT if gauge.stance == "spent" else 1
    if earlier := esper.try_component(single(Situation).entities[entity.uid], Pose):
        pose.clip, pose.frame = earlier.clip, earlier.frame
    return Drawn(Layer.PIECES, pose.y), pose, gauge


def _parapet(view: View, tile: Tile) -> tuple[str, int] | None:
    trench = view.trenches.get(tile)
    tiling = single(Kit).look(trench.prefab, Tiling) if trench else None
    if tiling is None or tiling.front is None:
        return None
    return tiling.front, trench_shape(view, tile).neighbours if tiling.joins else 0
