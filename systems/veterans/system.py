"""The rules of named soldiers' records."""

from collections.abc import Iterable, Iterator

import esper

from components import Carried, Death, Entity, Promote, Remove, Rules, Sell, Step
from components.phase import Eliminate
from components.transport import LosePassengers
from components.veterans import CountKill, Departed, NoteDeparture, Soldier, SoldierFell
from systems.queries.growth import level_of
from systems.queries.soldiers import departure_of, level_for
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import entity_of, on_board, seat, snapshot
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

    @resolves(NoteDeparture)
    def note_departure(self, step: NoteDeparture) -> Consequences:
        earlier = esper.try_component(seat(step.player), Departed) or Departed()
        put(seat(step.player), Departed((*earlier.soldiers, step.departure)))
        if step.event:
            yield step.event


def after_death(death: Death) -> Iterator[Step]:
    unit, source = death.victim, death.source
    if who := unit.get(Soldier):
        news = SoldierFell(unit.uid, unit.prefab, unit.player, unit.tile, who.name, who.battles, who.kills)
        yield NoteDeparture(unit.player, departure_of(unit, fell=True), news)
    if death.killer is not None and source and (killer := on_board(source)) and Soldier in killer:
        yield CountKill(source)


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
