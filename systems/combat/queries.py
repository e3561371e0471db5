"""What a unit can hit, and how hard."""

from contextvars import ContextVar
from typing import NamedTuple

from components import (
    ActionPoints,
    Entity,
    Headquarters,
    Health,
    Ruleset,
    Tile,
    Trench,
    Unsettled,
    Vehicle,
    View,
    Weapon,
    WeaponRules,
)
from systems.queries.board import distance, distance_to, fits_trench, in_reserve, is_flying, is_unit, tiles_at
from systems.queries.classes import UNARMED
from systems.queries.classes import can_reach as can_reach
from systems.queries.grid import PLAIN, grid, grid_for, is_ordinary
from systems.queries.lasting import has_abilities, is_forbidden
from systems.queries.memo import per_view
from systems.queries.modifiers import changed, hit_changes, stats, unit_changes
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line, sight


class Blow(NamedTuple):
    """The numbers that `blow` went through."""

    view: View
    attacker: Entity
    victim: Entity
    at: Tile
    power: int
    aimed: int
    """The power after the weapon's share against an HQ."""
    stopped: int
    """The percent that cover stopped."""
    share: int
    """The percent of the cover that counted."""
    through: int
    """What got through the cover."""
    armour: int
    dealt: int


BLOWS: ContextVar[list[Blow] | None] = ContextVar("blows", default=None)
"""While this holds a list, each blow is noted in it. So a forecast can say why, whoever struck."""


def weapon_rules(view: View, weapon: Weapon) -> WeaponRules:
    rules: WeaponRules = getattr(view.ruleset.combat, weapon.kind)
    return rules


def is_sheltered(view: View, target: Entity) -> bool:
    """Whether it is a unit in a spawn zone, where nothing can hit it."""
    return Headquarters not in target.parts and target.tile in view.zones


def can_be_hit(view: View, attacker: Entity, target: Entity) -> bool:
    return _is_exposed(view, attacker.owner, target) and can_reach(view, attacker, target)


def _is_exposed(view: View, player: int | None, target: Entity) -> bool:
    return (
        are_enemies(view, player, target.owner)
        and target.parts[Health].current > 0
        and not is_sheltered(view, target)
    )


def can_fire(unit: Entity) -> bool:
    """Whether it has a weapon, and a whole turn's action points are enough for it."""
    parts = unit.parts
    return Weapon in parts and ActionPoints in parts and parts[ActionPoints].max >= parts[Weapon].ap


def can_fire_from(view: View, unit: Entity, origin: Tile) -> bool:
    """Whether the unit could fire in this turn, having moved to `origin` if that is not its tile."""
    if Weapon not in unit or in_reserve(view, origin) or is_forbidden(view, unit, "attack"):
        return False
    moved = Unsettled in unit or origin != unit.tile
    return not moved or weapon_rules(view, unit[Weapon]).fires_after_moving


def can_aim(view: View, unit: Entity, origin: Tile, tile: Tile) -> bool:
    """Whether the tile is in range, with the line or the spotter that the weapon needs."""
    numbers = stats(view, unit)
    if len(unit.tiles) > 1:
        origin = muzzle(view, unit, origin, tile)
    if not numbers.min_range <= distance(origin, tile) <= numbers.range or is_hq_too_far(view, origin, tile):
        return False
    rules = weapon_rules(view, unit.parts[Weapon])
    if rules.needs_line and not clear_line(view, origin, tile):
        return False
    return not rules.needs_spotter or tile in sight(view, unit.player)


def is_hq_too_far(view: View, origin: Tile, tile: Tile) -> bool:
    """Whether an HQ is on the tile, and the ruleset keeps it safe from that far away."""
    reach = view.ruleset.combat.hq_reach
    if reach is None or distance(origin, tile) <= reach:
        return False
    there = view.occupants.get(tile)
    return there is not None and Headquarters in there.parts and distance_to(origin, there) > reach


def hq_matters(ruleset: Ruleset) -> bool:
    """If not, nothing reaches an HQ and its loss would decide nothing. It is only where powers come from."""
    return ruleset.combat.hq_reach != 0 or "destroy_hq" in ruleset.victory


def hq_range(view: View, unit: Entity) -> int:
    """From how far the unit's weapon could hit an HQ."""
    own, reach = stats(view, unit).range, view.ruleset.combat.hq_reach
    return own if reach is None else min(own, reach)


def muzzle(view: View, unit: Entity, corner: Tile, tile: Tile) -> Tile:
    """The tile that a unit in this place fires from: its nearest, or else the nearest with a clear line."""
    own = sorted(tiles_at(unit, corner), key=lambda part: distance(part, tile))
    numbers = stats(view, unit)
    if distance(own[0], tile) < numbers.min_range or not weapon_rules(view, unit[Weapon]).needs_line:
        return own[0]
    in_range = (part for part in own if distance(part, tile) <= numbers.range)
    return next((part for part in in_range if clear_line(view, part, tile)), own[0])


def targets(view: View, unit: Entity, origin: Tile | None = None) -> list[Tile]:
    """The tiles that the unit could attack from where it stands, or after a move to `origin`, sorted."""
    origin = origin or unit.tile
    if not can_fire_from(view, unit, origin):
        return []
    (x, y), reach = origin, stats(view, unit).range + distance(unit.tile, unit.tiles[-1])
    return [
        tile
        for tile, target in _exposed(view, unit.owner)
        if abs(tile[0] - x) + abs(tile[1] - y) <= reach
        and can_reach(view, unit, target)
        and can_aim(view, unit, origin, tile)
    ]


@per_view
def _exposed(view: View, player: int | None) -> list[tuple[Tile, Entity]]:
    """What this player could hit with the right weapon, sorted by tile."""
    return [(tile, one) for tile, one in sorted(view.occupants.items()) if _is_exposed(view, player, one)]


def cover(view: View, tile: Tile, unit: Entity | None = None) -> int:
    """The percent of damage that is stopped on this tile, for this unit or else for whoever is there."""
    unit, trench = unit or view.occupants.get(tile), view.trenches.get(tile)
    if unit and (Vehicle in unit.parts or Headquarters in unit.parts):
        return 0
    changes = unit_changes(view, unit) if unit else {}
    if trench and (unit is None or fits_trench(view, unit)):
        ground = changed(changes, "trench_cover", trench[Trench].cover)
    elif unit and not is_ordinary(unit):
        if is_flying(view, unit):
            return 0
        ground = grid_for(view, unit).ground.get(unit.tile if tile in unit.tiles else tile, PLAIN).cover
    else:
        ground = grid(view).ground.get(tile, PLAIN).cover
    return min(changed(changes, "cover", ground), view.ruleset.combat.max_cover)


def damage(view: View, attacker: Entity, target: Tile, victim: Entity | None = None) -> int:
    """What a hit on this tile deals, from wherever it is fired. `victim` stands in for whoever is there."""
    return blow(view, attacker, stats(view, attacker).damage, target, victim)


def blow(
    view: View, attacker: Entity, power: int, at: Tile, victim: Entity | None = None, meets: int | None = None
) -> int:
    """What is left of `power` after percentages, then cover, then armour. `meets` is the share of cover."""
    victim, weapon = victim or view.occupants.get(at), attacker.get(Weapon) or UNARMED
    rules = weapon_rules(view, weapon)
    aimed = power
    if victim and Headquarters in victim.parts and is_unit(attacker):
        aimed = power * rules.against_hq * weapon.against_hq // 10_000
    shelter, armour = cover(view, at, victim), stats(view, victim).armour if victim else 0
    boosted, least = aimed, view.ruleset.combat.min_damage
    if victim and has_abilities(view.rules):
        boosted, shelter, armour = _with_hit_bonuses(view, attacker, victim, aimed, shelter, armour)
        if _takes_nothing(view, victim, attacker):
            boosted = least = 0
    share = rules.cover if meets is None else meets
    stopped = shelter * share // 100
    through = boosted * (100 - stopped) // 100
    dealt = max(least, through - armour)
    if (noted := BLOWS.get()) is not None and victim:
        noted.append(Blow(view, attacker, victim, at, power, aimed, stopped, share, through, armour, dealt))
    return dealt


def _takes_nothing(view: View, victim: Entity, attacker: Entity) -> bool:
    """Whether `damage_taken` is down by all of 100 %. Not even the ruleset's least damage is dealt then."""
    both = unit_changes(view, victim), hit_changes(view, victim, attacker)
    return any(changes.get("damage_taken", (0, 0))[1] <= -100 for changes in both)


def _with_hit_bonuses(
    view: View, attacker: Entity, victim: Entity, power: int, shelter: int, armour: int
) -> tuple[int, int, int]:
    """The three numbers after the bonuses that hold only between these two, and after `damage_taken`."""
    defence = hit_changes(view, victim, attacker)
    power = changed(hit_changes(view, attacker, victim), "damage", power)
    power = changed(defence, "damage_taken", changed(unit_changes(view, victim), "damage_taken", power))
    shelter = min(changed(defence, "cover", shelter), view.ruleset.combat.max_cover)
    return power, shelter, changed(defence, "armour", armour)


def has_shot_left(unit: Entity) -> bool:
    return Weapon in unit and ActionPoints in unit and unit[ActionPoints].left >= unit[Weapon].ap
