"""The scorch marks, tracks and wrecks that events leave on the ground.

They follow from the events alone, and not from their scenes. So they are the same whether a battle was
watched, skipped or loaded, and they tell a viewer nothing that the events did not.
"""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from itertools import pairwise

import esper

from components import (
    Attacked,
    Destroyed,
    Event,
    Moved,
    Shot,
    SkillUsed,
    Terrain,
    Tile,
    Tiling,
    Vehicle,
    View,
)
from components.looks import Wreck
from components.screen import Drawn, Layer, Situation
from components.spectacle import Scar, ScarKind, Scars
from systems.frontend.resources import Resources
from systems.frontend.screen_world import mark_dirty, remove, show
from systems.queries.board import terrain_at
from systems.world import single

MOST_TRACKS, MOST_WRECKS = 300, 60
LAYERS: dict[ScarKind, Drawn] = {
    "track": Drawn(Layer.TRENCHES, -3),
    "scorch": Drawn(Layer.TRENCHES, -2),
    "wreck": Drawn(Layer.TRENCHES, -1),
}
"""They share the ground's vertex list, which is left alone in most frames."""


def leave_scars(events: Iterable[Event]) -> None:
    """An event that comes a second time adds nothing. Past a kind's limit, its oldest go."""
    view, resources = single(Situation).view, single(Resources)
    if view is None:
        return
    found = [scar for event in events for scar in scars_of(event, view, resources)]
    most = {"track": MOST_TRACKS, "scorch": resources.theme.physics.most_scorches, "wreck": MOST_WRECKS}
    for kind in LAYERS:
        new = [scar for scar in found if scar.kind == kind and _holds(view, scar.at, resources)]
        if new := [scar for scar in new if scar.to is None or _holds(view, scar.to, resources)]:
            entity, scars = _all_of(kind)
            newest_first = list(dict.fromkeys(reversed([*scars.left, *new])))[: most[kind]]
            scars.left = dict.fromkeys(reversed(newest_first))
            mark_dirty(entity)


def forget_scars() -> None:
    for entity, _ in esper.get_component(Scars):
        remove(entity)


@singledispatch
def scars_of(event: Event, view: View, resources: Resources) -> Iterator[Scar]:
    yield from ()


def scorch(prefab: str, tiles: Iterable[Tile], resources: Resources) -> Iterator[Scar]:
    """What is left where this prefab's `Shot` lands."""
    shot = resources.look(prefab, Shot)
    return (Scar("scorch", tile) for tile in tiles if shot and shot.blast)


@scars_of.register
def _attacked(event: Attacked, view: View, resources: Resources) -> Iterator[Scar]:
    return scorch(event.prefab, [event.target], resources)


@scars_of.register
def _skill_used(event: SkillUsed, view: View, resources: Resources) -> Iterator[Scar]:
    """A chequer of its area, as a solid block of black would hide the ground."""
    tiles = (tile for tile in event.tiles if sum(tile) % 2 == sum(event.target) % 2)
    return scorch(event.skill, tiles if event.tiles else [event.target], resources)


@scars_of.register
def _moved(event: Moved, view: View, resources: Resources) -> Iterator[Scar]:
    if _is_vehicle(event.prefab, view):
        yield from (Scar("track", min(step), max(step)) for step in pairwise(event.path))


@scars_of.register
def _destroyed(event: Destroyed, view: View, resources: Resources) -> Iterator[Scar]:
    yield Scar("scorch", event.at)
    if resources.look(event.prefab, Wreck) or _is_vehicle(event.prefab, view):
        yield Scar("wreck", event.at, prefab=event.prefab)


def _is_vehicle(prefab: str, view: View) -> bool:
    found = view.rules.prefabs.get(prefab)
    return bool(found and found.get(Vehicle))


def _holds(view: View, tile: Tile, resources: Resources) -> bool:
    """Whether the ground there keeps a scar. Water, holes, fords and bridges do not."""
    terrain = terrain_at(view.board, tile)
    if terrain is None or not view.rules.terrain.get(terrain, Terrain()).passable:
        return False
    return not (resources.look(terrain, Tiling) or Tiling()).crosses


def _all_of(kind: ScarKind) -> tuple[int, Scars]:
    for entity, scars in esper.get_component(Scars):
        if scars.kind == kind:
            return entity, scars
    return show(scars := Scars(kind), LAYERS[kind]), scars
