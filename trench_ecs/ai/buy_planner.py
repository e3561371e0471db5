"""The Buy phase where field slots are scarce: buying, expanding, merging, selling and the lock."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from components import Buy, Command, Entity, Expand, Health, Lock, NextPhase, Purse, Reroll, Sell, Shop, View
from components.minds import Habits
from systems.economy.checks import why_no_room
from systems.economy.queries import income, price, spawn_tile, stock, tier_odds
from systems.queries.board import field_army
from systems.queries.growth import star_rules, starred, stars_of
from systems.queries.options import player_commands
from systems.queries.refusals import why_not
from systems.reserve.queries import expand_price, free_slots, sell_price
from trench_ecs.ai.bonuses import synergy_gain
from trench_ecs.ai.valuation import UNIT, Valuation

CERTAIN = 10_000
"""Chances are counted in parts of this."""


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
    reserve.sort(key=lambda unit: -valuation.standing(unit))
    free = max(0, free_slots(view, player))
    return reserve[:free], reserve[free:]


def best_merge(view: View, valuation: Valuation) -> Command | None:
    """The merge that gains most. Where slots are free, three units are better than one."""
    is_full = len(view.army(view.turn.player)) >= view.ruleset.economy.max_units
    if not (line_up(view, valuation)[1] if view.ruleset.reserve else is_full):
        return None

    def appeal(merge: Any) -> tuple[bool, int]:
        return merge.onto not in view.zones, valuation.standing(view.occupants[merge.onto])

    best: Command | None = max(player_commands(view, "merge"), key=appeal, default=None)
    return best


class BuyPlanner:
    """One look at the shop and the army."""

    def __init__(self, view: View, valuation: Valuation, habits: Habits) -> None:
        self.view, self.valuation, self.habits = view, valuation, habits
        self.player = view.turn.player
        self.field = field_army(view, self.player)
        leaving, self.bench = line_up(view, valuation)
        self.team = self.field + leaving
        self.vacancies = free_slots(view, self.player) - len(leaving)
        weakest = min(self.field, key=self._reluctance, default=None)
        self.weakest = weakest if weakest and why_not(view, Sell(weakest.tile)) is None else None
        self.slot_price = expand_price(view, self.player)
        self.gold = view.players[self.player][Purse].gold
        self._deals: dict[str, Deal | None] = {}
        self.funds = self.gold + sum(sell_price(view, unit) for unit in self.bench)

    def _reluctance(self, unit: Entity) -> int:
        """What selling it would lose. A wounded unit fetches as much as a fresh one."""
        return (
            self._keeping(unit) - self.valuation.gold(sell_price(self.view, unit)) * self.habits.thrift // 100
        )

    def _keeping(self, unit: Entity) -> int:
        return self.valuation.standing(unit) * self._favour(unit.prefab) * self.habits.loyalty // 100

    def next_commands(self) -> list[Command]:
        view, shop = self.view, self.view.players[self.player][Shop]
        is_full = len(view.army(self.player)) >= view.ruleset.economy.max_units
        has_room = not is_full and spawn_tile(view, self.player)
        offered = [
            (self._deal(id), Buy(n))
            for n, id in enumerate(shop.offers)
            if id and has_room and not why_no_room(view, self.player, id)
        ]
        deals = [(deal, (*deal.first, buy)) for deal, buy in offered if deal]
        deals += [(deal, deal.first) for deal in self._promotions() if deal.profit > 0]
        deals.sort(key=lambda pair: -pair[0].value)
        best, commands = next(((d, c) for d, c in deals if d.gold <= self._funds_for(d)), (Deal(0, 0, 0), ()))
        if deals and self._is_worth_waiting_for(deals[0][0], best):
            return [NextPhase()] if shop.locked else [Lock(), NextPhase()]
        if has_room and self._should_reroll(best):
            return [Reroll()]
        return [*self._sales(best), *commands] if commands else [NextPhase()]

    def _deal(self, id: str) -> Deal | None:
        """The best use for one more of this unit."""
        if id not in self._deals:
            self._deals[id] = self._best_use(id)
        return self._deals[id]

    def _best_use(self, id: str) -> Deal | None:
        if id in self.habits.bans.units or not self.valuation.is_of_use(self.valuation.recruits[id]):
            return None
        return max((deal for deal in self._uses(id) if deal.profit > 0), default=None, key=lambda d: d.value)

    def _uses(self, id: str) -> Iterator[Deal]:
        view, valuation, recruit = self.view, self.valuation, self.valuation.recruits[id]
        cost, gain = (
            price(view, id),
            valuation.fresh(recruit) + synergy_gain(view, valuation, self.team, recruit),
        )
        gain *= self._favour(id)
        if self.vacancies > 0:
            # A slot that is taken will have to be bought again, and the fewer are left, the sooner.
            rent = (self.slot_price or self.gold) * self.habits.slot_rent // (50 * (1 + self.vacancies))
            deal = self._weighed(gain, cost + rent, cost)
            # An empty slot does nothing at all.
            yield deal._replace(profit=max(1, deal.profit))
            return
        if self.slot_price is not None:
            yield self._with_slot(gain, cost, cost)
        if weakest := self.weakest:
            # The newcomer has a long walk before it does the other's work.
            better, net = gain - self._keeping(weakest), cost - sell_price(view, weakest)
            yield self._weighed(better, max(net, cost // 2), net, (Sell(weakest.tile),))
        if self.habits.merges:
            yield from self._as_copy(id, cost)

    def _favour(self, id: str) -> int:
        return 2 if id in self.habits.favours.units else 1

    def _as_copy(self, id: str, cost: int) -> Iterator[Deal]:
        """Bought for a merge onto a unit of the team, which then grows where it stands."""
        view, valuation, rules = self.view, self.valuation, star_rules(self.view.ruleset)
        for heir in self.team if rules else ():
            if not rules or heir.prefab != id or stars_of(heir) >= rules.max_stars:
                continue
            needed = (rules.size - 1) * rules.size ** (stars_of(heir) - 1)
            missing = needed - sum(
                rules.size ** (stars_of(one) - 1) for one in self.bench if one.prefab == id
            )
            grown, health = starred(view.ruleset, heir), heir[Health]
            # Fresh copies share out the heir's wounds.
            lost = grown[Health].max * (health.max - health.current) // (rules.size * health.max)
            gain = valuation.standing(grown, grown[Health].max - lost) - valuation.standing(heir)
            deal = self._weighed(
                gain * self._favour(id) * self.habits.merging // 100, cost * needed, cost, uses=id
            )
            is_sure = (
                view.players[self.player][Shop].offers.count(id) >= missing and cost * missing <= self.gold
            )
            if missing == 1 or (missing > 1 and is_sure):
                yield deal
            elif missing > 1:
                hope = self.habits.collecting
                yield deal._replace(
                    value=deal.value * hope // 100, profit=deal.profit * hope // (100 * missing)
                )

    def _promotions(self) -> Iterator[Deal]:
        """A new slot for the best unit on the bench."""
        if self.bench and self.slot_price is not None:
            unit = self.bench[0]
            deal = self._with_slot(self.valuation.standing(unit), sell_price(self.view, unit), 0)
            yield deal._replace(uses=unit.prefab)

    def _with_slot(self, gain: int, cost: int, to_pay: int) -> Deal:
        assert self.slot_price is not None
        # A slot outlasts the unit, so only a part of its price counts against it.
        cost += self.slot_price * self.habits.expanding // 100
        return self._weighed(gain, cost, to_pay + self.slot_price, (Expand(),))

    def _weighed(
        self, gain: int, cost: int, to_pay: int, first: tuple[Command, ...] = (), uses: str | None = None
    ) -> Deal:
        points = max(1, self.valuation.gold(cost))
        return Deal(gain * UNIT // points, gain - points * self.habits.thrift // 100, to_pay, first, uses)

    def _spares(self, deal: Deal) -> list[Entity]:
        """Who may be sold to pay for the deal. One half-collected merge is not sold for another."""
        if deal.uses and not deal.first and not any(unit.prefab == deal.uses for unit in self.bench):
            return []
        return [unit for unit in reversed(self.bench) if unit.prefab != deal.uses]

    def _funds_for(self, deal: Deal) -> int:
        return self.gold + sum(sell_price(self.view, unit) for unit in self._spares(deal))

    def _sales(self, deal: Deal) -> Iterator[Sell]:
        gold = self.gold
        for unit in self._spares(deal):
            if gold < deal.gold:
                gold += sell_price(self.view, unit)
                yield Sell(unit.tile)

    def _is_worth_waiting_for(self, dream: Deal, best: Deal) -> bool:
        """Whether to lock the shop for a far better offer that the next turn's gold will pay for."""
        rules = self.view.ruleset.shop
        if not (rules and rules.lock and self.habits.savings) or self.vacancies > 1:
            return False
        within_reach = dream.gold <= self._funds_for(dream) + income(self.view, self.player)
        value = dream.value * self.habits.patience // 100
        return within_reach and value * self.habits.choosiness > best.value * 100

    def _should_reroll(self, best: Deal) -> bool:
        """Whether the best of new offers can be expected to beat this deal by more than they cost."""
        view, rules = self.view, self.view.ruleset.shop
        if not (self.habits.rerolls and rules) or why_not(view, Reroll()):
            return False
        odds, hopes = self._odds(), []
        for id in odds:
            deal = self._deal(id) if price(view, id) + rules.reroll_cost <= self.funds else None
            if deal and deal.gold + rules.reroll_cost <= self._funds_for(deal):
                hopes.append((deal.profit, odds[id]))
        total = left = sum(odds.values())
        expected, none_yet = 0, CERTAIN
        for profit, weight in sorted(hopes, reverse=True):
            left -= weight
            none = CERTAIN * left**rules.offers // total**rules.offers
            expected, none_yet = expected + profit * (none_yet - none), none
        # Even a free reroll must promise something, or there would be no end to them.
        fee = max(UNIT // 100, self.valuation.gold(rules.reroll_cost) * max(self.habits.thrift, 50) // 100)
        return (expected // CERTAIN - best.profit) * self.habits.rerolling > fee * 100

    def _odds(self) -> dict[str, int]:
        tiers = tier_odds(self.view, self.player)
        if not any(tiers.values()):
            return stock(self.view, self.player)
        stocks = {tier: stock(self.view, self.player, tier) for tier in tiers}
        return {
            id: UNIT * tiers[tier] * weight // sum(units.values())
            for tier, units in stocks.items()
            for id, weight in units.items()
        }
