"""The Buy phase: the deal that adds most strength for its gold, again and again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from components import Buy, Command, Entity, Expand, Health, Merge, Purse, Reroll, Sell, Shop, View
from components.merging import merge_rules
from systems.economy.queries import price
from systems.merging.queries import available_merges, merge_plan
from systems.queries.growth import stars_of
from systems.queries.making import make
from systems.queries.modifiers import traits_of
from systems.queries.refusals import why_not
from systems.reserve.queries import expand_price, field_slots, sell_price
from trench_ecs.ai.sparring.fighting import fighters
from trench_ecs.ai.sparring.worth import TYPICAL, is_armed, scales_for

SYNERGY = 8
"""What each trait that it shares with another kind in the army adds to a recruit's worth, in percent."""
FAIR = 60
"""It takes no upgrade that gives less for its gold than this percentage of what the typical unit does."""


class Deal(NamedTuple):
    gain: int
    cost: int
    commands: list[Command]


class Shopper:
    def __init__(self, view: View, taste: Callable[[Entity], int], savings: int) -> None:
        """`taste` is how much the plan likes a unit, in percent. `savings` stay in the purse."""
        self.view, self.taste, self.player = view, taste, view.turn.player
        self.scales, seat = scales_for(view.rules), view.players[self.player]
        self.army = fighters(view)
        self.bench = [unit for unit in view.army(self.player) if unit not in self.army and is_armed(unit)]
        slots = field_slots(view, self.player) if view.ruleset.reserve else view.ruleset.economy.max_units
        self.room = slots - len(self.army)
        self.gold = seat[Purse].gold - (0 if self.room > 0 else savings)
        offers = enumerate(seat[Shop].offers if Shop in seat else ())
        self.offers = {n: id for n, id in offers if id in self.scales.recruits}

    def next_commands(self) -> list[Command]:
        """None when it has done."""
        if merge := self._merge():
            return [merge]
        deals = [*self._recruits(), *self._upgrades()]
        for deal in sorted(deals, key=lambda deal: -100 * deal.gain // max(1, deal.cost)):
            if deal.gain > 0 and deal.commands and not why_not(self.view, deal.commands[0]):
                return deal.commands
        return self._copy() or self._reroll()

    def _liking(self, unit: Entity) -> int:
        others = [traits_of(other) for other in self.army if other.prefab != unit.prefab]
        is_first = self.view.ruleset.synergies and sum(one.prefab == unit.prefab for one in self.army) == 0
        shared = sum(any(trait in traits for traits in others) for trait in traits_of(unit)) * is_first
        return self.scales.worth(unit) * self.taste(unit) * (100 + SYNERGY * shared) // 10_000

    def _merge(self) -> Merge | None:
        """The merge that leaves the field strongest. One onto the field is there at once."""

        def gain(merge: Merge) -> tuple[int, int]:
            view = self.view
            plan = merge_plan(view, view.occupants[merge.unit], view.occupants[merge.onto])
            made, used = (plan.results, plan.parts) if plan else ([], [])
            lost = sum(self._liking(part) for part in used if part in self.army)
            return sum(map(self._liking, made)) - lost, merge.onto not in view.zones

        best = max(available_merges(self.view), key=gain, default=None)
        return best if best and gain(best)[0] > 0 else None

    def _recruits(self) -> Iterator[Deal]:
        """An offer for a free slot, for a new slot, or for that of the weakest unit."""
        view, slot = self.view, expand_price(self.view, self.player)
        weakest = min(self.army, key=self._liking, default=None)
        for n, id in self.offers.items():
            gain, cost = self._liking(self.scales.recruits[id]), price(view, id)
            if not is_armed(self.scales.recruits[id]):
                continue
            if self.room > 0:
                # Where slots are scarcer than gold, a cheap unit saves nothing.
                yield Deal(gain, max(cost, self.gold // self.room), self._paying(cost, [Buy(n)]))
                continue
            if slot is not None:
                yield self._if_fair(gain, cost + slot, [Expand(), Buy(n)])
            if weakest and view.ruleset.reserve:
                cost -= sell_price(view, weakest)
                yield self._if_fair(gain - self._liking(weakest), cost, [Sell(weakest.tile), Buy(n)])

    def _upgrades(self) -> Iterator[Deal]:
        """The offers that complete a merge onto a unit of the army."""
        rules = merge_rules(self.view.ruleset)
        for unit in self.army if rules else ():
            if not rules or stars_of(unit) >= rules.max_stars or unit.prefab not in self.scales.recruits:
                continue
            needed = (rules.size - 1) * rules.size ** (stars_of(unit) - 1)
            owned = (one for one in self.bench if one.prefab == unit.prefab)
            missing = needed - sum(rules.size ** (stars_of(one) - 1) for one in owned)
            buys: list[Command] = [Buy(n) for n, id in self.offers.items() if id == unit.prefab]
            if 0 < missing <= len(buys):
                each = price(self.view, unit.prefab)
                gain = self._liking(self._merged(unit, rules.size)) - self._liking(unit)
                commands = self._paying(missing * each, buys[:missing], unit.prefab)
                yield Deal(gain, needed * each, commands if self._is_fair(gain, missing * each) else [])

    def _merged(self, unit: Entity, size: int) -> Entity:
        """What would become of the unit and fresh copies of it."""
        new, health = make(self.view.rules, unit.prefab, 0, unit.tile, stars=stars_of(unit) + 1), unit[Health]
        lost = new[Health].max * (health.max - health.current) // (size * health.max)
        return new.having(Health(new[Health].max, new[Health].max - lost))

    def _copy(self) -> list[Command]:
        """A copy for a later merge. It risks nothing, since the reserve sells at the full price."""
        rules = merge_rules(self.view.ruleset)
        kinds = {unit.prefab for unit in self.army if rules and self._is_collected(unit, rules.max_stars)}
        for n, id in sorted(
            self.offers.items(), key=lambda offer: -self.taste(self.scales.recruits[offer[1]])
        ):
            if self.room <= 0 and id in kinds and price(self.view, id) <= self.gold:
                return [Buy(n)]
        return []

    def _is_collected(self, unit: Entity, max_stars: int) -> bool:
        if stars_of(unit) >= max_stars or unit.prefab not in self.scales.recruits:
            return False
        rules = merge_rules(self.view.ruleset)
        size = rules.size if rules else 1
        gain = self._liking(self._merged(unit, size)) - self._liking(unit)
        return self._is_fair(gain, (size - 1) * size ** (stars_of(unit) - 1) * price(self.view, unit.prefab))

    def _reroll(self) -> list[Command]:
        """While enough is left to buy what may come. A free reroll could go on for ever."""
        rules = self.view.ruleset.shop
        if not (rules and rules.reroll_cost) or why_not(self.view, Reroll()):
            return []
        if len(self.view.army(self.player)) >= self.view.ruleset.economy.max_units:
            return []
        prices = [price(self.view, id) for id in self.view.rules.rosters[self.player]]
        enough = min(prices, default=0) if self.room > 0 else self.scales.price
        return [Reroll()] if prices and self.gold - rules.reroll_cost >= enough else []

    def _if_fair(self, gain: int, cost: int, commands: list[Command]) -> Deal:
        return Deal(gain, cost, self._paying(cost, commands) if self._is_fair(gain, cost) else [])

    def _is_fair(self, gain: int, cost: int) -> bool:
        return 100 * gain * self.scales.price >= FAIR * TYPICAL * cost

    def _paying(self, cost: int, commands: list[Command], keeping: str = "") -> list[Command]:
        """The commands, after the sales from the bench that pay for them. None if that is not enough."""
        short, sales = cost - self.gold, list[Command]()
        for unit in sorted(self.bench, key=self._liking):
            if short > 0 and unit.prefab != keeping and stars_of(unit) == 1:
                short -= sell_price(self.view, unit)
                sales.append(Sell(unit.tile))
        return [*sales, *commands] if short <= 0 else []
