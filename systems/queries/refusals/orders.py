"""Objections to the orders that a unit is given."""

from components import (
    Attack,
    Dig,
    Entity,
    Headquarters,
    Mobility,
    Morale,
    Move,
    Phrase,
    Spade,
    Tile,
    UseSkill,
    Vehicle,
    View,
    Weapon,
)
from systems.queries.board import distance, in_reserve, on_field, terrain_at
from systems.queries.combat import can_aim, can_be_hit, can_fire_from, weapon_rules
from systems.queries.grid import grid
from systems.queries.modifiers import stats
from systems.queries.movement import lacks_slot, longest_move, move_cost, reachable
from systems.queries.refusals.common import (
    about,
    objection,
    outside,
    too_tiring,
    why_not_act,
)
from systems.queries.reserve import field_slots
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line
from systems.queries.skills import can_target, skill_ap, skill_of, skill_range, suits
from systems.queries.words import phrase


@objection.register
def _to_move(command: Move, view: View) -> Phrase | None:
    if reason := outside(view, "move") or why_not_act(view, command.unit):
        return reason
    unit, to = view.occupants[command.unit], command.to
    if Mobility not in unit:
        return about(view, unit, "refusal.cannot_move")
    if terrain_at(view.board, to) is None:
        return phrase("refusal.off_board", x=to[0], y=to[1])
    if not on_field(view, to):
        return phrase("refusal.into_zone" if to in view.zones else "refusal.impassable")
    if to in view.occupants:
        return phrase("refusal.occupied")
    if lacks_slot(view, unit):
        return phrase("refusal.no_slot", slots=field_slots(view, unit.player))
    tiles, reach = distance(unit.tile, to), longest_move(view, unit)
    if tiles > reach:
        return about(view, unit, "refusal.too_far", distance=tiles, reach=reach)
    if to not in reachable(view, unit):
        return about(view, unit, "refusal.no_path", reach=reach)
    return too_tiring(view, unit, move_cost(view, unit, to))


@objection.register
def _to_dig(command: Dig, view: View) -> Phrase | None:
    if view.ruleset.trench is None:
        return phrase("refusal.no_trenches")
    if view.turn.phase == "buy":
        return phrase("refusal.dig_in_buy")
    if reason := why_not_act(view, command.unit):
        return reason
    unit = view.occupants[command.unit]
    if Spade not in unit or Vehicle in unit:
        return about(view, unit, "refusal.cannot_dig")
    if not on_field(view, unit.tile):
        return phrase("refusal.dig_in_zone")
    if unit.tile in view.trenches:
        return phrase("refusal.already_dug")
    if not grid(view).ground[unit.tile].diggable:
        return phrase("refusal.hard_ground")
    return too_tiring(view, unit, unit[Spade].ap)


@objection.register
def _to_attack(command: Attack, view: View) -> Phrase | None:
    if reason := outside(view, "attack") or why_not_act(view, command.unit):
        return reason
    unit, target = view.occupants[command.unit], view.occupants.get(command.target)
    if (weapon := unit.get(Weapon)) is None:
        return about(view, unit, "refusal.cannot_attack")
    if target is None:
        return phrase("refusal.no_target", x=command.target[0], y=command.target[1])
    if not are_enemies(view, unit.owner, target.owner):
        return phrase("refusal.own_side")
    if not can_be_hit(view, unit, target):
        return phrase("refusal.sheltered" if Headquarters not in target else "refusal.ruin")
    aims = target.tiles if view.ruleset.combat.whole_hq else (command.target,)
    reasons = [
        _badly_aimed(view, unit, aim) for aim in sorted(aims, key=lambda aim: distance(unit.tile, aim))
    ]
    return reasons[0] if all(reasons) else too_tiring(view, unit, weapon.ap)


@objection.register
def _to_use_skill(command: UseSkill, view: View) -> Phrase | None:
    if reason := why_not_skill(view, command.unit):
        return reason
    unit, target = view.occupants[command.unit], command.target
    skill = skill_of(view, unit)
    assert skill
    if can_target(view, unit, skill, unit.tile, target):
        return None
    if not suits(view, unit, skill, unit.tile, target):
        return phrase(f"refusal.aim_at_{skill.target}")
    if skill.range is None and Weapon in unit and (reason := _badly_aimed(view, unit, target)):
        return reason
    tiles, reach = distance(unit.tile, target), skill_range(view, unit, skill)
    if tiles > reach:
        return phrase("refusal.skill_out_of_range", distance=tiles, reach=reach)
    blocked = skill.needs_line and not clear_line(view, unit.tile, target)
    return phrase("refusal.no_line" if blocked else "refusal.no_way")


def why_not_skill(view: View, tile: Tile) -> Phrase | None:
    """The reason why the unit on this tile cannot use its skill now, whatever the target, or `None`."""
    if reason := outside(view, "attack") or why_not_act(view, tile):
        return reason
    unit = view.occupants[tile]
    if (skill := skill_of(view, unit)) is None:
        return about(view, unit, "refusal.no_skill")
    if not on_field(view, tile):
        return phrase("refusal.in_reserve")
    if unit[Morale].current < skill.morale:
        return about(view, unit, "refusal.no_morale", cost=skill.morale, morale=unit[Morale].current)
    return too_tiring(view, unit, skill_ap(unit))


def _badly_aimed(view: View, unit: Entity, target: Tile) -> Phrase | None:
    if not can_fire_from(view, unit, unit.tile):
        return (
            phrase("refusal.in_reserve")
            if in_reserve(view, unit.tile)
            else about(view, unit, "refusal.moved")
        )
    if can_aim(view, unit, unit.tile, target):
        return None
    tiles, numbers = distance(unit.tile, target), stats(view, unit)
    if tiles > numbers.range:
        return about(view, unit, "refusal.out_of_range", distance=tiles, reach=numbers.range)
    if tiles < numbers.min_range:
        return about(view, unit, "refusal.too_close", distance=tiles, reach=numbers.min_range)
    blocked = weapon_rules(view, unit[Weapon]).needs_line and not clear_line(view, unit.tile, target)
    return phrase("refusal.no_line" if blocked else "refusal.unspotted")
