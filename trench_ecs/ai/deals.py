"""What one more unit would be good for where field slots are scarce: a slot, a replacement or a merge."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components import Command, Entity, EntryPoint, Expand, Health, Purse, Sell, Shop, View
from components.minds import Habits
from systems.economy.queries import price
from systems.hooks import StarRules
from systems.queries.board import field_army
from systems.queries.growth import is_too_busy_to_merge, star_rules, starred, stars_of
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.reserve.queries import expand_price, free_slots, sell_price
from trench_ecs.ai.bonuses import synergy_gain
from trench_ecs.ai.paper.matchups import matchup
from trench_ecs.ai.valuation import UNIT, Valuation


class Deal(NamedTuple):
    value: int
    """Points gained for a thousand points of gold."""
    profit: int
    """Points gained beyond what the gold could be expected to buy some other time."""
    gold: int
    """What it takes out of the purse now."""
    first: tuple[Command, ...] = ()
    """What makes room for the unit."""
    uses: str | None = None
    """The kind of unit on the bench that it needs, which must not be sold to pay for it."""


def line_up(view: View, valuation: Valuation) -> tuple[list[Entity], list[Entity]]:
    """The reserve in two parts: the best, who have a field slot to go to, and the bench."""
    player = view.turn.player
    reserve = [unit for unit in view.army(player) if unit.tile in view.zones]
    reserve.sort(key=valuation.standing, reverse=True)
    free = max(0, free_slots(view, player)) if reserve else 0
    return reserve[:free], reserve[free:]


class Dealer:
    """One look at the army of the player whose turn it is."""

    def __init__(self, view: View, valuation: Valuation, habits: Habits) -> None:
        self.view, self.valuation, self.habits, player = view, valuation, habits, view.turn.player
        # Without merges, no far better deal is to come.
        self._thrift = habits.thrift if star_rules(view.ruleset) else 0
        leaving, self.bench = line_up(view, valuation)
        field = field_army(view, player)
        self.team = field + leaving
        self._heirs: dict[str, list[Entity]] = {}
        for unit in self.team if habits.merges else ():
            if not is_too_busy_to_merge(view, unit):
                self._heirs.setdefault(unit.prefab, []).append(unit)
        self._enemies = tuple(one.prefab for one in view.units if are_enemies(view, player, one.owner))
        self.vacancies = free_slots(view, player) - len(leaving)
        self.gold, self._offers = view.players[player][Purse].gold, view.players[player][Shop].offers
        self._slot_price = expand_price(view, player)
        weakest = min(field, key=self._reluctance, default=None) if self.vacancies <= 0 else None
        self._weakest = None
        if weakest and why_not(view, sale := Sell(weakest.tile)) is None:
            self._weakest = sale, self._keeping(weakest), sell_price(view, weakest)

    def best_use(self, id: str, with_synergies: bool = True) -> Deal | None:
        """The best use for one more of this unit, if any is worth the gold."""
        recruit = self.valuation.recruits[id]
        if id in self.habits.bans.units or not self.valuation.is_of_use(recruit):
            return None
        gain = self.valuation.fresh(recruit)
        if EntryPoint in recruit and any(EntryPoint in unit for unit in self.team):
            # One way in is enough.
            gain -= self.valuation.weights.entry
        if with_synergies:
            gain += synergy_gain(self.view, self.valuation, self.team, recruit)
        best = None
        for deal in self._uses(id, self._suited(id, gain) * self._favour(id)):
            if deal.profit > 0 and (best is None or deal.value > best.value):
                best = deal
        return best

    def promotion(self) -> Deal | None:
        """A new slot for the best unit on the bench."""
        if not self.bench or self._slot_price is None:
            return None
        unit = self.bench[0]
        deal = self._with_slot(self.valuation.standing(unit), sell_price(self.view, unit), 0)
        return deal._replace(uses=unit.prefab) if deal.profit > 0 else None

    def _uses(self, id: str, gain: int) -> Iterator[Deal]:
        cost = price(self.view, id)
        if self.vacancies > 0:
            # A slot that is taken will have to be bought again, and the fewer are left, the sooner.
            rent = (self._slot_price or self.gold) * self.habits.slot_rent // (50 * (1 + self.vacancies))
            value, profit = self._weighed(gain, cost + rent)
            # Anyone is better than an empty slot.
            yield Deal(value, max(1, profit), cost)
            return
        if self._slot_price is not None:
            yield self._with_slot(gain, cost, cost)
        if self._weakest:
            sale, loss, refund = self._weakest
            if gain > loss:
                yield Deal(*self._weighed(gain - loss, max(cost - refund, cost // 2)), cost - refund, (sale,))
        for heir in self._heirs.get(id, ()):
            if rules := star_rules(self.view.ruleset):
                yield from self._as_copy(heir, cost, rules)

    def _as_copy(self, heir: Entity, cost: int, rules: StarRules) -> Iterator[Deal]:
        """Bought for a merge onto a unit of the team, which then grows where it stands."""
        id, needed = heir.prefab, (rules.size - 1) * rules.size ** (stars_of(heir) - 1)
        missing = needed - sum(rules.size ** (stars_of(one) - 1) for one in self.bench if one.prefab == id)
        if missing <= 0 or stars_of(heir) >= rules.max_stars:
            return
        gain = self._suited(id, _merge_gain(self.valuation, heir, rules.size))
        value, profit = self._weighed(gain * self._favour(id) * self.habits.merging // 100, cost * needed)
        if missing > 1 and (self._offers.count(id) < missing or cost * missing > self.gold):
            hope = self.habits.collecting
            value, profit = value * hope // 100, profit * hope // (100 * missing)
        yield Deal(value, profit, cost, uses=id)

    def _with_slot(self, gain: int, cost: int, to_pay: int) -> Deal:
        assert self._slot_price is not None
        # A slot outlasts the unit, so only a part of its price counts against it.
        cost += self._slot_price * self.habits.expanding // 100
        return Deal(*self._weighed(gain, cost), to_pay + self._slot_price, (Expand(),))

    def _weighed(self, gain: int, cost: int) -> tuple[int, int]:
        """A deal's value and profit."""
        points = max(1, self.valuation.gold(cost))
        return gain * UNIT // points, gain - points * self._thrift // 100

    def _reluctance(self, unit: Entity) -> int:
        """What selling it would lose. A wounded unit fetches as much as a fresh one."""
        refund = self.valuation.gold(sell_price(self.view, unit))
        return self._keeping(unit) - refund * self._thrift // 100

    def _keeping(self, unit: Entity) -> int:
        """It counts for more than a newcomer, who has a long walk before it does the same work."""
        return self.valuation.standing(unit) * self._favour(unit.prefab) * self.habits.loyalty // 100

    def _suited(self, id: str, worth: int) -> int:
        """A counter to what the enemy fields is worth more, and its prey less."""
        rules = self.view.rules
        return worth * matchup(rules, id, self._enemies) // matchup(rules, id)

    def _favour(self, id: str) -> int:
        return 2 if id in self.habits.favours.units else 1


@lru_cache(maxsize=128)
def _merge_gain(valuation: Valuation, heir: Entity, size: int) -> int:
    grown, health = starred(valuation.rules.ruleset, heir), heir[Health]
    # Fresh copies share out the heir's wounds.
    lost = grown[Health].max * (health.max - health.current) // (size * health.max)
    return valuation.standing(grown, grown[Health].max - lost) - valuation.standing(heir)
