"""Whether conditions hold, and what the game's own conditions answer."""

from collections.abc import Callable
from typing import Any

from components import (
    ActionPoints,
    Building,
    Conditions,
    Entity,
    Headquarters,
    Health,
    Measure,
    Morale,
    Occasion,
    Purse,
    Requirement,
    Vehicle,
    View,
    Weapon,
)
from components.requirements import (
    AffectedBy,
    CausedBy,
    Figure,
    HasTrait,
    InRange,
    Inside,
    IsRole,
    IsUnit,
    OnTerrain,
    OwnTurn,
    Requirements,
    StandsIn,
    UnitCount,
)
from systems.combat.queries import can_aim, can_be_hit
from systems.economy.queries import worth
from systems.feature import REGISTRY, RequirementRule
from systems.flags.queries import flags_held
from systems.queries.board import distance_to, in_reserve, is_dug_in, is_inside, is_unit, terrain_at
from systems.queries.growth import level_of, stars_of
from systems.queries.lasting import is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import traits_of
from systems.queries.sides import are_enemies

MOST_TIMES = 1000


def all_hold(wanted: Requirements, unwanted: Requirements, occasion: Occasion) -> bool:
    """Whether an `if` and an `unless` let something happen."""
    for one in wanted:
        if not holds(one, occasion):
            return False
    return not (unwanted and any(holds(one, occasion) for one in unwanted))


def holds(requirement: Requirement, occasion: Occasion) -> bool:
    """One about a party that is not there never does."""
    if occasion.party(getattr(requirement, "of", "self")) is None:
        return False
    answer = REGISTRY.requirements[type(requirement)].answer(requirement, occasion)
    if not isinstance(requirement, Measure):
        return bool(answer)
    least, most, every = requirement.at_least, requirement.at_most, requirement.every
    if least is None and most is None and every == 1:
        least = 1
    return answer >= (least or 0) and (most is None or answer <= most) and answer % every == 0


def times(measure: Measure | None, occasion: Occasion) -> int:
    """What an effect's `times` multiplies it by."""
    if measure is None:
        return 1
    if occasion.party(getattr(measure, "of", "self")) is None:
        return 0
    number = REGISTRY.requirements[type(measure)].answer(measure, occasion)
    capped = number if measure.at_most is None else min(number, measure.at_most)
    return 0 if number < (measure.at_least or 0) else min(MOST_TIMES, capped // measure.every)


def work_of(view: View, *asked: Requirement | None) -> int:
    """About how many units and tiles it takes to answer these. Limits on work are counted in such looks."""
    return work_among(len(view.units), *asked) if any(asked) else 0


def work_among(units: int, *asked: Requirement | None) -> int:
    return sum([units if isinstance(one, (UnitCount, StandsIn)) else 1 for one in asked if one])


def asks_about_other(requirement: Requirement | None) -> bool:
    of = getattr(requirement, "of", "self")
    is_distance = isinstance(requirement, Figure) and requirement.number == "distance"
    return of == "other" or isinstance(requirement, InRange) or (is_distance and of == "self")


def gap(one: Entity, other: Entity) -> int:
    """The distance between the nearest tiles of two things."""
    if len(one.tiles) == 1:
        return distance_to(one.tile, other)
    few, many = (one, other) if len(one.tiles) <= len(other.tiles) else (other, one)
    return min(distance_to(tile, many) for tile in few.tiles[:64])


def about(kind: Any, answer: Callable[[Any, Entity, Occasion], int]) -> RequirementRule[Any]:
    """The rule for a condition that asks about the party in its `of`."""

    def ask(requirement: Any, occasion: Occasion) -> int:
        party = occasion.party(requirement.of)
        assert party
        return answer(requirement, party, occasion)

    return RequirementRule(kind, ask)


def _in_range(asked: InRange, occasion: Occasion) -> bool:
    view, unit, other = occasion.view, occasion.actor, occasion.other
    if other is None or Health not in other or other.uid not in view.entities:
        return False
    armed = Weapon in unit and not in_reserve(view, unit.tile) and not is_forbidden(view, unit, "attack")
    hits = armed and can_be_hit(view, unit, other)
    return asked.in_range == (hits and any(can_aim(view, unit, occasion.origin, t) for t in other.tiles))


def _is_role(asked: IsRole, thing: Entity, occasion: Occasion) -> bool:
    hostile = are_enemies(occasion.view, occasion.actor.owner, thing.owner)
    return {
        "enemy": hostile,
        "friend": thing.owner is not None and not hostile,
        "unit": is_unit(thing),
        "hq": Headquarters in thing,
        "vehicle": Vehicle in thing,
    }[asked.is_]


def _stands_in(asked: StandsIn, thing: Entity, occasion: Occasion) -> bool:
    view = occasion.view
    match asked.stands_in:
        case "trench":
            return is_dug_in(view, thing)
        case "reserve":
            return thing.tile in view.zones
        case "flag":
            places = view.flags
        case "cloud":
            places = view.clouds
        case "building":
            places = view.holding(Building)
    return any(tile in place.tiles for place in places if place.uid != thing.uid for tile in thing.tiles)


def _is_affected(asked: AffectedBy, thing: Entity, occasion: Occasion) -> bool:
    return any(one.skill == asked.affected_by for one in (thing.get(Conditions) or Conditions(())).active)


def _figure(asked: Figure, thing: Entity, occasion: Occasion) -> int:
    view, health = occasion.view, thing.get(Health) or Health(1, 0)
    match asked.number:
        case "hp":
            return health.current
        case "hp_percent":
            return 100 - _lost_percent(health)
        case "lost_percent":
            return _lost_percent(health)
        case "level":
            return level_of(thing)
        case "stars":
            return stars_of(thing)
        case "ap":
            return (thing.get(ActionPoints) or ActionPoints(0)).left
        case "morale":
            return (thing.get(Morale) or Morale("")).current
        case "cost":
            return worth(thing)
        case "range":
            return (thing.get(Weapon) or Weapon(0, 0)).range
        case "distance":
            far = occasion.other if asked.of == "self" else thing
            return gap(occasion.actor, far) if far else 0
        case "amount":
            return occasion.amount
        case "round":
            return view.turn.round
        case "gold":
            return 0 if thing.owner is None else (view.players[thing.owner].get(Purse) or Purse(0)).gold
        case "flags":
            return 0 if thing.owner is None else flags_held(view, thing.owner)
        case "hq_lost_percent":
            return 0 if thing.owner is None else _lost_percent(view.hqs[thing.owner][Health])


def _lost_percent(health: Health) -> int:
    """Rounded up, so that only a unit that is whole has lost none."""
    return 100 - health.current * 100 // health.max


@per_view
def _crowd(view: View, asked: UnitCount, around: Entity, player: int) -> int:
    def counts(unit: Entity) -> bool:
        side = "enemy" if are_enemies(view, player, unit.owner) else "friend"
        return (
            asked.units in (side, "all")
            and unit.tile not in view.zones
            and asked.prefab in (None, unit.prefab)
            and asked.with_trait in (None, *traits_of(unit))
            and (is_inside(asked.area, unit.tile) if asked.area else unit.uid != around.uid)
        )

    reach = asked.within
    return sum([counts(unit) for unit in view.units if reach is None or gap(around, unit) <= reach])


RULES: list[RequirementRule[Any]] = [
    RequirementRule(InRange, _in_range),
    RequirementRule(OwnTurn, lambda asked, now: asked.own_turn == (now.view.turn.player == now.actor.owner)),
    RequirementRule(CausedBy, lambda asked, now: asked.cause == now.cause),
    about(HasTrait, lambda asked, thing, _: asked.trait in traits_of(thing)),
    about(IsUnit, lambda asked, thing, _: asked.unit == thing.prefab),
    about(IsRole, _is_role),
    about(
        OnTerrain,
        lambda asked, thing, now: any(terrain_at(now.view.board, t) == asked.terrain for t in thing.tiles),
    ),
    about(StandsIn, _stands_in),
    about(Inside, lambda asked, thing, _: any(is_inside(asked.inside, tile) for tile in thing.tiles)),
    about(AffectedBy, _is_affected),
    about(Figure, _figure),
    about(UnitCount, lambda asked, thing, now: _crowd(now.view, asked, thing, now.actor.player)),
]
