"""What lasts for some turns: conditions on units, clouds on tiles, and healing."""

from dataclasses import replace

import esper

from components import (
    Affected,
    Cloud,
    CloudFormed,
    Conditions,
    Damage,
    FormCloud,
    Heal,
    Healed,
    Health,
    Impose,
    Owner,
    Recover,
    Timer,
    WearOff,
)
from systems.queries.board import field_army
from systems.queries.modifiers import stats
from systems.rules.acts import spawn
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import entity_of, look, number_of
from systems.world import change


class ConditionSystem(RuleSystem):
    """Counts turns down, and deals out what each turn brings."""

    @resolves(Impose)
    def impose(self, step: Impose) -> Consequences:
        if not esper.entity_exists(step.target):
            return
        unit, new = entity_of(step.target), step.condition
        others = (old for old in (unit.get(Conditions) or Conditions(())).active if old.skill != new.skill)
        esper.add_component(step.target, Conditions((*others, new)))
        yield Affected(unit.uid, unit.prefab, unit.player, unit.tile, new.skill)

    @resolves(Heal)
    def heal(self, step: Heal) -> Consequences:
        if not esper.entity_exists(step.target):
            return
        unit = entity_of(step.target)
        health = unit[Health]
        if amount := min(step.amount, health.max - health.current):
            change(step.target, Health, current=health.current + amount)
            yield Healed(unit.uid, unit.prefab, unit.player, unit.tile, amount, health.current + amount)

    @resolves(FormCloud)
    def form_cloud(self, step: FormCloud) -> Consequences:
        for old in look().clouds:
            if (old.prefab, old.tile) == (step.prefab, step.at):
                esper.delete_entity(number_of(old), immediate=True)
        cloud = spawn(step.prefab, step.at, step.player, Timer(step.turns))
        yield CloudFormed(cloud.uid, step.prefab, step.player, step.at)

    @resolves(Recover)
    def recover(self, step: Recover) -> Consequences:
        for entity, (owner, timer) in esper.get_components(Owner, Timer):
            if owner.player == step.player and timer.turns > 1:
                esper.add_component(entity, Timer(timer.turns - 1))
            elif owner.player == step.player:
                esper.delete_entity(entity, immediate=True)
        view = look()
        for unit in field_army(view, step.player):
            for condition in unit[Conditions].active if Conditions in unit else ():
                if condition.damage:
                    yield Damage(number_of(unit), condition.damage, by=condition.player, cause="condition")
            if healing := stats(view, unit).healing:
                yield Heal(number_of(unit), healing)

    @resolves(WearOff)
    def wear_off(self, step: WearOff) -> Consequences:
        view = look()
        for cloud in view.clouds:
            unit = view.occupants.get(cloud.tile)
            if unit and unit.owner == step.player and cloud[Cloud].damage:
                yield Damage(number_of(unit), cloud[Cloud].damage, by=cloud.owner, cause="cloud")
        for entity, (owner, conditions) in esper.get_components(Owner, Conditions):
            if owner.player != step.player:
                continue
            if left := tuple(replace(old, turns=old.turns - 1) for old in conditions.active if old.turns > 1):
                esper.add_component(entity, Conditions(left))
            else:
                esper.remove_component(entity, Conditions)
