"""Attacks, and what follows from them: damage, death, remains and promotion."""

import esper

from components import (
    Attack,
    Attacked,
    Credit,
    Damage,
    Damaged,
    Defeat,
    Destroy,
    Destroyed,
    Headquarters,
    Health,
    Owner,
    Promote,
    Promoted,
    Rank,
    Rules,
    Weapon,
)
from systems.queries.combat import damage, promoted
from systems.queries.economy import worth
from systems.rules.acts import spawn, spend_action
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import entity_of, look, number_of
from systems.world import change, single


class CombatSystem(RuleSystem):
    """Deals all harm. It rolls no dice."""

    @resolves(Attack)
    def attack(self, step: Attack) -> Consequences:
        view = look()
        unit, target = view.occupants[step.unit], view.occupants[step.target]
        spend_action(number_of(unit), unit[Weapon].ap)
        yield Attacked(unit.uid, unit.prefab, unit.player, step.unit, step.target)
        yield Damage(number_of(target), damage(view, unit, step.target), source=number_of(unit))

    @resolves(Damage)
    def harm(self, step: Damage) -> Consequences:
        if not esper.entity_exists(step.target):
            return
        target = entity_of(step.target)
        lost = min(step.amount, target[Health].current)
        hp = target[Health].current - lost
        change(step.target, Health, current=hp)
        yield Damaged(target.uid, target.prefab, target.player, target.tile, lost, hp)
        if Headquarters in target and (attacker := _owner(step.source)):
            yield Credit(attacker.player, score=lost)
        if lost and hp == 0:
            yield Destroy(step.target, step.source)

    @resolves(Destroy)
    def destroy(self, step: Destroy) -> Consequences:
        if not esper.entity_exists(step.target):
            return
        view, target = look(), entity_of(step.target)
        yield Destroyed(target.uid, target.prefab, target.player, target.tile)
        if Headquarters in target:
            # The ruin stays on the board.
            if "destroy_hq" in view.ruleset.victory:
                yield Defeat(target.player)
            return
        esper.delete_entity(step.target, immediate=True)
        if view.ruleset.remains and target.tile not in view.remains:
            spawn(view.ruleset.remains, target.tile)
        yield Credit(target.player, losses=1)
        if step.source is not None and (killer := _owner(step.source)):
            yield Credit(killer.player, kills=1, score=worth(target))
            yield Promote(step.source)
        if "destroy_army" in view.ruleset.victory and len(view.army(target.player)) == 1:
            yield Defeat(target.player)

    @resolves(Promote)
    def promote(self, step: Promote) -> Consequences:
        if not esper.entity_exists(step.unit):
            return
        unit = entity_of(step.unit)
        grown = promoted(single(Rules).ruleset, unit)
        if grown is not unit:
            for part in grown.parts.values():
                esper.add_component(step.unit, part)
            yield Promoted(unit.uid, unit.prefab, unit.player, unit.tile, grown[Rank].level)


def _owner(entity: int | None) -> Owner | None:
    return None if entity is None else esper.try_component(entity, Owner)
