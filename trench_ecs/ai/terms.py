"""The terms by which a tile is judged as a place for a unit. A new rule gets a new term in `TERMS`."""

from collections.abc import Callable, Collection, Iterable

from components import Entity, Flag, Health, Loot, Tile, Trench, Vehicle
from systems.hooks import FREE_SHOTS, HARM_AT_TURN_END, HARM_ON_ARRIVAL
from systems.queries.board import distance, fits_trench
from systems.queries.grid import PLAIN, grid_for
from systems.queries.modifiers import stats
from systems.skills.queries import has_morale, skill_of, skill_range
from trench_ecs.ai.mission import HORIZON
from trench_ecs.ai.objectives import must_set_up
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.valuation import weapon_of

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


def ground(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """The cover of craters and ruins."""
    if not survey.view.ruleset.terrain:
        return ()
    terrain, dug = grid_for(survey.view, unit).ground, survey.view.trenches
    covered = (tile for tile in tiles if terrain.get(tile, PLAIN).cover and tile not in dug)
    return [(tile, protection(survey, unit, tile, terrain[tile].cover)) for tile in covered]


def flags(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A flag, or a mission's place, draws its bearer from afar, and most of all onto itself."""
    errand = survey.errands.get(unit.tile)
    if not (errand and errand.bearer):
        return ()
    steps, worth = survey.steps(unit), survey.flag_worth if Flag in errand.place else survey.weights.mission
    return [(tile, -steps[tile] * worth // HORIZON if steps[tile] else worth) for tile in tiles]


def ambushes(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """Fire that the move itself would draw."""
    heed = survey.weights.watch
    drawn = HARM_ON_ARRIVAL(survey.view, unit, tiles) if heed else ()
    return [(tile, -survey.valuation.loss(unit, harm) * heed // 100) for tile, harm in drawn]


def hazards(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """Fire, and shells that are on their way."""
    hurting = HARM_AT_TURN_END(survey.view, survey.player) if survey.weights.caution else ()
    return [(tile, -survey.valuation.loss(unit, harm)) for tile, harm in hurting if tile in tiles]


def siting(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A gun that cannot fire after a move wants a target for its next turn."""
    view = survey.view
    if not must_set_up(view, unit):
        return ()
    numbers, prey = stats(view, unit), [e.tile for e in survey.enemies if e.tile not in view.zones]
    points = survey.valuation.wound(numbers.damage) // 2
    return [
        (t, points) for t in tiles if any(numbers.min_range <= distance(t, e) <= numbers.range for e in prey)
    ]


def care(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A unit with a skill for friends keeps near the one that is most hurt."""
    view, skill = survey.view, skill_of(survey.view, unit)
    if not (skill and skill.target == "friend" and has_morale(view, unit)):
        return ()
    patient = max(survey.army, key=lambda friend: friend[Health].max - friend[Health].current)
    lost, reach = patient[Health].max - patient[Health].current, skill_range(view, unit, skill)
    points = survey.valuation.wound(min(lost, survey.valuation.typical_damage))
    return [(tile, points) for tile in tiles if patient is not unit and distance(tile, patient.tile) <= reach]


def loot(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    remains = survey.view.remains
    return [(tile, survey.valuation.gold(remains[tile][Loot].gold)) for tile in remains if tile in tiles]


def blocking(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """With the HQ about to fall, stand on the few tiles from which a raider could hit it."""
    return [(tile, points) for tile, points in survey.chokepoints.items() if tile in tiles]


TERMS: tuple[Term, ...] = (
    *(advance, threat, trenches, loot, blocking),
    *(ground, flags, ambushes, hazards, siting, care),
)


def judge_tiles(survey: Survey, unit: Entity, tiles: Iterable[Tile]) -> dict[Tile, int]:
    points = dict.fromkeys(tiles, 0)
    for term in TERMS:
        for tile, more in term(survey, unit, points):
            points[tile] += more
    return points


def shelter(survey: Survey, unit: Entity, tile: Tile, trench: Trench) -> int:
    """What a trench on this tile does for the unit: income, cover and overwatch."""
    if not fits_trench(survey.view, unit):
        return 0
    rent = survey.rent(tile) if unit.tile in survey.earners else 0
    return rent + protection(survey, unit, tile, trench.cover) + _watch(survey, unit, tile)


def protection(survey: Survey, unit: Entity, tile: Tile, cover: int) -> int:
    """What this percentage of cover saves of the unit."""
    danger, hp = survey.danger.get(tile, 0) if survey.weights.caution else 0, unit[Health].current
    if not danger or Vehicle in unit:
        return 0
    cover = cover * (danger - survey.piercing.get(tile, 0)) // danger
    return survey.stakes[unit.tile] * min(danger, hp) * cover // (100 * hp)


def _watch(survey: Survey, unit: Entity, tile: Tile) -> int:
    """A unit that need not walk to its trench has an action point left, for a shot at whoever comes."""
    if not (tile == unit.tile and survey.weights.watch and survey.danger.get(tile) and weapon_of(unit)):
        return 0
    return survey.valuation.wound(sum(FREE_SHOTS(survey.view, unit))) * survey.weights.watch // 100
