"""Which tiles are alike to a unit, as far as abilities go. Only one of each kind needs to be tried."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from components import (
    Ability,
    Building,
    Entity,
    Health,
    Occasion,
    Position,
    Requirement,
    Rules,
    Tile,
    View,
)
from components.requirements import Inside, OnTerrain, StandsIn, UnitCount
from systems.effects.questions import holds
from systems.queries.board import is_inside, is_unit, terrain_at
from systems.queries.holders import held_by, held_by_side, holders, surprises
from systems.queries.memo import per_rules, per_view
from systems.queries.sides import allies
from trench_ecs.ai.paper.simple import is_simple, own_abilities

BY_TURNS = "turn_began", "turn_ended", "round_began"
ON_ARRIVAL = "entered", "captured"
MOST_SOURCES = 24
MOST_QUESTIONS = 8

Kind = frozenset[object]
"""All that abilities could notice about a tile. That of a plain one is empty."""


class Source(NamedTuple):
    """A thing whose abilities may touch what stands within `radius` of it."""

    thing: Entity
    radius: int
    triggers: frozenset[str | None]
    """`None` stands for what always holds."""


def source_of(view: View, thing: Entity) -> Source:
    abilities = _abilities(view, thing)
    triggers = frozenset[str | None](one.when for one in abilities)
    return Source(thing, max(map(_radius, abilities), default=0), triggers)


@per_view
def sources(view: View, player: int) -> list[Source]:
    """Units with an aura or the like, clouds and places with abilities, and buildings that can be taken."""
    things = {one.uid: one for one in (*holders(view), *view.holding(Building)) if one.tile not in view.zones}
    side, found = allies(view, player), (source_of(view, things[uid]) for uid in sorted(things))
    # A building as such is reckoned on paper.
    captures = any("captured" in source_of(view, unit).triggers for unit in view.army(player))
    return [
        one
        for one in found
        if one.radius
        or (Health not in one.thing and one.triggers - {None, "captured"})
        or (Building in one.thing and one.thing.owner not in side and (captures or one.triggers))
    ]


def kinds_of(
    view: View, unit: Entity, tiles: Collection[Tile], near: Iterable[Source], others: Iterable[Entity]
) -> dict[Tile, Kind]:
    """The tiles that are not plain, by the sources in reach, the others in the unit's own, and the ground."""
    marks: dict[Tile, set[object]] = {}
    radius = source_of(view, unit).radius
    reaches = [(one.thing, one.radius) for one in near] + [(other, radius) for other in others if radius]
    for thing, reach in reaches:
        # One building is like another.
        name = (thing.uid if Health in thing else (thing.prefab, thing.owner)), reach
        for tile in within(thing, reach, tiles):
            marks.setdefault(tile, set()).add(name)
    for mark, tile in _ground(view, unit, tiles):
        marks.setdefault(tile, set()).add(mark)
    return {tile: frozenset(found) for tile, found in marks.items()}


def within(thing: Entity, reach: int, tiles: Collection[Tile]) -> list[Tile]:
    if not reach:
        return [tile for tile in thing.tiles if tile in tiles]
    return [(x, y) for a, b in thing.tiles for x, y in tiles if abs(x - a) + abs(y - b) <= reach]


def _ground(view: View, unit: Entity, tiles: Collection[Tile]) -> Iterator[tuple[object, Tile]]:
    """Terrain and trenches that lend abilities, and the answers to what the unit's own ask about its tile."""
    if lending := lenders(view.rules):
        for tile in tiles:
            trench = view.trenches.get(tile)
            yield from (
                (id, tile) for id in (terrain_at(view.board, tile), trench and trench.prefab) if id in lending
            )
    abilities = _abilities(view, unit)
    asked = (one for ability in abilities for one in _requirements(ability))
    questions = [one for one in dict.fromkeys(asked) if isinstance(one, OnTerrain | StandsIn | Inside)]
    for tile in tiles if questions else ():
        there = unit.having(Position(*tile))
        occasion = Occasion(view, "", there, tile, tile, target=there)
        yield from ((one, tile) for one in questions[:MOST_QUESTIONS] if holds(one, occasion))
    for area in [one.area for one in abilities if one.area][:MOST_QUESTIONS]:
        yield from ((area, tile) for tile in tiles if is_inside(area, tile))


@per_rules
def lenders(rules: Rules) -> frozenset[str]:
    ground = (one for one in rules.prefabs.values() if one.kind in ("terrain", "trench"))
    return frozenset(
        one.id
        for one in ground
        if not one.get(Building)
        and not all(is_simple(rules, ability) for ability in own_abilities(rules, one))
    )


@per_view
def _abilities(view: View, thing: Entity) -> list[Ability]:
    """Those of its own and of its side for which it matters where units stand, but not the simple ones."""
    held = held_by(view, thing) + (held_by_side(view, thing.player) if is_unit(thing) else [])
    odd = (one.ability for one in held if not is_simple(view.rules, one.ability))
    found = (one for one in odd if one.when in (None, "destroyed", *BY_TURNS, *ON_ARRIVAL))
    return [
        one
        for one in found
        if (Health not in thing or _minds_place(one)) and one not in surprises(view.rules)
    ]


def _minds_place(ability: Ability) -> bool:
    asks = any(isinstance(one, OnTerrain | StandsIn | Inside) for one in _requirements(ability))
    return bool(asks or ability.area or ability.when in ON_ARRIVAL or _radius(ability))


def _requirements(ability: Ability) -> Iterator[Requirement]:
    yield from (*ability.if_, *ability.unless)
    for effect in ability.effects:
        yield from (*effect.if_, *effect.unless)
        if times := getattr(effect, "times", None):
            yield times


def _radius(ability: Ability) -> int:
    is_local = ability.shape != "board" and ability.area is None and ability.at == "self"
    counted = (one.within or 0 for one in _requirements(ability) if isinstance(one, UnitCount))
    found = (getattr(effect, "found_within", 0) for effect in ability.effects)
    return max(ability.size * is_local, ability.within or 0, *counted, *found)
