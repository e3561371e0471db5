"""The rules of getting on and off."""

import esper

from components import Carried, Credit, Crossed, Disembarked, Embarked, Position
from components.transport import Disembark, Embark, LosePassengers
from systems.queries.board import has_room
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.snapshots import entity_of, number_of, on_board, snapshot
from systems.transport.queries import can_board, passengers
from systems.world import delete, drop, put


class TransportSystem(RuleSystem):
    """A passenger keeps all its components but its `Position`, so no rule of the board finds it."""

    @resolves(Embark)
    def embark(self, step: Embark) -> Consequences:
        view, unit, carrier = snapshot(), on_board(step.unit), on_board(step.carrier)
        if unit is None or carrier is None or not can_board(view, unit, carrier):
            return
        if len(aboard := passengers(view, carrier)) < step.capacity:
            yield Embarked(unit.uid, unit.prefab, unit.player, unit.tile)
            drop(step.unit, Position)
            put(step.unit, Carried(carrier.uid, aboard[-1][Carried].seat + 1 if aboard else 0))

    @resolves(Disembark)
    def disembark(self, step: Disembark) -> Consequences:
        if not esper.entity_exists(step.unit) or Carried not in (unit := entity_of(step.unit)):
            return
        if has_room(snapshot(), unit, step.at):
            drop(step.unit, Carried)
            put(step.unit, Position(*step.at))
            yield Disembarked(unit.uid, unit.prefab, unit.player, step.at)
            yield Crossed(step.unit, (step.at,))

    @resolves(LosePassengers)
    def lose_passengers(self, _: LosePassengers) -> Consequences:
        view = snapshot()
        for unit in view.holding(Carried):
            if unit[Carried].by not in view.entities:
                delete(number_of(unit))
                yield Credit(unit.player, losses=1)
