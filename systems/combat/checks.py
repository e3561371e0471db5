"""Why a command of combat would be refused, and the ways to send it."""

from collections.abc import Iterator

from components import Attack, Entity, Headquarters, Phrase, Prefab, Tile, View, Weapon
from systems.combat.queries import (
    can_aim,
    can_be_hit,
    can_fire_from,
    can_reach,
    is_hq_too_far,
    muzzle,
    targets,
    weapon_rules,
)
from systems.queries.board import distance_to, in_reserve
from systems.queries.classes import UNARMED, beyond
from systems.queries.modifiers import stats
from systems.queries.refusals import about_unit, too_few_points, why_forbidden, why_not_act, wrong_phase
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line
from systems.queries.words import joined, name_of, phrase


def why_not_attack(command: Attack, view: View) -> Phrase | None:
    if reason := wrong_phase(view, "attack") or why_not_act(view, command.unit, "attack"):
        return reason
    unit, target = view.occupants[command.unit], view.occupants.get(command.target)
    if (weapon := unit.get(Weapon)) is None:
        return about_unit(view, unit, "refusal.cannot_attack")
    if target is None:
        return phrase("refusal.no_target", x=command.target[0], y=command.target[1])
    if not are_enemies(view, unit.owner, target.owner):
        return phrase("refusal.own_side")
    if reason := why_not_hit(view, unit, target):
        return reason
    aims = target.tiles if view.ruleset.combat.whole_hq or Headquarters not in target else (command.target,)
    reasons = [why_not_aim(view, unit, aim) for aim in sorted(aims, key=lambda aim: distance_to(aim, unit))]
    return reasons[0] if all(reasons) else too_few_points(view, unit, weapon.ap)


def why_not_hit(view: View, unit: Entity, enemy: Entity) -> Phrase | None:
    """The reason why the unit could not hit this enemy from anywhere, or `None`."""
    if can_be_hit(view, unit, enemy):
        return None
    lost = phrase("refusal.sheltered" if Headquarters not in enemy else "refusal.ruin")
    return why_not_reach(view, unit, enemy) or lost


def why_not_reach(view: View, unit: Entity, target: Entity) -> Phrase | None:
    """The reason why the unit's weapon is none for a target of this class, or `None`."""
    if can_reach(view, unit, target):
        return None
    weapon, prefabs = unit.get(Weapon) or UNARMED, view.rules.prefabs
    missed = beyond(view.rules, weapon, target)
    names = joined("list", [name_of(prefabs.get(id) or Prefab(id)) for id in missed or weapon.only])
    key = "refusal.out_of_reach" if missed else "refusal.hits_only"
    return phrase(key, unit=name_of(prefabs[unit.prefab]), traits=names)


def why_not_aim(view: View, unit: Entity, target: Tile) -> Phrase | None:
    if not can_fire_from(view, unit, unit.tile):
        return why_forbidden(view, unit, "attack") or (
            phrase("refusal.in_reserve")
            if in_reserve(view, unit.tile)
            else about_unit(view, unit, "refusal.moved")
        )
    if can_aim(view, unit, unit.tile, target):
        return None
    tiles, numbers = distance_to(target, unit), stats(view, unit)
    # Of the two limits, the nearer one is what the unit must get within.
    reach = view.ruleset.combat.hq_reach or 0
    if reach <= numbers.range and is_hq_too_far(view, muzzle(view, unit, unit.tile, target), target):
        return phrase("refusal.hq_too_far", reach=reach)
    if tiles > numbers.range:
        return about_unit(view, unit, "refusal.out_of_range", distance=tiles, reach=numbers.range)
    if tiles < numbers.min_range:
        return about_unit(view, unit, "refusal.too_close", distance=tiles, reach=numbers.min_range)
    origin = muzzle(view, unit, unit.tile, target)
    blocked = weapon_rules(view, unit[Weapon]).needs_line and not clear_line(view, origin, target)
    return phrase("refusal.no_line" if blocked else "refusal.unspotted")


def attacks(view: View, unit: Entity) -> Iterator[Attack]:
    tiles = {tile for target in targets(view, unit) for tile in view.occupants[target].tiles}
    return (Attack(unit.tile, tile) for tile in sorted(tiles))
