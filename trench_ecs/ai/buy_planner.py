"""The Buy phase where field slots are scarce: which deal to take, and when to merge, reroll or lock."""

from collections.abc import Iterator
from typing import Any

from components import Buy, Command, Entity, Lock, NextPhase, Reroll, Sell, Shop, View
from components.minds import Habits
from systems.economy.checks import why_no_room
from systems.economy.queries import income, price, spawn_tile, stock, tier_odds
from systems.queries.board import distance
from systems.queries.growth import star_rules, stars_of
from systems.queries.options import player_commands
from systems.queries.refusals import why_not
from systems.queries.sides import are_enemies
from systems.reserve.queries import sell_price
from trench_ecs.ai.deals import Deal, Dealer, line_up
from trench_ecs.ai.valuation import UNIT, Valuation

CERTAIN = 10_000
"""Chances are counted in parts of this."""


def best_merge(view: View, valuation: Valuation) -> Command | None:
    """The merge that gains most. Where slots are free, three units are better than one."""
    army, rules = view.army(view.turn.player), star_rules(view.ruleset)
    kinds = [(unit.prefab, stars_of(unit)) for unit in army]
    if not rules or all(kinds.count(kind) < rules.size for kind in kinds):
        return None
    if not (
        line_up(view, valuation)[1] if view.ruleset.reserve else len(army) >= view.ruleset.economy.max_units
    ):
        return None
    foes = [unit.tile for unit in view.units if are_enemies(view, view.turn.player, unit.owner)]

    def appeal(merge: Any) -> tuple[bool, int, int]:
        """The result can fight at once where it stands."""
        onto = view.occupants[merge.onto]
        gap = min((distance(merge.onto, foe) for foe in foes), default=0)
        return merge.onto not in view.zones, valuation.fresh(onto), -gap

    best: Command | None = max(player_commands(view, "merge"), key=appeal, default=None)
    return best


class BuyPlanner:
    """One look at the shop and the army."""

    def __init__(self, view: View, valuation: Valuation, habits: Habits) -> None:
        self.view, self.valuation, self.habits, self.player = view, valuation, habits, view.turn.player
        self.dealer = Dealer(view, valuation, habits)
        self.gold, self.bench = self.dealer.gold, self.dealer.bench

    def next_commands(self) -> list[Command]:
        view, shop = self.view, self.view.players[self.player][Shop]
        is_full = len(view.army(self.player)) >= view.ruleset.economy.max_units
        has_room = not is_full and spawn_tile(view, self.player)
        offers = [id for id in dict.fromkeys(shop.offers) if id and has_room]
        deals = [
            (deal, (*deal.first, Buy(shop.offers.index(id))))
            for id in offers
            if not why_no_room(view, self.player, id) and (deal := self.dealer.best_use(id))
        ]
        if promotion := self.dealer.promotion():
            deals.append((promotion, promotion.first))
        deals.sort(key=lambda pair: -pair[0].value)
        best, commands = next(((d, c) for d, c in deals if d.gold <= self._funds_for(d)), (Deal(0, 0, 0), ()))
        if deals and self._is_worth_waiting_for(deals[0][0], best):
            return [NextPhase()] if shop.locked else [Lock(), NextPhase()]
        if has_room and self._should_reroll(best):
            return [Reroll()]
        return [*self._sales(best), *commands] if commands else [NextPhase()]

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
        """Whether to lock the shop for an offer that only the next turn's gold will pay for."""
        rules = self.view.ruleset.shop
        if not (rules and rules.lock and self.habits.savings) or dream is best or self.dealer.vacancies > 1:
            return False
        value, pay = dream.value * self.habits.patience // 100, income(self.view, self.player)
        if dream.gold > self._funds_for(dream) + pay or value * self.habits.choosiness <= best.value * 100:
            return False
        return value > self._hope(pay).value

    def _should_reroll(self, best: Deal) -> bool:
        """Whether new offers can be expected to beat this deal clearly, and by more than they cost."""
        view, rules, habits = self.view, self.view.ruleset.shop, self.habits
        if not (habits.rerolls and rules) or self.gold < rules.reroll_cost:
            return False
        hope = self._hope(-rules.reroll_cost)
        # Even a free reroll must promise something, or there would be no end to them.
        fee = max(UNIT // 100, self.valuation.gold(rules.reroll_cost) // 2)
        is_poor = best.value * 100 < hope.value * habits.choosiness
        pays = (hope.profit - best.profit) * habits.rerolling > fee * 100
        return is_poor and pays and why_not(view, Reroll()) is None

    def _hope(self, more_gold: int) -> Deal:
        """The average of the best deal that new offers would bring, with this much more gold."""
        view, rules, odds, deals = self.view, self.view.ruleset.shop, self._odds(), []
        funds = self.gold + more_gold + sum(sell_price(view, unit) for unit in self.bench)
        for id in odds:
            deal = self.dealer.best_use(id, with_synergies=False) if price(view, id) <= funds else None
            if deal and (
                deal.gold <= self.gold + more_gold or deal.gold <= self._funds_for(deal) + more_gold
            ):
                deals.append((deal.value, deal.profit, odds[id]))
        total = left = sum(odds.values())
        mean_value, mean_profit, none_yet, offers = 0, 0, CERTAIN, rules.offers if rules else 0
        for value, profit, weight in sorted(deals, reverse=True):
            left -= weight
            # The chance that this is on offer, and nothing better.
            chance = none_yet - CERTAIN * left**offers // max(1, total) ** offers
            mean_value, mean_profit, none_yet = (
                mean_value + value * chance,
                mean_profit + profit * chance,
                none_yet - chance,
            )
        return Deal(mean_value // CERTAIN, mean_profit // CERTAIN, 0)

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
