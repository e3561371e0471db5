"""Why a command of skills would be refused, and the ways to send it."""

from components import (
    ActionPoints,
    Entity,
    Phrase,
    Skill,
    Tile,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
    Weapon,
)
from systems.combat.checks import why_not_aim, why_not_hit
from systems.combat.queries import can_fire_from, is_hq_too_far
from systems.queries.board import distance_to, is_unit
from systems.queries.refusals import about_unit, too_few_points, why_not_act, why_not_own, wrong_phase
from systems.queries.sides import are_enemies
from systems.queries.sight import clear_line
from systems.queries.words import name_of, phrase
from systems.skills.queries import (
    can_target,
    extra_skills,
    has_morale,
    is_aimed,
    meets_conditions,
    powers,
    skill_ap,
    skill_id,
    skill_of,
    skill_range,
    skill_targets,
    suits,
    why_not_ready,
)


def why_not_use_skill(command: UseSkill | UseExtraSkill, view: View) -> Phrase | None:
    skill = command.skill if isinstance(command, UseExtraSkill) else ""
    if isinstance(command, UseExtraSkill) and not skill:
        return why_not_own(view, command.unit) or about_unit(
            view, view.occupants[command.unit], "refusal.which_skill"
        )
    return why_not_skill(view, command.unit, skill) or _why_not_target(
        view, view.occupants[command.unit], skill, command.target
    )


def why_not_use_power(command: UsePower, view: View) -> Phrase | None:
    if (holder := holder_of_power(view, command)) is None:
        return phrase("refusal.no_power")
    return why_not_ready(view, holder, command.skill) or _why_not_target(
        view, holder, command.skill, command.target
    )


def holder_of_power(view: View, command: UsePower) -> Entity | None:
    held = powers(view, view.turn.player)
    return next((holder for holder, id in held if id == command.skill and command.at in holder.tiles), None)


def _why_not_target(view: View, unit: Entity, id: str, target: Tile) -> Phrase | None:
    prefab = view.rules.prefabs[skill_id(view, unit, id)]
    skill = prefab[Skill]
    if can_target(view, unit, skill, unit.tile, target):
        return None
    if not suits(view, unit, skill, unit.tile, target):
        there = view.occupants.get(target)
        is_meant = skill.target == "enemy" and there and are_enemies(view, unit.owner, there.owner)
        safety = why_not_hit(view, unit, there) if there and is_meant else None
        return safety or phrase(f"refusal.aim_at_{skill.target}")
    if is_aimed(view, unit, skill, unit.tile, target):
        holds = meets_conditions(view, unit, skill, unit.tile, target)
        return phrase("refusal.no_way") if holds else phrase("refusal.conditions_fail", skill=name_of(prefab))
    if (
        skill.range is None
        and is_unit(unit)
        and Weapon in unit
        and (reason := why_not_aim(view, unit, target))
    ):
        return reason
    tiles, reach = distance_to(target, unit), skill_range(view, unit, skill)
    near = view.ruleset.combat.hq_reach or 0
    if skill.target == "enemy" and near <= reach and is_hq_too_far(view, unit.tile, target):
        return phrase("refusal.hq_too_far", reach=near)
    if tiles > reach:
        return phrase("refusal.skill_out_of_range", distance=tiles, reach=reach)
    blocked = skill.needs_line and not clear_line(view, unit.tile, target)
    return phrase("refusal.no_line" if blocked else "refusal.no_way")


def why_not_skill(view: View, tile: Tile, skill: str = "") -> Phrase | None:
    """The reason why the unit on this tile cannot use a skill now, whatever the target, or `None`."""
    unit = view.occupants.get(tile)
    has_it = unit is not None and (not skill or skill in extra_skills(view, unit))
    rules = skill_of(view, unit, skill) if unit and has_it else None
    if rules and rules.free:
        reason = (wrong_phase(view, "move") and wrong_phase(view, "attack")) or why_not_own(view, tile)
    else:
        reason = wrong_phase(view, "attack") or why_not_act(view, tile, "attack")
    if reason or unit is None:
        return reason
    if rules is None or ActionPoints not in unit:
        return about_unit(view, unit, "refusal.which_skill" if skill else "refusal.no_skill")
    if tile in view.zones:
        return phrase("refusal.in_reserve")
    return why_not_ready(view, unit, skill) or too_few_points(view, unit, skill_ap(unit, rules))


def why_no_target(view: View, unit: Entity, skill: Skill) -> Phrase:
    """The reason why a skill that is ready can be aimed nowhere."""
    is_fired = skill.range is None and skill.target != "self" and is_unit(unit) and Weapon in unit
    is_held_back = is_fired and not can_fire_from(view, unit, unit.tile)
    return (why_not_aim(view, unit, unit.tile) if is_held_back else None) or phrase("refusal.no_skill_target")


def uses(view: View, unit: Entity) -> list[UseSkill]:
    if not has_morale(view, unit) or why_not_skill(view, unit.tile):
        return []
    return [UseSkill(unit.tile, tile) for tile in skill_targets(view, unit)]


def extra_uses(view: View, unit: Entity) -> list[UseExtraSkill]:
    ready = (id for id in extra_skills(view, unit) if not why_not_skill(view, unit.tile, id))
    return [
        UseExtraSkill(unit.tile, tile, id) for id in ready for tile in skill_targets(view, unit, None, id)
    ]


def power_uses(view: View) -> list[UsePower]:
    ready = ((one, id) for one, id in powers(view, view.turn.player) if not why_not_ready(view, one, id))
    return [UsePower(one.tile, id, tile) for one, id in ready for tile in skill_targets(view, one, None, id)]
