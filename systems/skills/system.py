"""The rules of skills."""

import esper

from components import (
    ActionPoints,
    ChainCut,
    ChangeCounter,
    Deploy,
    Deployed,
    Entity,
    GoldChanged,
    Identity,
    Impact,
    Morale,
    Notice,
    Owner,
    Revealed,
    Skill,
    SkillUsed,
    Tile,
    Timer,
    UnitEffect,
    UseExtraSkill,
    UsePower,
    UseSkill,
    View,
)
from components.hiding import GiveAway
from components.skills import RevealArea
from systems.counters.queries import holder_of
from systems.effects.queries import impacts
from systems.effects.steps import MOST_STEPS, arrival, steps_of
from systems.queries.board import has_room, is_unit
from systems.queries.lasting import has_abilities
from systems.queries.making import make
from systems.queries.sides import are_enemies, players_left
from systems.queries.slots import is_crowded
from systems.reserve.queries import free_slots
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import count_use, new_uid, spawn, spend, spend_action
from systems.rules.snapshots import number_of, snapshot
from systems.skills.checks import holder_of_power
from systems.skills.queries import morale_cost, skill_ap, skill_occasion, user_of
from systems.world import change, create

MOST_REVEALS = 200


class SkillSystem(RuleSystem):
    """Uses a skill: each of its effects becomes a step for the system that owns that kind of change."""

    @resolves(UseSkill)
    def use_skill(self, step: UseSkill) -> Consequences:
        return self._use(snapshot().occupants[step.unit], "", step.target)

    @resolves(UseExtraSkill)
    def use_extra_skill(self, step: UseExtraSkill) -> Consequences:
        return self._use(snapshot().occupants[step.unit], step.skill, step.target)

    @resolves(UsePower)
    def use_power(self, step: UsePower) -> Consequences:
        holder = holder_of_power(snapshot(), step)
        assert holder
        return self._use(holder, step.skill, step.target)

    @resolves(Deploy)
    def deploy(self, step: Deploy) -> Consequences:
        view = snapshot()
        is_full = step.needs_place and len(view.army(step.player)) >= view.ruleset.economy.max_units
        if is_full or (step.needs_slot and free_slots(view, step.player) <= 0):
            return
        if view.rules.version > 1 and (is_crowded(view) or step.player not in players_left(view)):
            return
        if has_room(view, make(view.rules, step.prefab, -1, step.at), step.at):
            yield Deployed(spawn(step.prefab, step.at, step.player).uid, step.prefab, step.player, step.at)

    @resolves(RevealArea)
    def reveal(self, step: RevealArea) -> None:
        if len(esper.get_component(Revealed)) < MOST_REVEALS:
            uid = new_uid(step.source, step.centre, step.player)
            create(Identity(uid), Owner(step.player), Revealed(step.tiles), Timer(step.turns))

    def _use(self, holder: Entity, id: str, target: Tile) -> Consequences:
        view = snapshot()
        occasion = skill_occasion(view, holder, target, None, id)
        id, skill = occasion.source, view.rules.prefabs[occasion.source][Skill]
        yield from _pay(view, holder, id, skill)
        yield SkillUsed(
            holder.uid, holder.prefab, holder.player, holder.tile, id, target, occasion.area or ()
        )
        done: list[Impact] = []
        room = MOST_STEPS
        for effect in skill.effects:
            found = list(impacts(effect, occasion))
            steps = list(steps_of(effect, found, occasion))
            room -= len(steps)
            if room < 0 and view.rules.version > 1:
                yield ChainCut()
                break
            done += found
            for step in steps:
                if isinstance(step, RevealArea):
                    # At once, so that what else the skill does is already seen.
                    self.reveal(step)
                else:
                    yield step
        if has_abilities(view.rules):
            yield from _triggers(view, holder, occasion.other, done)
        yield from arrival(done)


def _pay(view: View, holder: Entity, id: str, skill: Skill) -> Consequences:
    number = number_of(holder)
    if is_unit(holder) and skill.free:
        change(number, ActionPoints, left=holder[ActionPoints].left - skill_ap(holder, skill))
    elif is_unit(holder):
        spend_action(number, skill_ap(holder, skill), "attack")
    if cost := morale_cost(view, holder, skill):
        change(number, Morale, current=holder[Morale].current - cost)
    # What takes no action could otherwise be used without end.
    wait = max(skill.cooldown, skill.free or not is_unit(holder))
    if wait or skill.charges:
        count_use(number_of(user_of(view, holder)), id, int(wait))
    if skill.gold:
        yield spend(holder.player, skill.gold)
        yield GoldChanged(holder.player, -skill.gold)
    for counter, cost in skill.spends.items():
        yield ChangeCounter(number_of(holder_of(view, holder, counter) or holder), counter, -cost)


def _triggers(view: View, holder: Entity, other: Entity | None, done: list[Impact]) -> Consequences:
    yield Notice("used_skill", holder, other)
    hit = (one.target for one in done if isinstance(one.effect, UnitEffect) and one.target)
    if enemies := {one.uid: one for one in hit if are_enemies(view, holder.owner, one.owner)}:
        yield GiveAway(number_of(holder))
        yield from (Notice("attacked", enemy, holder) for enemy in enemies.values())
