"""Where an enemy could fire from in its turn, once its friends have made way and brought their auras."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from components import ActionPoints, Boost, Entity, Mobility, Position, Tile, View, Weapon
from systems.frontend.threats.places import kind_of_place
from systems.movement.queries import affordable_move, destination_bits
from systems.movement.threats import firing_positions
from systems.queries.bits import Bits, frame_of
from systems.queries.board import distance, distance_to, tiles_at
from systems.queries.holders import held_by
from systems.queries.lasting import has_abilities, is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import Stats, stats
from systems.queries.turns import has_phase
from systems.queries.walking import walks_of


class Stand(NamedTuple):
    """The places from which an enemy could fire with the same numbers."""

    numbers: Stats
    muzzles: Bits
    corners: dict[Tile, Tile]
    """For each of the muzzles, the place of the unit's top left corner."""


class Aura(NamedTuple):
    """One that makes attacks harder, and whose holder can walk."""

    holder: Entity
    size: int
    on_victim: bool
    """Whether it weakens whoever is hit. If not, it strengthens whoever fires."""
    stops: Bits
    """Where its holder could go."""
    covers: Bits


@per_view
def stands(view: View, enemy: Entity, walks: bool) -> list[Stand]:
    """`walks` is whether it may walk before it strikes."""
    frame, kinds = frame_of(view), dict[Hashable, list[Tile]]()
    for corner in _places(view, enemy, walks):
        helpers = (one.holder.uid for one in auras_for(view, enemy, corner, on_victim=False))
        kinds.setdefault((kind_of_place(view, enemy, corner), *helpers), []).append(corner)
    found: dict[Stats, dict[Tile, Tile]] = {}
    for corners in kinds.values():
        muzzles = found.setdefault(stats(*staged(view, enemy, corners[0])), {})
        muzzles.update((tile, corner) for corner in corners for tile in tiles_at(enemy, corner))
    return [Stand(numbers, frame.bits(corners), corners) for numbers, corners in found.items()]


def staged(view: View, enemy: Entity, corner: Tile, victim: Entity | None = None) -> tuple[View, Entity]:
    """The view with the enemy in this place and every aura that could help it there, and that enemy."""
    shooter = enemy if corner == enemy.tile else enemy.having(Position(*corner))
    put = {one.uid: one for one in (shooter, victim) if one}
    wanted = [(one, shooter) for one in auras_for(view, enemy, corner, on_victim=False)]
    wanted += [(one, victim) for one in auras_for(view, victim, victim.tile, True)] if victim else []
    for aura, subject in wanted:
        if aura.holder.uid not in put and distance_to(subject.tile, aura.holder) > aura.size:
            taken = {tile for one in put.values() for tile in one.tiles}
            free = (tile for tile in frame_of(view).tiles(aura.stops) if tile not in taken)
            stop = min(free, key=lambda tile: distance(tile, subject.tile), default=aura.holder.tile)
            put[aura.holder.uid] = aura.holder.having(Position(*stop))
    # A friend whose tile it takes has gone to where it came from.
    for friend in {view.occupants[tile] for tile in shooter.tiles if tile in view.occupants}:
        put.setdefault(friend.uid, friend.having(Position(*enemy.tile)))
    moved = [one for one in put.values() if view.entities.get(one.uid) is not one]
    return view.having(*moved) if moved else view, shooter


def auras_for(view: View, unit: Entity, corner: Tile, on_victim: bool) -> list[Aura]:
    """Those that the side whose turn it is could bring to a victim or a shooter in this place."""
    auras = [one for one in _auras(view) if one.on_victim == on_victim and one.holder.uid != unit.uid]
    return [one for one in auras if one.covers & frame_of(view).bit(corner)]


def _places(view: View, enemy: Entity, walks: bool) -> list[Tile]:
    places = firing_positions(view, enemy)
    if walks and _can_walk(view, enemy):
        movement = affordable_move(view.ruleset, enemy, stats(view, enemy).movement, kept=enemy[Weapon].ap)
        places += frame_of(view).tiles(walks_of(_vacated(view), enemy, enemy.tile, movement).ends)
    return list(dict.fromkeys(places))


def _can_walk(view: View, unit: Entity) -> bool:
    """A unit in the reserve can, even with no slot free: one may be bought, or be freed by a sale."""
    has_legs = Mobility in unit and ActionPoints in unit and has_phase(view.ruleset, "move")
    return has_legs and not is_forbidden(view, unit, "move")


@per_view
def _vacated(view: View) -> View:
    """Without the units that could make way."""
    army = view.army(view.turn.player)
    return view.without(*(one.uid for one in army if _can_walk(view, one) and stats(view, one).movement))


@per_view
def _auras(view: View) -> list[Aura]:
    frame, found = frame_of(view), []
    for unit in view.army(view.turn.player) if has_abilities(view.rules) else ():
        for size, on_victim in set(_radiated(view, unit)):
            stops = destination_bits(view, unit) | frame.bit(unit.tile)
            found.append(Aura(unit, size, on_victim, stops, frame.around(stops, size)))
    return found


def _radiated(view: View, unit: Entity) -> Iterator[tuple[int, bool]]:
    for ability in (held.ability for held in held_by(view, unit)):
        for effect in ability.effects if ability.size and ability.when is None else ():
            if isinstance(effect, Boost) and effect.on in ("enemy", "all"):
                yield ability.size, True
            elif isinstance(effect, Boost) and any(
                one.stat in ("damage", "range") for one in effect.modifiers
            ):
                yield ability.size, False
