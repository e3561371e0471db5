"""Making the screen's entities match a view, by uid. Skipping, undo and loading are this alone."""

import math

import esper

from components import (
    ActionPoints,
    Cloud,
    Entity,
    Flag,
    Headquarters,
    Health,
    Morale,
    Owner,
    Tile,
    Tiling,
    Trench,
    View,
)
from components.badges import Sign, Signs
from components.screen import Drawn, Gauge, Layer, Looping, Pose, Situation, Zone
from systems.combat.queries import hq_matters
from systems.frontend.acting.ground import lay_ground
from systems.frontend.acting.joining import shape_among
from systems.frontend.acting.weather import show_weather
from systems.frontend.hooks import EXTRA_LOOKS, LOOKS_IN_VIEW
from systems.frontend.legend import SIGNS
from systems.frontend.resources import NOBODY, Resources
from systems.frontend.screen_world import remove, set_components
from systems.queries.board import is_dug_in
from systems.queries.options import ready_units
from systems.skills.queries import has_morale
from systems.world import single

SPENT_LIGHT = 0.84
FRONT = 1000
"""Pieces are drawn from the bottom row up, so that no head hides the HP of the unit above it."""


def sync(view: View) -> None:
    situation = single(Situation)
    lay_ground(view, situation.shown)
    show_weather(view, situation.shown)
    placed = {uid: entity for uid, entity in view.entities.items() if entity.tiles and entity.prefab}
    for uid in situation.entities.keys() - placed.keys():
        remove(situation.entities.pop(uid))
    ready = {unit.uid for unit in (situation.ready if view is situation.view else ready_units(view))}
    for uid, entity in placed.items():
        sync_entity(view, entity, uid in ready)
    situation.shown = view


def sync_entity(view: View, entity: Entity, ready: bool = False) -> None:
    """Give a view's entity its counterpart on the screen: the same components, and its looks."""
    entities = single(Situation).entities
    if entity.uid not in entities:
        entities[entity.uid] = esper.create_entity()
    parts = _standing(view, entity, ready) if Health in entity else _lying(view, entity)
    set_components(
        entities[entity.uid],
        *entity.parts.values(),
        *single(Resources).looks(entity.prefab),
        *parts,
        *EXTRA_LOOKS(entity),
        *LOOKS_IN_VIEW(view, entity),
    )


def centre(entity: Entity) -> tuple[float, float]:
    count = len(entity.tiles)
    return sum(x for x, _ in entity.tiles) / count + 0.5, sum(y for _, y in entity.tiles) / count + 0.5


def _lying(view: View, entity: Entity) -> tuple[object, ...]:
    owner = entity.get(Owner) or Owner(NOBODY)
    if Flag in entity:
        ground = (single(Resources).look(entity.prefab, Tiling) or Tiling()).under
        shapes = tuple((tile, shape_among(tile, entity.tiles).neighbours) for tile in entity.tiles)
        zone = [Zone(ground, shapes)] if ground else []
        return Drawn(Layer.MARKS, -2), _flag_pose(view, entity), Looping(), owner, *zone
    if Cloud in entity:
        hides = entity[Cloud].blocks_sight
        return Drawn(Layer.EFFECTS) if hides else Drawn(Layer.MARKS, -3), _posed(entity), Looping(), owner
    if Trench in entity:
        return Drawn(Layer.TRENCHES), shape_among(entity.tile, view.trenches)
    return Drawn(Layer.LITTER), shape_among(entity.tile, ())


def _standing(view: View, entity: Entity, ready: bool) -> tuple[object, ...]:
    pose, gauge = _posed(entity), Gauge(entity[Health].current)
    if Headquarters in entity and not hq_matters(view.ruleset):
        gauge.hp = 0
    if Headquarters not in entity:
        if is_dug_in(view, entity):
            gauge.parapet = _parapet(view, entity.tile)
        if entity.owner == view.turn.player and view.turn.phase != "buy" and not view.outcome:
            gauge.stance = "ready" if ready else "spent"
        if (morale := entity.get(Morale)) and view.ruleset.morale:
            gauge.morale, gauge.charged = morale.current / view.ruleset.morale.max, has_morale(view, entity)
    pose.left = view.hqs[entity.owner].tile[0] > view.board.width / 2
    pose.light = SPENT_LIGHT if gauge.stance == "spent" else 1
    signs = *SIGNS(view, entity), *([Sign("ready")] if _is_overlooked(view, entity, gauge) else [])
    return Drawn(Layer.PIECES, FRONT - pose.y), pose, gauge, Signs(signs)


def _is_overlooked(view: View, unit: Entity, gauge: Gauge) -> bool:
    """Whether it is yet to act, though most of its army has. On all units at once, a sign says nothing."""
    points = unit.get(ActionPoints)
    if gauge.stance != "ready" or (points and points.left < points.max):
        return False
    return 2 * len(single(Situation).ready) <= len(view.army(unit.player))


def _posed(entity: Entity) -> Pose:
    """At rest in its place, with its loop going on from where it was."""
    pose = Pose(*centre(entity))
    if earlier := esper.try_component(single(Situation).entities[entity.uid], Pose):
        pose.clip, pose.frame = earlier.clip, earlier.frame
    return pose


def _flag_pose(view: View, flag: Entity) -> Pose:
    """The pole makes way for units: it moves to the nearest free tile of its ground, or is not shown."""
    pose = _posed(flag)
    away = {(x, y): math.dist((x + 0.5, y + 0.5), (pose.x, pose.y)) for x, y in flag.tiles}
    if any(tile in view.occupants and far < 1 for tile, far in away.items()):
        if free := sorted((far, tile) for tile, far in away.items() if tile not in view.occupants):
            x, y = free[0][1]
            pose.x, pose.y = x + 0.5, y + 0.5
        else:
            pose.opacity = 0
    return pose


def _parapet(view: View, tile: Tile) -> tuple[str, int] | None:
    tiling = single(Resources).look(view.trenches[tile].prefab, Tiling)
    if tiling is None or tiling.front is None:
        return None
    return tiling.front, shape_among(tile, view.trenches).neighbours if tiling.joins else 0
