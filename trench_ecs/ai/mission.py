"""What a mission asks of one player: to bring its goals about, or to keep the other side from them."""

from typing import NamedTuple

from components import Area, Entity, Goal, Health, Identity, Operation, Tile, View
from components.veterans import Soldier
from systems.missions.queries import area_of, candidates, holds, is_within, operation_of, subject
from systems.movement.queries import longest_move
from systems.queries.board import distance_to, field_army, is_dug_in, on_field
from systems.queries.modifiers import stats
from systems.queries.sides import allies, enemies_of
from trench_ecs.ai.objectives import Errand
from trench_ecs.ai.routes import steps_to

HORIZON = 12
"""A place that is this many steps further away has lost one whole `mission` of its worth."""
SPARE_ROUNDS = 1


class Aims(NamedTuple):
    """Outside a mission, all of it is empty."""

    quarry: tuple[Entity, ...] = ()
    """Enemies to destroy before others."""
    wards: tuple[Entity, ...] = ()
    """Own units to keep alive."""
    journeys: tuple[tuple[Entity, Entity], ...] = ()
    """Own units, each with a place to get to."""
    posts: tuple[Entity, ...] = ()
    """What the rest of the army keeps near."""
    targets: tuple[Tile, ...] = ()
    """What it marches on, if it has no post."""
    flags: bool = False
    """Whether flags decide the mission."""
    defends: bool = False
    """Whether it has only to keep the other side from winning."""
    party: int = 0
    """In a short battle, how many of the travellers must arrive. They make the last dash together."""
    keeps: tuple[Entity, ...] = ()
    """Own units that go on to other battles, so that losing one costs more than this battle shows."""


def aims_of(view: View, player: int) -> Aims:
    operation = operation_of(view)
    if operation is None:
        return Aims()
    goals = (*operation.goals, *operation.duties)
    parts = [_aims_for(view, operation, goal, player) for goal in goals]
    journeys = tuple(journey for part in parts for journey in part.journeys)
    travellers, is_enemy = {unit for unit, _ in journeys}, operation.player not in allies(view, player)
    return Aims(
        quarry=tuple(unit for part in parts for unit in part.quarry),
        wards=tuple(unit for part in parts for unit in part.wards),
        journeys=journeys,
        # Given time, an escort clears the way, so it goes by the journey's end and not by the traveller.
        posts=tuple(one for part in parts for one in part.posts if is_short(view) or one not in travellers),
        targets=tuple(sorted({tile for part in parts for tile in part.targets})),
        flags=any(part.flags for part in parts),
        defends=_defends(view, operation, is_enemy),
        party=max((part.party for part in parts), default=0),
        keeps=() if is_enemy or not is_short(view) else tuple(u for u in view.army(player) if Soldier in u),
    )


def is_short(view: View) -> bool:
    """Whether it is a mission of open turns with no shop: a few rounds, and no loss is made good."""
    return "open" in view.ruleset.phases and not view.ruleset.shop and operation_of(view) is not None


def _defends(view: View, operation: Operation, is_enemy: bool) -> bool:
    """In a short battle, the enemy must come to a hero who has only to last, or to bring a ward through."""
    goals = [goal for goal in operation.goals if goal.at_least is not None and is_short(view)]
    if any(goal.count == "rounds" for goal in goals):
        return not is_enemy
    return is_enemy and not any(goal.prefab for goal in goals)


def is_attacking(aims: Aims) -> bool:
    """Whether its mission is to destroy or to take something."""
    return not aims.defends and bool(aims.targets or aims.flags)


def is_pressed(view: View, aims: Aims) -> bool:
    """Whether it attacks against the clock, and waiting will bring nothing more."""
    limit = view.ruleset.round_limit
    return bool(limit and is_attacking(aims) and (not view.ruleset.shop or 3 * view.turn.round > 2 * limit))


def garrison(view: View, aims: Aims, army: list[Entity]) -> list[Entity]:
    """The defenders who are dug in, with what they defend in range."""
    if not (aims.defends and army):
        return []
    side, travellers = allies(view, army[0].player), [unit for unit, _ in aims.journeys]
    posts = (*aims.posts, *(flag for flag in view.flags if aims.flags and flag.owner in side))
    return [
        unit
        for unit in army
        if is_dug_in(view, unit) and unit not in travellers
        if any(distance_to(unit.tile, post) <= stats(view, unit).range for post in posts)
    ]


def mission_errands(
    view: View, aims: Aims, army: list[Entity], usual: dict[Tile, Errand]
) -> dict[Tile, Errand]:
    """The usual errands, as the mission changes them."""
    if not any(aims):
        return usual
    given = {tile: errand for tile, errand in usual.items() if errand.bearer or not aims.targets}
    posts = aims.posts
    if aims.flags:
        posts += tuple(errand.place for errand in usual.values() if errand.bearer) or tuple(view.flags)
    for unit in army if posts else ():
        nearest = min(posts, key=lambda post: distance_to(unit.tile, post))
        given.setdefault(unit.tile, Errand(nearest, bearer=False))
    is_time = sum(_is_at_hand(view, *journey) for journey in aims.journeys) >= aims.party
    return given | {
        unit.tile: Errand(place, _is_late(view, unit, place) or (is_time and _is_at_hand(view, unit, place)))
        for unit, place in aims.journeys
    }


def mission_points(view: View, aims: Aims, worth: int) -> int:
    """For a player who looks ahead: the health of the wards, less the way that is left to go."""
    kept = sum(worth * ward[Health].current // ward[Health].max for ward in aims.wards)
    steps = (steps_to(view, place.tiles, 0)[unit.tile] for unit, place in aims.journeys)
    return kept - sum(steps) * worth // HORIZON


def _is_at_hand(view: View, unit: Entity, place: Entity) -> bool:
    return steps_to(view, place.tiles, 0)[unit.tile] <= max(longest_move(view, unit), stats(view, unit).range)


def _is_late(view: View, unit: Entity, place: Entity) -> bool:
    """A unit fights its way forward, until the place is at hand or time is running out."""
    steps, stride = steps_to(view, place.tiles, 0)[unit.tile], stats(view, unit).movement
    limit = view.ruleset.round_limit
    return limit is not None and steps >= stride * (limit - view.turn.round - SPARE_ROUNDS)


def _aims_for(view: View, operation: Operation, goal: Goal, player: int) -> Aims:
    side, whose = allies(view, player), subject(operation, goal)
    wants_more = (goal.at_least is not None) == (operation.player in side)
    if goal.count == "flags":
        return Aims(flags=wants_more == (whose in side))
    if wants_more != (whose in side):
        # Nobody feeds the enemy, or gives up what is its own.
        return Aims()
    if goal.count == "hq":
        return _defending(view, view.hqs[whose]) if wants_more else Aims(targets=view.hqs[whose].tiles)
    if goal.count != "units":
        return Aims()
    units = tuple(candidates(view, operation, goal))
    area = tuple(tile for tile in area_of(view, goal) if on_field(view, tile))
    place = Entity((Identity(-1), Area(area))) if area else None
    if wants_more:
        wards = units if goal.prefab else ()
        walkers = (unit for unit in units if whose == player and longest_move(view, unit))
        journeys = tuple((unit, place) for unit in walkers if place)
        if is_short(view):
            return _guarding(view, operation, goal, wards, journeys, place)
        return Aims(wards=wards, journeys=journeys, posts=(place,) if place else wards)
    if not goal.prefab:
        if place and is_short(view):
            return _stopping(view, units, place)
        return _keeping_out(view, player, place) if place else Aims()
    # Several goals may count the same kind of unit, each in its own area.
    units = tuple(unit for unit in units if is_within(goal, unit.tile) or longest_move(view, unit))
    # What the fog hides is looked for where the goal says that it is, or will be.
    is_done = operation.player in side and holds(operation, goal)
    return Aims(quarry=units, targets=tuple(unit.tile for unit in units) or (() if is_done else area))


def _guarding(
    view: View,
    operation: Operation,
    goal: Goal,
    wards: tuple[Entity, ...],
    journeys: tuple[tuple[Entity, Entity], ...],
    place: Entity | None,
) -> Aims:
    """Guards go for whoever could hit their wards, and otherwise keep near them."""
    party = min(goal.at_least or 0, len(journeys))
    near = tuple(enemy.tile for ward in wards for enemy in _able_to_hit(view, ward))
    # The enemy's guards stay at their posts, since the hero must come to them.
    if near and subject(operation, goal) == operation.player:
        return Aims(wards=wards, journeys=journeys, targets=near, party=party)
    return Aims(wards=wards, journeys=journeys, posts=wards, party=party)


def _stopping(view: View, units: tuple[Entity, ...], place: Entity) -> Aims:
    """There is no time to wait at the place. All go for those who want to get there, the nearest first."""
    near = tuple(unit for unit in units if distance_to(unit.tile, place) <= stats(view, unit).movement)
    return Aims(quarry=near, targets=tuple(unit.tile for unit in near or units))


def _keeping_out(view: View, player: int, place: Entity) -> Aims:
    """A place that half the army can fill is filled."""
    army = sorted(field_army(view, player), key=lambda unit: distance_to(unit.tile, place))
    plugs = army[: len(place.tiles)] if 2 * len(place.tiles) <= len(army) else []
    return Aims(posts=(place,), journeys=tuple((unit, place) for unit in plugs))


def _defending(view: View, hq: Entity) -> Aims:
    """Go for whoever is about to hit it, and otherwise keep near it."""
    near = _able_to_hit(view, hq)
    return Aims(quarry=near, targets=tuple(unit.tile for unit in near)) if near else Aims(posts=(hq,))


def _able_to_hit(view: View, thing: Entity) -> tuple[Entity, ...]:
    enemies = (unit for player in enemies_of(view, thing.player) for unit in field_army(view, player))
    return tuple(
        e for e in enemies if distance_to(e.tile, thing) <= stats(view, e).range + longest_move(view, e)
    )
