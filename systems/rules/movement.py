"""Where units stand: moving, and digging in."""

import esper

from components import Arrive, Dig, Dug, Move, Moved, Position, Spade
from systems.queries.movement import move_cost, path
from systems.rules.acts import spawn, spend_action
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, number_of


class MovementSystem(RuleSystem):
    """Moves units, and lets them dig where they stand."""

    @resolves(Move)
    def move(self, step: Move) -> Consequences:
        view = look()
        unit = view.occupants[step.unit]
        number = number_of(unit)
        spend_action(number, move_cost(view, unit, step.to))
        esper.add_component(number, Position(*step.to))
        yield Moved(unit.uid, unit.prefab, unit.player, path(step.unit, step.to))
        yield Arrive(number)

    @resolves(Dig)
    def dig(self, step: Dig) -> Consequences:
        view = look()
        unit = view.occupants[step.unit]
        assert view.ruleset.trench
        spend_action(number_of(unit), unit[Spade].ap)
        spawn(view.ruleset.trench, unit.tile)
        yield Dug(unit.uid, unit.prefab, unit.player, unit.tile)
