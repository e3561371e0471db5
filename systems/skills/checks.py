"""Why a command of skills would be refused, and the ways to send it."""

from components import Entity, Morale, Phrase, Tile, UseSkill, View, Weapon
from systems.combat.checks import why_not_aim
from systems.queries.board import distance, on_field
from systems.queries.refusals import about_unit, too_few_points, why_not_act, wrong_phase
from systems.queries.sight import clear_line
from systems.queries.words import phrase
from systems.skills.queries import can_target, skill_ap, skill_of, skill_range, skill_targets, suits


def why_not_use_skill(command: UseSkill, view: View) -> Phrase | None:
    if reason := why_not_skill(view, command.unit):
        return reason
    unit, target = view.occupants[command.unit], command.target
    skill = skill_of(view, unit)
    assert skill
    if can_target(view, unit, skill, unit.tile, target):
        return None
    if not suits(view, unit, skill, unit.tile, target):
        return phrase(f"refusal.aim_at_{skill.target}")
    if skill.range is None and Weapon in unit and (reason := why_not_aim(view, unit, target)):
        return reason
    tiles, reach = distance(unit.tile, target), skill_range(view, unit, skill)
    if tiles > reach:
        return phrase("refusal.skill_out_of_range", distance=tiles, reach=reach)
    blocked = skill.needs_line and not clear_line(view, unit.tile, target)
    return phrase("refusal.no_line" if blocked else "refusal.no_way")


def why_not_skill(view: View, tile: Tile) -> Phrase | None:
    """The reason why the unit on this tile cannot use its skill now, whatever the target, or `None`."""
    if reason := wrong_phase(view, "attack") or why_not_act(view, tile, "attack"):
        return reason
    unit = view.occupants[tile]
    if (skill := skill_of(view, unit)) is None:
        return about_unit(view, unit, "refusal.no_skill")
    if not on_field(view, tile):
        return phrase("refusal.in_reserve")
    if unit[Morale].current < skill.morale:
        return about_unit(view, unit, "refusal.no_morale", cost=skill.morale, morale=unit[Morale].current)
    return too_few_points(view, unit, skill_ap(unit))


def uses(view: View, unit: Entity) -> list[UseSkill]:
    tiles = [] if why_not_skill(view, unit.tile) else skill_targets(view, unit)
    return [UseSkill(unit.tile, tile) for tile in tiles]
