"""The rules of the changes that only effects make."""

from dataclasses import replace

import esper

from components import (
    ActionPoints,
    Carried,
    ChangeGold,
    ChangeKind,
    ChangeOwner,
    Cloud,
    Conditions,
    Converted,
    Crossed,
    Defeat,
    GoldChanged,
    Morale,
    Owner,
    Position,
    Purse,
    Refreshed,
    Relocate,
    Relocated,
    Remove,
    Removed,
    Size,
    Step,
    Transformed,
    TrenchMade,
)
from components.changes import EndConditions, MakeTrench, Restore
from systems.effects.placing import can_swap
from systems.queries.board import has_room, is_unit, on_field
from systems.queries.making import remade
from systems.queries.sides import is_wiped_out, players_left
from systems.queries.turns import BOTH
from systems.reserve.queries import free_slots
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import adopted_by, become, earn, spawn
from systems.rules.snapshots import number_of, on_board, seat, snapshot
from systems.world import change, delete, drop, put


class EffectSystem(RuleSystem):
    """Changes what a unit is, whose it is and where. One that has left the board is left alone."""

    @resolves(ChangeKind)
    def change_kind(self, step: ChangeKind) -> Consequences:
        if (old := on_board(step.unit)) is None:
            return
        view = snapshot()
        new = remade(old, view.rules, step.prefab, adopted_by(old.owner))
        in_zone_as_before = old.tile in view.zones and new.get(Size) == old.get(Size)
        if in_zone_as_before or has_room(view, new, old.tile):
            for kind in old.parts.keys() - new.parts.keys():
                drop(step.unit, kind)
            become(step.unit, new)
            yield Transformed(new.uid, new.prefab, new.player, new.tile, old.prefab)

    @resolves(ChangeOwner)
    def change_owner(self, step: ChangeOwner) -> Consequences:
        view, unit = snapshot(), on_board(step.unit)
        if unit is None or unit.owner == step.player or step.player not in players_left(view):
            return
        if len(view.army(step.player)) >= view.ruleset.economy.max_units:
            return
        for one in (unit, *(rider for rider in view.holding(Carried) if rider[Carried].by == unit.uid)):
            put(number_of(one), Owner(step.player))
            if ActionPoints in one:
                change(number_of(one), ActionPoints, left=0, acted_in=BOTH)
        yield Converted(unit.uid, unit.prefab, step.player, unit.tile, unit.player)
        yield from _defeat_if_none_left(unit.player)

    @resolves(Remove)
    def remove(self, step: Remove) -> Consequences:
        if thing := on_board(step.target):
            yield Removed(thing.uid, thing.prefab, thing.owner, thing.tile)
            delete(step.target)
            if is_unit(thing):
                yield from _defeat_if_none_left(thing.player)

    @resolves(Restore)
    def restore(self, step: Restore) -> Consequences:
        if (unit := on_board(step.unit)) is None:
            return
        if points := unit.get(ActionPoints):
            left = max(0, min(points.max, points.left + step.ap))
            put(step.unit, replace(points, left=left, acted_in=_unspent(points, step.again)))
        if (morale := unit.get(Morale)) and (rules := snapshot().ruleset.morale):
            change(step.unit, Morale, current=max(0, min(rules.max, morale.current + step.morale)))
        yield Refreshed(unit.uid, unit.prefab, unit.player, unit.tile)

    @resolves(Relocate)
    def relocate(self, step: Relocate) -> Consequences:
        view, thing = snapshot(), on_board(step.target)
        if thing is None:
            return
        if Cloud in thing and not on_field(view, step.to):
            yield Remove(step.target)
            return
        if step.partner is not None:
            other = on_board(step.partner)
            moves = (
                [(thing, other.tile), (other, thing.tile)] if other and can_swap(view, thing, other) else []
            )
        elif Cloud in thing:
            moves = [(thing, step.to)]
        else:
            has_slot = thing.tile not in view.zones or free_slots(view, thing.player) > 0
            moves = [(thing, step.to)] if has_slot and has_room(view, thing, step.to) else []
        numbers = [number_of(one) for one, _ in moves]
        for number, (_, tile) in zip(numbers, moves, strict=True):
            put(number, Position(*tile))
        for number, (one, tile) in zip(numbers, moves, strict=True):
            yield Relocated(one.uid, one.prefab, one.player, tile)
            if is_unit(one):
                yield Crossed(number, (tile,))

    @resolves(ChangeGold)
    def change_gold(self, step: ChangeGold) -> Consequences:
        if step.gold < 0:
            held = esper.component_for_entity(seat(step.player), Purse).gold
            gold = max(step.gold, -held)
            change(seat(step.player), Purse, gold=held + gold)
        else:
            gold = earn(step.player, step.gold)
        if gold:
            yield GoldChanged(step.player, gold)

    @resolves(EndConditions)
    def end_conditions(self, step: EndConditions) -> None:
        if (unit := on_board(step.unit)) and Conditions in unit:
            drop(step.unit, Conditions)
            if left := tuple(one for one in unit[Conditions].active if one.player not in step.players):
                put(step.unit, Conditions(left))

    @resolves(MakeTrench)
    def make_trench(self, step: MakeTrench) -> Consequences:
        view = snapshot()
        if view.ruleset.trench and on_field(view, step.at) and step.at not in view.trenches:
            yield TrenchMade(spawn(view.ruleset.trench, step.at).uid, step.at)


def _unspent(points: ActionPoints, again: str | None) -> str | None:
    if again in ("both", points.acted_in):
        return None
    if again and points.acted_in == BOTH:
        return "attack" if again == "move" else "move"
    return points.acted_in


def _defeat_if_none_left(player: int) -> list[Step]:
    view = snapshot()
    return [Defeat(player)] if is_wiped_out(view, player) else []
