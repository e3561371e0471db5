"""Who goes for which flag, who for an intruder, and who for the enemy's HQ."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from components import Entity, Health, Tile, View
from systems.combat.queries import weapon_rules
from systems.movement.queries import longest_move, shortcuts
from systems.queries.board import distance_to
from systems.queries.modifiers import stats
from systems.queries.sides import allies, enemies_of
from trench_ecs.ai.property import buildings_wanted, can_take, flag_perks
from trench_ecs.ai.routes import steps_to
from trench_ecs.ai.ties import in_fair_order
from trench_ecs.ai.valuation import Valuation, weapon_of

GUARDING = 3
"""An enemy this near to a flag guards it."""
DETOUR = 200
"""How long a unit walks for a building, in hundredths of a turn."""


class Errand(NamedTuple):
    place: Entity
    """A flag, a building, an intruder, or what a mission is about."""
    bearer: bool
    """Whether this unit is to stand on it. The others only come near."""


def must_set_up(view: View, unit: Entity) -> bool:
    weapon = weapon_of(unit)
    return weapon is not None and not weapon_rules(view, weapon).fires_after_moving


def has_toll(view: View) -> bool:
    return bool(view.ruleset.flags and view.ruleset.flags.damage)


def flag_worth(view: View, valuation: Valuation, player: int) -> int:
    """Points for holding one more flag: its toll on the enemy, the toll that it spares us, and its gold."""
    rules, income, weights = view.ruleset.flags, view.ruleset.income, valuation.weights
    if rules is None:
        return 0
    hq = view.hqs[player][Health]
    toll = weights.siege * _can_drain(view, player) + weights.defence * (hq.current > rules.floor)
    points = toll * rules.damage // (2 * hq.max) + valuation.gold(income.per_flag if income else 0)
    if not has_toll(view):
        # Such a flag is not for the opening alone, and is as dear to the enemy.
        points = (points + flag_perks(view, valuation, player)) * weights.tenure
    return points * weights.flags // 100


def errands(
    view: View, valuation: Valuation, army: list[Entity], enemies: list[Entity]
) -> dict[Tile, Errand]:
    """By the unit's tile. A unit with no errand goes for the goal."""
    if not army:
        return {}
    foes = [enemy for enemy in enemies if enemy.tile not in view.zones]
    given = _for_flags(view, valuation, army, foes) if view.flags else {}
    return given | _for_buildings(view, army, foes, given)


def _for_flags(
    view: View, valuation: Valuation, army: list[Entity], foes: list[Entity]
) -> dict[Tile, Errand]:
    player = army[0].player
    side = allies(view, player)
    wanted = [
        flag
        for flag in in_fair_order(view, player, view.flags)
        if flag.owner not in side or any(distance_to(e.tile, flag) <= longest_move(view, e) for e in foes)
    ]
    steps = {flag: steps_to(view, flag.tiles, 0) for flag in wanted}

    weights = valuation.weights
    guarded = {
        flag: sum(valuation.standing(foe) for foe in foes if distance_to(foe.tile, flag) <= GUARDING)
        for flag in wanted
    }
    turns = {(unit, flag): _turns(view, unit, steps[flag]) for unit in army for flag in wanted}
    main = min(wanted, key=lambda f: sum(turns[unit, f] for unit in army) + guarded[f] // 5, default=None)
    given = dict(_guards(view, valuation, army, foes))
    borne = set()
    # Of two that are about as near, the lesser goes.
    for unit, flag in sorted(turns, key=lambda pair: turns[pair] + valuation.standing(pair[0]) // 40):
        dares = flag is main or valuation.standing(unit) * 100 >= guarded[flag] * weights.wariness
        if dares and unit.tile not in given and flag not in borne:
            given[unit.tile] = Errand(flag, bearer=True)
            borne.add(flag)
    ours, theirs = sum(map(valuation.standing, army)), sum(map(valuation.standing, foes))
    leads = 2 * sum(flag.owner in side for flag in view.flags) > len(view.flags)
    storms = leads and ours * 100 >= theirs * weights.storm
    if (_can_drain(view, player) or not has_toll(view)) and not storms:
        for unit, flag in sorted(turns, key=lambda pair: turns[pair] - weights.gathering * (pair[1] is main)):
            given.setdefault(unit.tile, Errand(flag, bearer=False))
    return given


def _for_buildings(
    view: View, army: list[Entity], foes: list[Entity], given: dict[Tile, Errand]
) -> dict[Tile, Errand]:
    """One unit that no flag needs goes for the nearest building that nobody guards."""
    player = army[0].player
    wanted = in_fair_order(view, player, buildings_wanted(view, player))
    free = [one for one in army if not ((to := given.get(one.tile)) and (to.bearer or Health in to.place))]
    walks = {
        (unit, place): _turns(view, unit, steps_to(view, place.tiles, 0))
        for place in wanted
        if all(distance_to(foe.tile, place) > GUARDING for foe in foes)
        for unit in free
        if can_take(unit, place) and distance_to(unit.tile, place) <= 2 * longest_move(view, unit)
    }
    near = (pair for pair in sorted(walks, key=walks.__getitem__)[:1] if walks[pair] <= DETOUR)
    return {unit.tile: Errand(place, bearer=True) for unit, place in near}


def _turns(view: View, unit: Entity, steps: Mapping[Tile, int]) -> int:
    """How long a walk takes, in hundredths of a turn. Guns are the last to be sent."""
    stride = max(1, stats(view, unit).movement)
    entrances = shortcuts(view, unit) if unit.tile in view.zones else ()
    way = min([steps[unit.tile], *(stride + steps[tile] for tile in entrances)])
    return 100 * way // stride + 200 * must_set_up(view, unit)


def _guards(
    view: View, valuation: Valuation, army: list[Entity], foes: list[Entity]
) -> Iterator[tuple[Tile, Errand]]:
    """The nearest units turn on the enemies who have got past the flags, until they are a match for them."""
    hq = view.hqs[army[0].player]
    line = min(distance_to(tile, hq) for flag in view.flags for tile in flag.tiles)
    if intruders := [foe for foe in foes if distance_to(foe.tile, hq) < line]:
        first = min(intruders, key=lambda foe: distance_to(foe.tile, hq))
        threat = sum(map(valuation.standing, intruders)) * valuation.weights.guard // 100
        for unit in sorted(army, key=lambda unit: distance_to(unit.tile, first)):
            if threat > 0:
                threat -= valuation.standing(unit)
                yield unit.tile, Errand(first, bearer=False)


def _can_drain(view: View, player: int) -> bool:
    rules = view.ruleset.flags
    return any(rules and view.hqs[enemy][Health].current > rules.floor for enemy in enemies_of(view, player))
