"""How much harm could come to a unit before its next turn, and from whom.

Each enemy is given its hardest attack or ready skill from any tile that it could walk to, as if at no other
target, and after whatever its friends could do to the same victim.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from components import Entity, Headquarters, Health, Position, Tile, Trench, View, Weapon
from systems.combat.queries import can_be_hit, damage, weapon_rules
from systems.effects.queries import area_of
from systems.frontend.threats.outlook import Threat, outlook
from systems.frontend.threats.places import hazards_at, kind_of_place, placed
from systems.frontend.threats.stands import Stand, auras_for, staged, stands
from systems.frontend.threats.strikes import Strike, aims, harm_by, strikes
from systems.movement.queries import longest_move
from systems.movement.threats import can_move_and_fire, firing_positions
from systems.queries.bits import frame_of
from systems.queries.board import distance, distance_to, on_field
from systems.queries.memo import per_view
from systems.queries.modifiers import stats
from systems.queries.sight import field_of_fire, wall_bits

LEEWAY = 3
"""Tiles of range that a unit may gain by where it stands. One further off than that is not looked at."""
MOST_TRIES = 6
"""A skill that cannot be aimed from so many of the nearest tiles is taken to be barred."""


def total(threats: list[Threat]) -> int:
    return sum(threat.amount for threat in threats)


def is_deadly(victim: Entity, amount: int) -> bool:
    return amount >= victim[Health].current


@per_view
def threats_to(view: View, victim: Entity) -> list[Threat]:
    """All that could hurt a unit or an HQ where it stands, the worst first."""
    ahead = outlook(view, victim.player)
    found = [*ahead.harm.get(victim.uid, ())]
    for then in ahead.turns:
        if there := then.entities.get(victim.uid):
            found += _attacks(view, then, there)
    return sorted(found, key=lambda threat: -threat.amount)


@per_view
def threats_at(view: View, unit: Entity, corner: Tile) -> list[Threat]:
    """The same if the unit stood on another tile. It is quick, and takes the unit to bar nobody's way."""
    if corner == unit.tile:
        return threats_to(view, unit)
    found: list[Threat] = []
    if hazards := hazards_at(view, unit, corner):
        sample = _samples(view, unit).setdefault((hazards, kind_of_place(view, unit, corner)), corner)
        found += outlook(_with_unit_on(view, unit, sample), unit.player).harm.get(unit.uid, ())
    for then in outlook(view, unit.player).turns:
        there = then.entities.get(unit.uid, unit).having(Position(*corner))
        found += _attacks(view, _without(then, unit.uid), there)
    return sorted(found, key=lambda threat: -threat.amount)


def further_reach(view: View, enemy: Entity) -> set[Tile]:
    """The tiles that its weapon could hit from a friend's tile, or from a place that adds to its range."""
    if not strikes(view, enemy):
        return set()
    frame, found, usual = frame_of(view), 0, frame_of(view).bits(firing_positions(view, enemy))
    walls = wall_bits(view) if weapon_rules(view, enemy[Weapon]).needs_line else 0
    for numbers, muzzles, _ in stands(view, enemy, can_move_and_fire(view, enemy)):
        for origin in frame.tiles(muzzles if numbers.range > stats(view, enemy).range else muzzles & ~usual):
            found |= field_of_fire(frame, walls, numbers.min_range, numbers.range, origin)
    return {tile for tile in frame.tiles(found) if on_field(view, tile)}


def _attacks(view: View, then: View, victim: Entity) -> Iterator[Threat]:
    """One that joins the battle on the way is not known yet."""
    known = (enemy for enemy in then.army(then.turn.player) if enemy.uid in view.entities)
    options = {enemy: found for enemy in known if (found := _options(then, enemy, victim))}
    whole = sum(max(found.values()) for found in options.values())
    pounders = {enemy for enemy, found in options.items() if any(strike.pounds for strike in found)}
    trench = then.trenches.get(victim.tile)
    for enemy, found in options.items():
        # It may strike last, when the others have wounded the victim and shelled its trench.
        is_exposed = trench is not None and _collapses(trench[Trench], len(pounders - {enemy}))
        later = _without(then, trench.uid) if trench and is_exposed else then
        others = whole - max(found.values()) if _minds_wounds(then, enemy, victim) else 0
        worn = _options(later, enemy, _wounded(victim, others)) if is_exposed or others else {}
        strike, amount = max([*found.items(), *worn.items()], key=lambda option: option[1])
        yield Threat(
            amount, enemy.prefab, view.entities[enemy.uid], "area" if strike.spread else "one", strike.id
        )


def _collapses(trench: Trench, shells: int) -> bool:
    return trench.collapses_at is not None and trench.hits + shells >= trench.collapses_at


def _wounded(victim: Entity, amount: int) -> Entity:
    return victim.having(replace(victim[Health], current=max(1, victim[Health].current - amount)))


def _minds_wounds(view: View, enemy: Entity, victim: Entity) -> bool:
    known = _hits(view, enemy, victim.uid)
    if "wounds" not in known:
        fresh, dying = (
            damage(view, enemy, victim.tile, _wounded(victim, n)) for n in (0, victim[Health].max)
        )
        known["wounds"] = dying > fresh
    return bool(known["wounds"])


def _options(view: View, enemy: Entity, victim: Entity) -> dict[Strike, int]:
    """The most that each of its strikes could deal, if that is anything."""
    if not (strikes(view, enemy) and can_be_hit(view, enemy, victim)):
        return {}
    gap = distance_to(enemy.tile, victim) - longest_move(view, enemy) - len(enemy.tiles) - LEEWAY
    found = {
        strike: max(
            (
                _hardest_hit(view, enemy, strike, stand, aim, victim)
                for aim in aims(view, enemy, strike, victim)
                for stand in stands(view, enemy, strike.walks)
            ),
            default=0,
        )
        for strike in strikes(view, enemy)
        if gap <= (strike.range or stats(view, enemy).range) + strike.spread
    }
    return {strike: amount for strike, amount in found.items() if amount}


def _hardest_hit(view: View, enemy: Entity, strike: Strike, stand: Stand, aim: Tile, victim: Entity) -> int:
    """From the nearest of its tiles, as a bonus may be for close quarters. Like hits are worked out once."""
    known, is_direct = _hits(view, enemy, victim.uid), aim in victim.tiles
    for origin in _origins(view, enemy, strike, stand, aim, victim)[:MOST_TRIES]:
        auras = auras_for(view, victim, victim.tile, on_victim=True)
        helpers = (
            one.holder.uid for one in auras if one.holder is not enemy or distance(origin, aim) <= one.size
        )
        place = kind_of_place(view, victim, victim.tile), distance_to(origin, victim) == 1, *helpers
        key = strike.id, stand.numbers, is_direct, victim[Health].current, place
        if key not in known:
            amount = harm_by(*staged(view, enemy, stand.corners[origin], victim), strike, aim, victim)
            if amount is None:
                continue
            known[key] = amount
        return known[key]
    return 0


def _origins(
    view: View, enemy: Entity, strike: Strike, stand: Stand, aim: Tile, victim: Entity
) -> list[Tile]:
    """The tiles of the stand from which a strike at `aim` would catch the victim, the nearest first."""
    frame, skill, limit = frame_of(view), strike.skill, view.ruleset.combat.hq_reach
    nearest, reach = (
        (stand.numbers.min_range, stand.numbers.range) if strike.range is None else (0, strike.range)
    )
    is_limited = strike.range is None or (skill and skill.target == "enemy")
    if limit is not None and is_limited and Headquarters in view.occupants.get(aim, ()):
        reach = min(reach, limit)
    # A line is the same both ways.
    walls = wall_bits(view) if strike.needs_line else 0
    around = field_of_fire(frame, walls, max(1, nearest), reach, aim) if reach else frame.bit(aim)
    origins = [tile for tile in frame.tiles(stand.muzzles & around) if tile not in victim.tiles]
    if skill and skill.shape in ("line", "across") and aim not in victim.tiles:
        areas = ((one, area_of(view, enemy, one, aim, skill.shape, skill.size)) for one in origins)
        origins = [one for one, area in areas if not set(victim.tiles).isdisjoint(area or ())]
    return sorted(origins, key=lambda one: distance(one, aim))


@per_view
def _samples(view: View, unit: Entity) -> dict[Hashable, Tile]:
    """For each kind of place, the tile that stands for all of that kind."""
    return {}


@per_view
def _hits(view: View, shooter: Entity, victim: int) -> dict[Hashable, int]:
    return {}


@per_view
def _with_unit_on(view: View, unit: Entity, corner: Tile) -> View:
    return placed(view, unit, corner)[0]


@per_view
def _without(view: View, uid: int) -> View:
    return view.without(uid)
