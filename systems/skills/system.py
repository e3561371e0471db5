"""The rules of skills."""

import esper

from components import (
    Advance,
    Afflict,
    ApplyCondition,
    Arrive,
    ChangeTerrain,
    Condition,
    Damage,
    Deploy,
    Deployed,
    Entity,
    FormCloud,
    Harm,
    Heal,
    Identity,
    Mend,
    Morale,
    Owner,
    Push,
    Release,
    Reshape,
    Reveal,
    Revealed,
    ShellHit,
    Shove,
    SkillUsed,
    Summon,
    Timer,
    UseSkill,
    Walk,
)
from systems.queries.board import on_field
from systems.queries.fog import known_to
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import new_uid, spawn, spend_action
from systems.rules.snapshots import number_of, snapshot
from systems.skills.effects import Impact, impacts
from systems.skills.queries import skill_ap, skill_area, skill_of
from systems.world import change


class SkillSystem(RuleSystem):
    """Uses a skill: each of its effects becomes a step for the system that owns that kind of change."""

    @resolves(UseSkill)
    def use_skill(self, step: UseSkill) -> Consequences:
        view = snapshot()
        unit = view.occupants[step.unit]
        user, morale, skill = number_of(unit), unit[Morale], skill_of(view, unit)
        assert skill
        area = tuple(skill_area(view, unit, step.target))
        spend_action(user, skill_ap(unit), "attack")
        change(user, Morale, current=morale.current - skill.morale)
        yield SkillUsed(unit.uid, unit.prefab, unit.player, unit.tile, morale.skill, step.target, area)
        walked = False
        for effect in skill.effects:
            if isinstance(effect, Reveal):
                uid = new_uid(morale.skill, step.target, unit.player)
                esper.create_entity(Identity(uid), Owner(unit.player), Revealed(area), Timer(effect.turns))
                continue
            # A path is planned by what the player knows; all else touches whoever is truly there.
            planner = known_to(view, unit.player) if isinstance(effect, Advance) else view
            for impact in impacts(planner, unit, effect, step.target):
                walked |= isinstance(effect, Advance)
                yield from _carry_out(impact, unit)
            if isinstance(effect, Harm) and effect.pounds:
                yield from map(ShellHit, area)
        if walked:
            yield Arrive(user)

    @resolves(Deploy)
    def deploy(self, step: Deploy) -> Consequences:
        view = snapshot()
        if step.at not in view.occupants and on_field(view, step.at):
            yield Deployed(spawn(step.prefab, step.at, step.player).uid, step.prefab, step.player, step.at)


def _carry_out(impact: Impact, unit: Entity) -> Consequences:
    effect, target = impact.effect, number_of(impact.target or unit)
    match effect:
        case Harm():
            yield Damage(target, impact.amount, number_of(unit), unit.player, "skill")
        case Mend():
            yield Heal(target, impact.amount)
        case Afflict():
            skill = unit[Morale].skill
            yield ApplyCondition(
                target, Condition(skill, unit.player, effect.turns, effect.modifiers, effect.damage)
            )
        case Push():
            yield Shove(target, impact.path)
        case Advance():
            yield Walk(target, impact.path)
        case Reshape():
            yield ChangeTerrain(impact.tile, effect.terrain)
        case Summon():
            yield Deploy(effect.unit, unit.player, impact.tile)
        case Release():
            yield FormCloud(effect.cloud, unit.player, impact.tile, effect.turns)
