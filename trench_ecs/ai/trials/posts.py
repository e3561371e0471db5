"""What abilities make of a tile: an aura, a supply, a building, a hiding place. It is tried from there."""

from collections.abc import Iterator, Mapping, Set

from components import Building, Crossed, Destroy, Entity, Position, SetOff, Step, Tile, View
from components.buildings import TakeBuildings
from systems.hooks import HARM_AT_TURN_END
from systems.queries.board import distance, distance_to, is_unit
from systems.queries.holders import held_by
from systems.queries.memo import per_view
from systems.rules.snapshots import number_of, snapshot
from trench_ecs.ai.skills import LIFE, is_fighting
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.trials.copies import idle_round, played, scene
from trench_ecs.ai.trials.judging import gain
from trench_ecs.ai.trials.notebook import notebook
from trench_ecs.ai.trials.surroundings import (
    BY_TURNS,
    MOST_SOURCES,
    ON_ARRIVAL,
    Kind,
    Source,
    kinds_of,
    lenders,
    source_of,
    sources,
    within,
)

KINDS = 2
"""How many of the best kinds of tile are tried, and as many of those on which most comes together."""
PLAIN: Kind = frozenset()


def surroundings(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """Points for each tile, against a plain one. A kind that was not tried counts as the likest that was."""
    view, expected = survey.view, notebook(survey).expected
    if not (sources(view, survey.player) or source_of(view, unit).triggers or lenders(view.rules)):
        return
    tiles = {tile: points[tile] for tile in points if tile not in view.zones}
    stride = max((distance(unit.tile, tile) for tile in tiles), default=0)
    moved = (
        one._replace(thing=expected.get(one.thing.uid, one.thing)) for one in sources(view, survey.player)
    )
    near = [one for one in moved if one.thing.uid != unit.uid and _gap(unit, one) <= stride]
    near = sorted(near, key=lambda one: (_gap(unit, one), one.thing.tile))[:MOST_SOURCES]
    others = [
        expected.get(one.uid, one) for one in view.units if one is not unit and one.tile not in view.zones
    ]
    if not (kinds := kinds_of(view, unit, tiles, near, others)):
        return
    best: dict[Kind, Tile] = {}
    for tile in sorted(tiles, key=tiles.__getitem__, reverse=True):
        best.setdefault(kinds.get(tile, PLAIN), tile)
    usual, *odd = sorted(best, key=bool)
    tried = {kind: best[kind] for kind in (usual, *odd[:KINDS], *sorted(odd, key=len, reverse=True)[:KINDS])}
    if len(tried) > 1 and (worth := _tried(survey, unit, tried, near, others)):
        likest = {kind: min(worth, key=lambda one: len(one ^ kind)) for kind in best}
        yield from ((tile, worth[likest[kinds.get(tile, PLAIN)]] - worth[usual]) for tile in tiles)


def _gap(unit: Entity, source: Source) -> int:
    return distance_to(unit.tile, source.thing) - source.radius


def _tried(
    survey: Survey, unit: Entity, tiles: dict[Kind, Tile], near: list[Source], others: list[Entity]
) -> dict[Kind, int]:
    """Each tile against the first, in a scene with only what could matter there."""
    view, spots, budget = survey.view, list(tiles.values()), notebook(survey).posts
    own, placed = source_of(view, unit), [unit.having(Position(*tile)) for tile in spots]
    active = [one for one in near if within(one.thing, one.radius, spots)]
    cast = [one.thing for one in active] + [one for one in others if within(one, own.radius, spots)]
    cast += (one for one in (*view.trenches.values(), *view.flags) if within(one, 0, spots))
    triggers = own.triggers.union(*(one.triggers for one in active), _lent(view, placed))
    has_buildings = any(Building in one.thing for one in active)
    takes_time = has_buildings or not triggers.isdisjoint((*BY_TURNS, *ON_ARRIVAL))
    blasts = (one.thing for one in (own, *active) if "destroyed" in one.triggers and one.radius)
    may_fall = [one for one in blasts if is_unit(one) and is_fighting(survey, one)]
    stage, worth = scene(view, _apart(cast, placed)), {}
    start = stage.having(placed[0])
    for kind, there in zip(tiles, placed, strict=True):
        now = start if there is placed[0] else stage.having(there)
        later = budget.after_steps(now, _waiting(there, unit.tile, triggers)) if takes_time else now
        fallen = budget.after_steps(now, _falling(may_fall)) if may_fall else now
        if not (later and fallen) or later.outcome or fallen.outcome:
            return {}
        worth[kind] = gain(survey, start, later, unit) if later is not start else 0
        worth[kind] += gain(survey, now, fallen, unit) // LIFE if may_fall else 0
    return worth


def _lent(view: View, placed: list[Entity]) -> set[str | None]:
    """The triggers of the abilities that the unit has on some of these tiles only."""
    held = [{one.key: one.ability.when for one in held_by(view, there)} for there in placed]
    return {when for some in held for key, when in some.items() if any(key not in other for other in held)}


def _apart(things: list[Entity], placed: list[Entity]) -> Iterator[Entity]:
    """No two units on one tile: a friend may be expected on one that is being tried."""
    taken = {tile for one in placed for tile in one.tiles}
    for thing in {one.uid: one for one in things}.values():
        if not is_unit(thing) or taken.isdisjoint(thing.tiles):
            taken.update(thing.tiles if is_unit(thing) else ())
            yield thing


def _waiting(unit: Entity, start: Tile, triggers: Set[str | None]) -> Iterator[Step]:
    if "entered" in triggers and unit.tile != start:
        yield Crossed(number_of(unit), (unit.tile,))
    yield from (TakeBuildings(unit.player), SetOff())
    if not triggers.isdisjoint(BY_TURNS):
        yield from idle_round()


def _falling(units: list[Entity]) -> Iterator[Step]:
    for unit in units:
        if unit.uid in snapshot().entities:
            yield Destroy(number_of(unit))
    yield SetOff()


def drift(survey: Survey, unit: Entity, points: Mapping[Tile, int]) -> Iterator[tuple[Tile, int]]:
    """Harm that will have come to a tile by the next turn. A unit can still step aside, so half counts."""
    for tile, harm in _harm_to_come(survey.view, survey.player) if survey.weights.caution else ():
        if tile in points:
            yield tile, -survey.valuation.loss(unit, harm) // 2


@per_view
def _harm_to_come(view: View, player: int) -> list[tuple[Tile, int]]:
    clouds = [one for one in view.clouds if any(held.ability.when in BY_TURNS for held in held_by(view, one))]
    if not clouds:
        return []
    later, _ = played(scene(view, clouds), idle_round())
    return HARM_AT_TURN_END(later, player)
