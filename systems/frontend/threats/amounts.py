"""How much harm could come to a unit before its next turn, and from whom.

Each enemy is given its hardest plain attack from any tile that it could walk to, as if at no other target.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from components import Entity, Headquarters, Health, Position, Tile, View, Weapon
from systems.combat.queries import can_be_hit, damage, weapon_rules
from systems.frontend.threats.outlook import Threat, outlook
from systems.frontend.threats.places import hazards_at, kind_of_place, placed
from systems.movement.threats import firing_positions, striking_distance
from systems.queries.bits import Bits, frame_of
from systems.queries.board import distance, distance_to, on_field, tiles_at
from systems.queries.memo import per_view
from systems.queries.modifiers import Stats, stats
from systems.queries.sight import field_of_fire, wall_bits

LEEWAY = 3
"""Tiles of range that an enemy may gain by where it stands. One further off than that is not looked at."""


class Stand(NamedTuple):
    """The tiles from which an enemy could fire with the same numbers."""

    view: View
    shooter: Entity
    """The enemy as it is on one of them, in that view."""
    muzzles: Bits
    walls: Bits
    nearest: int
    reach: int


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


def reach_from_high_ground(view: View, enemy: Entity) -> set[Tile]:
    """The tiles that it could hit from a place that gives it more range than it has now."""
    frame, found = frame_of(view), 0
    for stand in _stands(view, enemy) if Weapon in enemy else ():
        for origin in frame.tiles(stand.muzzles) if stand.reach > stats(view, enemy).range else ():
            found |= field_of_fire(frame, stand.walls, stand.nearest, stand.reach, origin)
    return {tile for tile in frame.tiles(found) if on_field(view, tile)}


def _attacks(view: View, then: View, victim: Entity) -> Iterator[Threat]:
    """One that joins the battle on the way is not known yet."""
    for enemy in then.army(then.turn.player):
        if enemy.uid in view.entities and (amount := _hardest_hit(then, enemy, victim)):
            yield Threat(amount, enemy.prefab, view.entities[enemy.uid])


def _hardest_hit(view: View, enemy: Entity, victim: Entity) -> int:
    is_near = distance_to(enemy.tile, victim) <= striking_distance(view, enemy) + LEEWAY
    if not (is_near and Weapon in enemy and can_be_hit(view, enemy, victim)):
        return 0
    frame, most = frame_of(view), 0
    limit = view.ruleset.combat.hq_reach if Headquarters in victim else None
    for stand in _stands(view, enemy):
        reach = stand.reach if limit is None else min(stand.reach, limit)
        for tile in victim.tiles:
            # A line is the same both ways.
            around = field_of_fire(frame, stand.walls, max(1, stand.nearest), reach, tile)
            if origins := frame.tiles(stand.muzzles & around):
                most = max(most, _hit(view, stand, min(origins, key=lambda one: distance(one, tile)), victim))
    return most


def _hit(view: View, stand: Stand, origin: Tile, victim: Entity) -> int:
    """From the nearest of its tiles, as a bonus may be for close quarters. Like hits are worked out once."""
    known, is_close = _hits(stand.view, stand.shooter, victim.uid), distance_to(origin, victim) == 1
    if (key := (kind_of_place(view, victim, victim.tile), is_close)) not in known:
        shooter = stand.shooter.having(Position(*origin)) if len(stand.shooter.tiles) == 1 else stand.shooter
        there = stand.view if victim.uid in view.entities else stand.view.having(victim)
        known[key] = damage(there, shooter, victim.tile, victim)
    return known[key]


@per_view
def _stands(view: View, enemy: Entity) -> list[Stand]:
    """Where it could fire from in its next turn. It counts on a spotter, as one may yet come."""
    groups: dict[Hashable, list[Tile]] = {}
    for corner in firing_positions(view, enemy):
        groups.setdefault(kind_of_place(view, enemy, corner), []).append(corner)
    walls = wall_bits(view) if weapon_rules(view, enemy[Weapon]).needs_line else 0
    found: dict[Stats, Stand] = {}
    for corners in groups.values():
        there, shooter = placed(view, enemy, corners[0])
        muzzles = frame_of(view).bits(tile for corner in corners for tile in tiles_at(enemy, corner))
        numbers = stats(there, shooter)
        like = found.get(numbers) or Stand(there, shooter, 0, walls, numbers.min_range, numbers.range)
        found[numbers] = like._replace(muzzles=like.muzzles | muzzles)
    return list(found.values())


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
