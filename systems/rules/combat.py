"""Attacks, and what follows from them: damage, death, remains and promotion."""

import esper

from components import (
    Attack,
    Attacked,
    CallBarrage,
    Credit,
    Damage,
    Damaged,
    Defeat,
    Destroy,
    Destroyed,
    Headquarters,
    Health,
    Hearten,
    Morale,
    Owner,
    Pound,
    Promote,
    Promoted,
    Rank,
    Rules,
    Weapon,
)
from systems.queries.combat import damage, weapon_rules
from systems.queries.economy import worth
from systems.queries.growth import promoted
from systems.queries.sides import are_enemies
from systems.rules.acts import become, spawn, spend_action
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
        if Morale in unit:
            yield Hearten(number_of(unit), "per_attack")
        if weapon_rules(view, unit[Weapon]).pounds:
            yield Pound(step.target)

    @resolves(Damage)
    def harm(self, step: Damage) -> Consequences:
        if not esper.entity_exists(step.target):
            return
        target = entity_of(step.target)
        lost = min(step.amount, target[Health].current)
        hp = target[Health].current - lost
        change(step.target, Health, current=hp)
        yield Damaged(target.uid, target.prefab, target.player, target.tile, lost, hp, step.cause)
        if Headquarters in target and (attacker := _culprit(step)) is not None:
            yield Credit(attacker, score=lost)
        if lost and hp == 0:
            yield Destroy(step.target, step.source, step.by)
        elif Morale in target and step.cause not in ("condition", "cloud", "flags"):
            yield Hearten(step.target, "per_hit")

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
        if (killer := _culprit(step)) is not None and are_enemies(view, killer, target.player):
            yield Credit(killer, kills=1, score=worth(target))
            if step.source is not None:
                yield Promote(step.source)
            if view.ruleset.doctrines:
                yield CallBarrage(killer)
        if "destroy_army" in view.ruleset.victory and len(view.army(target.player)) == 1:
            yield Defeat(target.player)

    @resolves(Promote)
    def promote(self, step: Promote) -> Consequences:
        if not esper.entity_exists(step.unit):
            return
        unit = entity_of(step.unit)
        grown = promoted(single(Rules).ruleset, unit)
        if grown is not unit:
            become(step.unit, grown)
            yield Promoted(unit.uid, unit.prefab, unit.player, unit.tile, grown[Rank].level)


def _culprit(step: Damage | Destroy) -> int | None:
    if step.source is not None and esper.entity_exists(step.source):
        return esper.component_for_entity(step.source, Owner).player
    return step.by
