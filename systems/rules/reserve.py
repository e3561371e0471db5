"""The reserve: field slots, selling and rearranging."""

import esper

from components import Arrange, Arranged, Expand, Expanded, Position, Sell, Slots, Sold
from systems.queries.reserve import expand_price, field_slots, sell_price, slots_bought
from systems.rules.acts import earn, spend
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import look, number_of, seat


class ReserveSystem(RuleSystem):
    """Runs the camp behind the line."""

    @resolves(Expand)
    def expand(self, _: Expand) -> Consequences:
        view = look()
        player = view.turn.player
        cost = expand_price(view, player)
        assert cost is not None
        esper.add_component(seat(player), Slots(slots_bought(view, player) + 1))
        yield spend(player, cost)
        yield Expanded(player, field_slots(look(), player), cost)

    @resolves(Sell)
    def sell(self, step: Sell) -> Consequences:
        view = look()
        unit = view.occupants[step.unit]
        esper.delete_entity(number_of(unit), immediate=True)
        yield Sold(unit.uid, unit.prefab, unit.player, unit.tile, earn(unit.player, sell_price(view, unit)))

    @resolves(Arrange)
    def arrange(self, step: Arrange) -> Consequences:
        occupants = look().occupants
        for old, new in ((step.unit, step.to), (step.to, step.unit)):
            if unit := occupants.get(old):
                esper.add_component(number_of(unit), Position(*new))
                yield Arranged(unit.uid, unit.prefab, unit.player, old, new)
