"""The rules of conditions, clouds and healing."""

from dataclasses import replace

import esper

from components import (
    Affected,
    ApplyCondition,
    Cloud,
    CloudFormed,
    Conditions,
    Damage,
    FormCloud,
    Heal,
    Healed,
    Health,
    Owner,
    Recover,
    Rules,
    Step,
    Timer,
    TurnEnd,
    WearOff,
)
from systems.conditions.queries import conditions_of
from systems.queries.board import field_army
from systems.queries.classes import can_reach
from systems.queries.lasting import has_abilities, is_immune
from systems.queries.modifiers import stats
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import spawn
from systems.rules.snapshots import number_of, on_board, snapshot
from systems.world import change, delete, drop, put, single

MOST_CLOUDS = 600
"""With this many on the board, no more form."""


class ConditionSystem(RuleSystem):
    """Puts conditions on units and clouds on tiles, counts them down, and deals their harm and healing."""

    @resolves(ApplyCondition)
    def apply_condition(self, step: ApplyCondition) -> Consequences:
        unit, new = on_board(step.target), step.condition
        if unit is None:
            return
        others = (old for old in conditions_of(unit) if (old.skill, old.effect) != (new.skill, new.effect))
        put(step.target, Conditions((*others, new)))
        yield Affected(unit.uid, unit.prefab, unit.player, unit.tile, new.skill)

    @resolves(Heal)
    def heal(self, step: Heal) -> Consequences:
        if (unit := on_board(step.target)) is None:
            return
        health = unit[Health]
        if amount := min(step.amount, health.max - health.current):
            change(step.target, Health, current=health.current + amount)
            yield Healed(unit.uid, unit.prefab, unit.player, unit.tile, amount, health.current + amount)

    @resolves(FormCloud)
    def form_cloud(self, step: FormCloud) -> Consequences:
        for old in snapshot().clouds:
            if (old.prefab, old.tile) == (step.prefab, step.at):
                delete(number_of(old))
        if len(esper.get_component(Cloud)) >= MOST_CLOUDS and single(Rules).version > 1:
            return
        cloud = spawn(step.prefab, step.at, step.player, Timer(step.turns))
        yield CloudFormed(cloud.uid, step.prefab, step.player, step.at)

    @resolves(Recover)
    def recover(self, step: Recover) -> Consequences:
        for entity, (owner, timer) in esper.get_components(Owner, Timer):
            if owner.player == step.player and timer.turns > 1:
                put(entity, Timer(timer.turns - 1))
            elif owner.player == step.player:
                delete(entity)
        view = snapshot()
        for unit in field_army(view, step.player):
            for condition in conditions_of(unit):
                if condition.damage:
                    yield Damage(number_of(unit), condition.damage, by=condition.player, cause="condition")
            if healing := stats(view, unit).healing:
                yield Heal(number_of(unit), healing)

    @resolves(WearOff)
    def wear_off(self, step: WearOff) -> Consequences:
        view = snapshot()
        # A big unit in several clouds of one kind is hurt once.
        covered = [(cloud, view.occupants.get(cloud.tile)) for cloud in view.clouds]
        for cloud, unit in {(one.prefab, one.owner, unit): (one, unit) for one, unit in covered}.values():
            if (
                unit
                and unit.owner == step.player
                and cloud[Cloud].damage
                and can_reach(view, cloud, unit)
                and not is_immune(view, unit, cloud.prefab)
            ):
                yield Damage(number_of(unit), cloud[Cloud].damage, by=cloud.owner, cause="cloud")
        for entity, (owner, conditions) in esper.get_components(Owner, Conditions):
            if owner.player != step.player:
                continue
            if left := tuple(replace(old, turns=old.turns - 1) for old in conditions.active if old.turns > 1):
                put(entity, Conditions(left))
            else:
                drop(entity, Conditions)


def run_down(step: TurnEnd) -> list[Step]:
    """Only skills and abilities leave anything that wears off."""
    rules = single(Rules)
    return [WearOff(step.player)] if rules.ruleset.morale or has_abilities(rules) else []
