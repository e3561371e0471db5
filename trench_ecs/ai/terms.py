"""The terms by which a tile is judged as a place for a unit. A new rule gets a new term in `TERMS`."""

from collections.abc import Callable, Collection, Iterable, Mapping

from components import Building, Entity, EntryPoint, Flag, Health, Loot, Position, Tile
from systems.entry_points.queries import is_closed, is_near_hq
from systems.flags.queries import sharers
from systems.hooks import FREE_SHOTS, HARM_AT_TURN_END, HARM_ON_ARRIVAL
from systems.movement.threats import striking_distance
from systems.queries.bits import frame_of
from systems.queries.board import distance, distance_to, fits_trench
from systems.queries.modifiers import stats
from systems.queries.sides import allies, are_enemies
from systems.skills.queries import has_morale, skill_of, skill_range
from trench_ecs.ai.mission import HORIZON
from trench_ecs.ai.objectives import must_set_up
from trench_ecs.ai.property import building_worth, buildings_wanted, can_take
from trench_ecs.ai.routes import range_at, steps_to
from trench_ecs.ai.survey import Survey
from trench_ecs.ai.valuation import UNIT, weapon_of

Points = Iterable[tuple[Tile, int]]
Term = Callable[[Survey, Entity, Collection[Tile]], Points]


def advance(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """Nearer to a shot at the goal is better."""
    steps, urge = survey.steps(unit), survey.urge(unit)
    return [(tile, -steps[tile] * urge) for tile in tiles]


def trenches(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    dug = survey.view.trenches if fits_trench(survey.view, unit) else ()
    return [(tile, shelter(survey, unit, tile)) for tile in dug if tile in tiles]


def holding(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A unit stays in its trench if that guards what a mission is about, or if an enemy could come."""
    here = unit.tile
    if here not in tiles or here not in survey.view.trenches:
        return ()
    if unit in survey.garrison:
        return [(here, survey.weights.mission // 2)]
    points = survey.weights.holding * survey.valuation.fresh(unit) // UNIT
    return [(here, points)] if points and here in survey.threats.shooters else ()


def flags(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A flag, or a mission's place, draws its bearer from afar, and most of all onto itself."""
    errand = survey.errands.get(unit.tile)
    if not (errand and errand.bearer):
        return ()
    steps, weights = survey.steps(unit), survey.weights
    worth = survey.flag_worth * weights.bearing // 100 if Flag in errand.place else weights.mission
    if Building in errand.place:
        worth = building_worth(survey.view, survey.valuation, errand.place) * weights.bearing // 100
    there = worth + capture(survey, unit, errand.place.tile)
    return [(tile, -steps[tile] * worth // HORIZON if steps[tile] else there) for tile in tiles]


def capture(survey: Survey, unit: Entity, tile: Tile) -> int:
    """What a bearer gains on this tile, if its flag is still to be taken."""
    errand = survey.errands.get(unit.tile)
    if not (errand and errand.bearer and Flag in errand.place and tile in errand.place.tiles):
        return 0
    is_ours = errand.place.owner in allies(survey.view, survey.player)
    return 0 if is_ours else survey.flag_worth * survey.weights.capture // 100


def buildings(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    view = survey.view
    near = (one for one in buildings_wanted(view, survey.player) if one.tile in tiles and can_take(unit, one))
    return [(one.tile, building_worth(view, survey.valuation, one)) for one in near]


def courtesy(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """An ally's flag is left to the ally, if whoever stands on it takes it."""
    friends = allies(survey.view, survey.player) - sharers(survey.view, survey.player)
    theirs = (tile for flag in survey.view.flags if flag.owner in friends for tile in flag.tiles)
    return [(tile, -survey.flag_worth // 2) for tile in theirs if tile in tiles]


def closing(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A unit that stands near an enemy's entry point keeps it shut."""
    view, points = survey.view, survey.weights.entry // 3
    theirs = (one for one in view.holding(EntryPoint) if are_enemies(view, survey.player, one.owner))
    for point in (one for one in theirs if one.tiles and one.tile not in view.zones):
        reach = point[EntryPoint].blocked_within
        if distance_to(unit.tile, point) <= reach or not is_closed(view, point):
            frame = frame_of(view)
            near = frame.tiles(frame.around(frame.bits(point.tiles), reach))
            yield from ((tile, points) for tile in near if tile in tiles)


def parking(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """A unit that is an entry point stands far forward, but out of the enemy's reach."""
    if EntryPoint not in unit or not survey.goals:
        return ()
    view, far = survey.view, survey.view.board.width
    steps = steps_to(view, survey.goals, 1, unit)
    safe = (tile for tile in tiles if tile not in survey.threats.shooters and tile not in view.zones)
    usable = (tile for tile in safe if not is_near_hq(view, unit.having(Position(*tile))))
    return [(tile, survey.weights.entry * max(0, far - steps[tile]) // far) for tile in usable]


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
    """A unit wants a target for its next turn, and a gun that cannot fire after a move most of all."""
    view, is_gun = survey.view, must_set_up(survey.view, unit)
    percent, numbers = survey.weights.siting if is_gun else survey.weights.pressure, stats(view, unit)
    if not (percent and weapon_of(unit)):
        return ()
    frame = frame_of(view)
    foes, goals = frame.bits(foe.tile for foe in survey.foes), frame.bits(survey.goals if is_gun else ())
    prey, reach = foes | goals, striking_distance(view, unit)
    sites = frame.around(foes, reach)
    if goals:
        sites |= frame.around(goals, max(0, reach - numbers.range + range_at(view, unit, survey.goals)))
    if is_gun and numbers.min_range:
        sites &= ~frame.around(prey, numbers.min_range - 1)
    points = survey.valuation.wound(numbers.damage) * percent // 100
    return [(tile, points) for tile in tiles if frame.bit(tile) & sites]


def hunting(survey: Survey, unit: Entity, tiles: Collection[Tile]) -> Points:
    """Close in on the nearest gun that is hurting us. One that shells the HQ draws units from afar."""
    view, guns = survey.view, survey.guns if survey.weights.hunting else ()
    errand = survey.errands.get(unit.tile)
    if not (guns and weapon_of(unit)) or (errand and errand.bearer and not survey.home.raiders):
        return ()
    gun = min(guns, key=lambda gun: (gun.tile not in survey.home.raiders, distance(unit.tile, gun.tile)))
    (x, y), reach = gun.tile, stats(view, unit).range
    pull = survey.weights.hunting * survey.valuation.fresh(unit) // UNIT
    if gun.tile in survey.home.raiders:
        pull += survey.home.menace(gun) // (HORIZON * len(survey.army))
    elif must_set_up(view, unit):
        return ()
    return [(tile, -pull * gap) for tile in tiles if (gap := abs(tile[0] - x) + abs(tile[1] - y) - reach) > 0]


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
    return [(tile, points) for tile, points in survey.home.chokepoints.items() if tile in tiles]


TERMS: tuple[Term, ...] = (
    *(advance, trenches, holding, loot, blocking, flags, buildings, courtesy),
    *(closing, parking, ambushes, hazards, siting, hunting, care),
)


def judge_tiles(survey: Survey, unit: Entity, tiles: Iterable[Tile]) -> dict[Tile, int]:
    """Points for each tile as the unit's place."""
    points = attractions(survey, unit, tiles)
    for tile, lost in fears(survey, unit, points, survey.covers(unit)).items():
        points[tile] -= lost
    return points


def attractions(survey: Survey, unit: Entity, tiles: Iterable[Tile]) -> dict[Tile, int]:
    """The same, apart from the enemy's next turn."""
    points = dict.fromkeys(tiles, 0)
    for term in TERMS:
        for tile, more in term(survey, unit, points):
            points[tile] += more
    return points


def fears(survey: Survey, unit: Entity, tiles: Iterable[Tile], covers: Mapping[Tile, int]) -> dict[Tile, int]:
    """What the enemy's next turn would take of the unit, on those of the tiles that it threatens."""
    if not survey.weights.caution:
        return {}
    shooters, peril = survey.threats.shooters, survey.weights.peril
    hp, stake = unit[Health].current, survey.stakes[unit.tile]

    def fear(harm: int) -> int:
        return stake if harm >= hp else stake * harm * ((100 - peril) * hp + peril * harm) // (100 * hp * hp)

    fire = {tile: (shooters[tile], covers.get(tile, 0)) for tile in tiles if tile in shooters}
    feared = {kind: fear(survey.threats.expected_by(unit, *kind)) for kind in set(fire.values())}
    return {tile: feared[kind] for tile, kind in fire.items()}


def shelter(survey: Survey, unit: Entity, tile: Tile) -> int:
    """What a trench on this tile does for the unit beside cover: income and overwatch."""
    rent = survey.rents.at(tile) if unit.tile in survey.rents.earners else 0
    return rent + _watch(survey, unit) if tile == unit.tile and survey.view.turn.phase == "move" else rent


def _watch(survey: Survey, unit: Entity) -> int:
    """A unit that need not walk to its trench has an action point left, for a shot at whoever comes."""
    if not (survey.weights.watch and unit.tile in survey.threats.shooters and weapon_of(unit)):
        return 0
    return survey.valuation.wound(sum(FREE_SHOTS(survey.view, unit))) * survey.weights.watch // 100
