"""The rules of the reserve."""

from components import Arrange, Arranged, Expand, Expanded, Position, Sell, Slots, Sold
from systems.reserve.queries import expand_price, field_slots, sell_price, slots_bought
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import earn, spend
from systems.rules.snapshots import number_of, seat, snapshot
from systems.world import delete, put


class ReserveSystem(RuleSystem):
    """Sells field slots, buys units back, and rearranges the reserve."""

    @resolves(Expand)
    def expand(self, _: Expand) -> Consequences:
        view = snapshot()
        player = view.turn.player
        cost = expand_price(view, player)
        assert cost is not None
        put(seat(player), Slots(slots_bought(view, player) + 1))
        yield spend(player, cost)
        yield Expanded(player, field_slots(snapshot(), player), cost)

    @resolves(Sell)
    def sell(self, step: Sell) -> Consequences:
        view = snapshot()
        unit = view.occupants[step.unit]
        delete(number_of(unit))
        yield Sold(unit.uid, unit.prefab, unit.player, unit.tile, earn(unit.player, sell_price(view, unit)))

    @resolves(Arrange)
    def arrange(self, step: Arrange) -> Consequences:
        occupants = snapshot().occupants
        mover, other = occupants[step.unit], occupants.get(step.to)
        for unit, new in ((mover, step.to), (None if other is mover else other, mover.tile)):
            if unit:
                put(number_of(unit), Position(*new))
                yield Arranged(unit.uid, unit.prefab, unit.player, unit.tile, new)
