"""The terms by which a tile is judged as a place for a unit. A new rule gets a new term in `TERMS`."""

from collections.abc import Callable, Collection, Iterable

from components import Entity, Health, Loot, Tile, Trench
from trench_ecs.ai.survey import Survey

Points = Iterable[tuple[Tile, int]]
Term = Callable[[Survey, Entity, Collection[Tile]], Points]


def advance(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """Nearer to a shot at the goal is better."""
    steps, urge = survey.steps(unit), survey.urge(unit)
    return [(tile, -steps[tile] * urge) for tile in tiles]


def threat(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """The share of the unit that the enemy's next turn would take."""
    if not survey.weights.caution:
        return ()
    danger, hp, stake = survey.danger, unit[Health].current, survey.stakes[unit.tile]
    return [(tile, -stake * min(danger[tile], hp) // hp) for tile in tiles if tile in danger]


def trenches(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    dug = survey.view.trenches
    return [(tile, shelter(survey, unit, tile, dug[tile][Trench])) for tile in dug if tile in tiles]


def loot(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    remains = survey.view.remains
    return [(tile, survey.scales.gold(remains[tile][Loot].gold)) for tile in remains if tile in tiles]


def blocking(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """With the HQ about to fall, stand on the few tiles from which a raider could hit it."""
    return [(tile, points) for tile, points in survey.chokepoints.items() if tile in tiles]


TERMS: tuple[Term, ...] = (advance, threat, trenches, loot, blocking)


def judge_tiles(survey: Survey, unit: Entity, tiles: Iterable[Tile]) -> dict[Tile, int]:
    points = dict.fromkeys(tiles, 0)
    for term in TERMS:
        for tile, more in term(survey, unit, points):
            points[tile] += more
    return points


def shelter(survey: Survey, unit: Entity, tile: Tile, trench: Trench) -> int:
    """What a trench on this tile does for the unit: income and cover."""
    hp = unit[Health].current
    expected = min(survey.danger.get(tile, 0), hp) if survey.weights.caution else 0
    return survey.rent(tile) + survey.stakes[unit.tile] * expected * trench.cover // (100 * hp)
