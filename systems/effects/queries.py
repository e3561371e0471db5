"""Which tiles an area covers, whom an effect touches there, and what it comes to."""

from collections.abc import Iterable, Iterator

from components import (
    Board,
    Effect,
    Entity,
    Harm,
    Headquarters,
    Health,
    Impact,
    Mend,
    Occasion,
    Tile,
    UnitEffect,
    View,
)
from components.effects import NAMED, Whom
from components.skills import Shape
from systems.combat.queries import can_reach, is_hq_too_far, is_sheltered
from systems.effects.questions import all_hold, work_of
from systems.feature import REGISTRY
from systems.queries.board import (
    all_tiles,
    distance,
    is_unit,
    nearest_tile,
    on_field,
    terrain_at,
    tiles_at,
    tiles_within,
)
from systems.queries.grid import neighbours
from systems.queries.holders import from_home
from systems.queries.lasting import has_abilities, is_immune
from systems.queries.memo import reading
from systems.queries.modifiers import traits_of
from systems.queries.sides import are_enemies
from systems.queries.sight import line_between

MOST_TILES = 600
"""An effect on the ground changes no more than these, the nearest to its centre."""


def name_of_effect(effect: Effect) -> str:
    return str(getattr(effect, "effect"))  # noqa: B009 (each kind narrows the field to its own word)


def area_of(
    view: View, actor: Entity, origin: Tile, centre: Tile, shape: Shape, size: int
) -> tuple[Tile, ...] | None:
    """An area's tiles, or `None` for the board. Around itself, a big thing counts from all its tiles."""
    if shape == "board":
        return None
    if centre == origin == actor.tile and len(actor.tiles) > 1:
        return _around_all(view, actor.tiles, size)
    if shape == "around" or centre == origin:
        return _around(view, centre, size)
    (x, y), (dx, dy) = centre, heading(origin, centre)
    if shape == "across":
        tiles = [(x + dy * step, y + dx * step) for step in range(-size, size + 1)]
    else:
        tiles = line_between(origin, centre) + [(x + dx * n, y + dy * n) for n in range(size + 1)]
    return tuple(tile for tile in tiles if terrain_at(view.board, tile) is not None)


@reading(Board)
def _around(view: View, centre: Tile, size: int) -> tuple[Tile, ...]:
    return tuple(tiles_within(view.board, centre, size))


@reading(Board)
def _around_all(view: View, tiles: tuple[Tile, ...], size: int) -> tuple[Tile, ...]:
    return tuple(tile for tile in _spread(tiles, size) if terrain_at(view.board, tile) is not None)


def _spread(tiles: Iterable[Tile], steps: int) -> list[Tile]:
    edge = set(tiles)
    covered = set(edge)
    for _ in range(steps):
        edge = {near for tile in edge for near in neighbours(tile)} - covered
        covered |= edge
    return sorted(covered)


def tiles_of(occasion: Occasion) -> tuple[Tile, ...]:
    return all_tiles(occasion.view) if occasion.area is None else occasion.area


def field_of(occasion: Occasion) -> list[Tile]:
    """The tiles of the area that are on the field."""
    return [tile for tile in tiles_of(occasion) if on_field(occasion.view, tile)]


def nearest_first(tiles: Iterable[Tile], centre: Tile, occasion: Occasion) -> list[Tile]:
    """Of two that are as near, the one on the side of the actor's HQ is first."""
    view, player = occasion.view, occasion.actor.player
    return sorted(tiles, key=lambda tile: (distance(tile, centre), from_home(view, player, tile)))


def capped(tiles: Iterable[Tile], occasion: Occasion) -> list[Tile]:
    tiles = list(tiles)
    return tiles if len(tiles) <= MOST_TILES else nearest_first(tiles, occasion.centre, occasion)[:MOST_TILES]


def heading(origin: Tile, tile: Tile) -> Tile:
    """The one of the four directions that best leads from `origin` to another tile."""
    dx, dy = tile[0] - origin[0], tile[1] - origin[1]
    return ((dx > 0) - (dx < 0), 0) if abs(dx) >= abs(dy) else (0, (dy > 0) - (dy < 0))


def standing_at(view: View, actor: Entity, origin: Tile, tile: Tile) -> Entity | None:
    """Who would be on the tile if the actor stood at `origin`."""
    there = view.occupants.get(tile)
    if origin == actor.tile or not is_unit(actor):
        return there
    if tile in tiles_at(actor, origin):
        return actor
    return None if there and there.uid == actor.uid else there


def impacts(effect: Effect, occasion: Occasion) -> Iterable[Impact]:
    """All that an effect would do. It changes nothing."""
    find = REGISTRY.effects[type(effect)].impacts
    if isinstance(effect, UnitEffect):
        return find(effect, occasion) if find else touched(effect, occasion)
    if not all_hold(effect.if_, effect.unless, occasion):
        return ()
    return find(effect, occasion) if find else [Impact(effect, occasion.centre)]


def touched(effect: UnitEffect, occasion: Occasion, things: bool = False) -> Iterator[Impact]:
    """An impact on each unit that the effect touches. With `things`, `self` may be a cloud or an HQ too."""
    for thing, tile in reached(effect, occasion, things):
        if not (effect.if_ or effect.unless) or all_hold(
            effect.if_, effect.unless, occasion._replace(target=thing)
        ):
            yield Impact(effect, tile, thing)


def reached(effect: UnitEffect, occasion: Occasion, things: bool = False) -> Iterator[tuple[Entity, Tile]]:
    """Those whom `on` and `trait` name, each with one of its tiles. The effect's `if` is not asked."""
    for thing, tile in _named(effect, occasion) if effect.on in NAMED else _in_area(effect, occasion):
        if can_touch(effect, occasion, thing, tile, things):
            yield thing, tile


def can_touch(effect: UnitEffect, occasion: Occasion, thing: Entity, tile: Tile, things: bool) -> bool:
    """Whether one whom `on` names is of a kind that the effect works on, and is not safe from it."""
    view, actor, is_named = occasion.view, occasion.actor, effect.on in NAMED
    hostile = are_enemies(view, actor.owner, thing.owner)
    if Headquarters in thing.parts and thing[Health].current:
        takes_it = isinstance(effect, Harm | Mend) if is_named else isinstance(effect, Harm) and hostile
        if hostile and is_hq_too_far(view, occasion.origin, tile):
            return False
    else:
        takes_it = is_unit(thing)
    if not (takes_it or (things and is_named)) or not (
        effect.trait is None or effect.trait in traits_of(thing)
    ):
        return False
    if thing.uid == actor.uid or Health not in thing.parts:
        return True
    if is_sheltered(view, thing) and (hostile or not is_named):
        return False
    if (hostile or isinstance(effect, Harm)) and not can_reach(view, actor, thing):
        return False
    return not is_immune(view, thing, name_of_effect(effect), occasion.source, actor.prefab)


def is_among(view: View, on: Whom, actor: Entity, thing: Entity) -> bool:
    """Whether a word for those in an area, such as `other_friends`, takes in this thing."""
    if thing.uid == actor.uid:
        return on in ("all", "friend")
    hostile = are_enemies(view, actor.owner, thing.owner)
    return on in ("all", "all_others") or (on == "enemy" if hostile else on in ("friend", "other_friends"))


def _named(effect: UnitEffect, occasion: Occasion) -> Iterator[tuple[Entity, Tile]]:
    thing = occasion.party("self" if effect.on == "self" else "other" if effect.on == "other" else "subject")
    if thing and (now := occasion.view.entities.get(thing.uid)) and now.tiles:
        if thing.uid == occasion.actor.uid:
            yield thing, occasion.origin
        else:
            yield now, nearest_tile(now, occasion.origin)


def _in_area(effect: UnitEffect, occasion: Occasion) -> Iterable[tuple[Entity, Tile]]:
    view, actor = occasion.view, occasion.actor
    found: dict[int, tuple[Entity, Tile]] = {}
    tiles: Iterable[Tile] = sorted(view.occupants) if occasion.area is None else occasion.area
    if has_abilities(view.rules):
        # Two who are pushed may want the same tile, and it must not go to whoever stands further west.
        occupants = view.occupants
        tiles = [tile for tile in tiles if tile in occupants or tile == occasion.origin]
        tiles = nearest_first(tiles, occasion.centre, occasion) if len(tiles) > 1 else tiles
    for tile in tiles:
        if (there := standing_at(view, actor, occasion.origin, tile)) and is_among(
            view, effect.on, actor, there
        ):
            found.setdefault(there.uid, (there, tile))
    return found.values()


def work_of_effect(effect: Effect, occasion: Occasion) -> int:
    """The most units and tiles that it takes to work an effect out."""
    view, area = occasion.view, occasion.area
    asking = work_of(view, *effect.if_, *effect.unless, getattr(effect, "times", None))
    if not isinstance(effect, UnitEffect):
        return asking + (view.board.width * view.board.height if area is None else len(area))
    if effect.on in NAMED:
        return 1 + asking
    tiles = len(view.occupants) if area is None else len(area)
    return tiles + asking * min(tiles, len(view.units))
