"""What the income from a trench is worth."""

from functools import cached_property

from components import MATCH_UID, Position, Tile, View
from systems.economy.queries import depth, income, trench_pay
from systems.queries.board import is_dug_in
from systems.queries.making import make
from trench_ecs.ai.valuation import Valuation


class Rents:
    def __init__(self, view: View, valuation: Valuation, player: int) -> None:
        self.view, self.valuation, self.player, self.army = view, valuation, player, view.army(player)
        self._rents: dict[tuple[int, int], int] = {}

    @cached_property
    def earners(self) -> set[Tile]:
        """The units whose trenches would pay. Where that income has a cap, a few are enough."""
        view, rules = self.view, self.view.ruleset.income
        if rules is None or rules.max_from_trenches is None:
            return {unit.tile for unit in self.army}
        pay = {unit: trench_pay(view, self.player, unit.tile) for unit in self.army}
        earners, room = set(), rules.max_from_trenches
        for unit in sorted(pay, key=lambda unit: (not is_dug_in(view, unit), -pay[unit])):
            if room > 0:
                earners.add(unit.tile)
                room -= rules.max_per_trench or pay[unit]
        return earners

    def at(self, tile: Tile) -> int:
        """Points for the income that a unit in a trench on this tile brings."""
        place = depth(self.view, self.player, tile), trench_pay(self.view, self.player, tile)
        if place not in self._rents:
            self._rents[place] = self.valuation.gold(self.valuation.weights.income * self._added_income(tile))
        return self._rents[place]

    def _added_income(self, tile: Tile) -> int:
        """Asks the income rule about a board with one trench on it, with and without a unit."""
        view, trench = self.view, self.view.ruleset.trench
        rules = view.ruleset.income
        if trench is None or rules is None or len(self.army) >= view.ruleset.economy.max_units:
            return 0
        if not rules.depth_per_mille:
            return trench_pay(view, self.player, tile)
        parts = [
            view.entities[MATCH_UID],
            *view.players,
            *view.hqs.values(),
            make(view.rules, trench, -1, tile),
        ]
        empty = View({entity.uid: entity for entity in parts})
        manned = empty.having(self.army[0].having(Position(*tile)))
        return income(manned, self.player) - income(empty, self.player)
