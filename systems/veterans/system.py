"""The rules of named soldiers' records."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple

import esper

from components import Carried, Death, Entity, Promote, Remove, Rules, Sell, Step
from components.phase import Eliminate
from components.transport import LosePassengers
from components.veterans import (
    CountKill,
    Departed,
    NoteDeparture,
    NoteLevel,
    PerkEarned,
    Soldier,
    SoldierFell,
)
from systems.queries.growth import level_of
from systems.queries.soldiers import departure_of, level_for
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import entity_of, is_on_board, on_board, seat, snapshot
from systems.world import change, put, single


class VeteranSystem(RuleSystem):
    """Counts named soldiers' kills, and keeps the records of those who leave the match."""

    @resolves(CountKill)
    def count_kill(self, step: CountKill) -> Consequences:
        unit = entity_of(step.unit)
        soldier = unit[Soldier]
        change(step.unit, Soldier, kills=soldier.kills + 1)
        if level_for(single(Rules).ruleset, soldier.battles + soldier.kills + 1) > level_of(unit):
            yield Promote(step.unit)

    @resolves(NoteLevel)
    def note_level(self, step: NoteLevel) -> Consequences:
        if (unit := on_board(step.unit)) and level_of(unit) > step.level:
            yield PerkEarned(unit.uid, unit.prefab, unit.player, unit.tile)

    @resolves(NoteDeparture)
    def note_departure(self, step: NoteDeparture) -> Consequences:
        earlier = esper.try_component(seat(step.player), Departed) or Departed()
        put(seat(step.player), Departed((*earlier.soldiers, step.departure)))
        if step.event:
            yield step.event


def after_death(death: Death) -> Iterator[Step]:
    unit, source = death.victim, death.source
    if who := unit.get(Soldier):
        news = SoldierFell(unit.uid, unit.prefab, unit.player, unit.tile, *astuple(who))
        yield NoteDeparture(unit.player, departure_of(unit, fell=True), news)
    if death.killer is not None and source and is_on_board(source) and esper.has_component(source, Soldier):
        yield CountKill(source)


def after_promotion(step: Promote) -> list[Step]:
    soldier = esper.try_component(step.unit, Soldier) if esper.entity_exists(step.unit) else None
    return [NoteLevel(step.unit, level_of(entity_of(step.unit)))] if soldier and soldier.number else []


def before_removal(step: Remove) -> list[Step]:
    return _leaving(filter(None, [on_board(step.target)]))


def before_sale(step: Sell) -> list[Step]:
    return _leaving([snapshot().occupants[step.unit]])


def before_passengers_are_lost(_: LosePassengers) -> list[Step]:
    view = snapshot()
    lost = (one for one in view.holding(Carried) if one[Carried].by not in view.entities)
    return _leaving(lost, fell=True)


def before_elimination(step: Eliminate) -> list[Step]:
    return _leaving(one for one in snapshot().holding(Soldier) if one.owner == step.player)


def _leaving(units: Iterable[Entity], fell: bool = False) -> list[Step]:
    named = sorted((one for one in units if Soldier in one), key=lambda one: one.uid)
    return [NoteDeparture(one.player, departure_of(one, fell)) for one in named]
