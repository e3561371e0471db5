"""The rules of attacks, and of what follows from them: damage, death, remains and promotion."""

import esper

from components import (
    Attack,
    Attacked,
    Damage,
    Damaged,
    Death,
    Destroy,
    Destroyed,
    Endure,
    Fired,
    Headquarters,
    Health,
    Owner,
    Promote,
    Promoted,
    Rank,
    Rules,
    Step,
    Weapon,
    Wound,
)
from systems.combat.queries import can_fire, damage
from systems.queries.grid import grid, is_ordinary
from systems.queries.growth import promoted
from systems.queries.lasting import has_abilities, lasting
from systems.queries.sides import are_enemies
from systems.queries.soldiers import rises_by_experience
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import become, spawn, spend_action
from systems.rules.snapshots import entity_of, is_on_board, number_of, snapshot
from systems.world import change, delete, single


class CombatSystem(RuleSystem):
    """Deals all harm. It rolls no dice."""

    @resolves(Attack)
    def attack(self, step: Attack) -> Consequences:
        view = snapshot()
        unit, target = view.occupants.get(step.unit), view.occupants.get(step.target)
        if has_abilities(view.rules) and not (
            unit and target and can_fire(unit) and are_enemies(view, unit.owner, target.owner)
        ):
            # The target has struck first, or got away.
            return
        assert unit and target
        spend_action(number_of(unit), unit[Weapon].ap, "attack")
        yield Attacked(unit.uid, unit.prefab, unit.player, unit.tile, step.target)
        yield Damage(number_of(target), damage(view, unit, step.target), source=number_of(unit))
        yield Fired(number_of(unit))

    @resolves(Damage)
    def harm(self, step: Damage) -> Consequences:
        if not is_on_board(step.target):
            return
        target = entity_of(step.target)
        is_deadly = step.amount >= target[Health].current
        endures = is_deadly and has_abilities(single(Rules)) and lasting(snapshot(), target, Endure)
        lost = min(step.amount, max(0, target[Health].current - bool(endures)))
        hp = target[Health].current - lost
        change(step.target, Health, current=hp)
        yield Damaged(target.uid, target.prefab, target.player, target.tile, lost, hp, step.cause)
        yield Wound(step.target, lost, step.cause, _culprit(step), step.source)
        if lost and hp == 0:
            yield Destroy(step.target, step.source, step.by)

    @resolves(Destroy)
    def destroy(self, step: Destroy) -> Consequences:
        if not is_on_board(step.target):
            return
        view, target = snapshot(), entity_of(step.target)
        yield Destroyed(target.uid, target.prefab, target.player, target.tile)
        if Headquarters in target:
            # The ruin stays on the board.
            yield Death(target, None, None)
            return
        delete(step.target)
        sinks = not is_ordinary(target) and target.tile not in grid(view).ground
        if view.ruleset.remains and target.tile not in view.remains and not sinks:
            spawn(view.ruleset.remains, target.tile)
        killer = _culprit(step)
        yield Death(target, killer if are_enemies(view, killer, target.player) else None, step.source)

    @resolves(Promote)
    def promote(self, step: Promote) -> Consequences:
        if not is_on_board(step.unit):
            return
        unit = entity_of(step.unit)
        grown = promoted(single(Rules).ruleset, unit)
        if grown is not unit:
            become(step.unit, grown)
            yield Promoted(unit.uid, unit.prefab, unit.player, unit.tile, grown[Rank].level)


def promote_killer(death: Death) -> list[Step]:
    if death.killer is None or death.source is None:
        return []
    waits = is_on_board(death.source) and rises_by_experience(single(Rules).ruleset, entity_of(death.source))
    return [] if waits else [Promote(death.source)]


def _culprit(step: Damage | Destroy) -> int | None:
    if step.source is not None and esper.entity_exists(step.source):
        return esper.component_for_entity(step.source, Owner).player
    return step.by
