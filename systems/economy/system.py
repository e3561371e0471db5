"""The rules of income, loot and the shop."""

from dataclasses import replace

import esper

from components import (
    Arrive,
    Bought,
    Buy,
    ExtraOffer,
    IncomePaid,
    Lock,
    Loot,
    Looted,
    OffersDrawn,
    PayIncome,
    Position,
    Recruit,
    Reroll,
    Restock,
    Rules,
    Shop,
    ShopLocked,
    Turn,
)
from systems.economy.queries import army_value, income, price, spawn_tile, stock, tier_odds
from systems.queries.chance import by_weight
from systems.queries.modifiers import changed, player_changes
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.mutations import earn, roll, spawn, spend
from systems.rules.snapshots import entity_of, is_on_board, seat, snapshot
from systems.world import change, delete, single


class EconomySystem(RuleSystem):
    """Pays income, collects loot, and runs each player's shop."""

    @resolves(PayIncome)
    def pay_income(self, step: PayIncome) -> Consequences:
        view = snapshot()
        if view.ruleset.income and view.turn.round >= view.ruleset.income.from_round:
            yield IncomePaid(step.player, earn(step.player, income(view, step.player)))

    @resolves(Arrive)
    def collect_loot(self, step: Arrive) -> Consequences:
        if not is_on_board(step.unit):
            return
        unit = entity_of(step.unit)
        for remains, (position, loot) in esper.get_components(Position, Loot):
            if position.tile in unit.tiles:
                uid = entity_of(remains).uid
                gold = changed(player_changes(snapshot(), unit.player), "loot", loot.gold)
                delete(remains)
                yield Looted(uid, unit.player, position.tile, earn(unit.player, gold))

    @resolves(Restock)
    def restock(self, step: Restock) -> Consequences:
        view, shop = snapshot(), seat(step.player)
        if (rules := view.ruleset.shop) is None:
            return
        if rules.tiers and not step.reroll:
            change(shop, Shop, army_value=army_value(view, step.player))
        if step.reroll or not view.players[step.player][Shop].locked:
            change(shop, Shop, offers=_draw_offers(step.player, rules.offers), extras=0)
            yield OffersDrawn(step.player)
        change(shop, Shop, locked=False)

    @resolves(Buy)
    def buy(self, step: Buy) -> Consequences:
        view = snapshot()
        player = view.turn.player
        offers = list(view.players[player][Shop].offers)
        prefab = offers[step.offer]
        assert prefab
        if (tile := spawn_tile(view, player, prefab)) is None:
            # Unseen enemies fill the last place beside a narrow spawn zone.
            return
        offers[step.offer] = None
        change(seat(player), Shop, offers=tuple(offers))
        cost = price(view, prefab)
        yield spend(player, cost)
        # It is worth what was paid, so that a discount cannot be sold at a profit.
        paid = replace(view.rules.prefabs[prefab][Recruit], cost=cost)
        yield Bought(spawn(prefab, tile, player, paid).uid, prefab, player, tile, cost)

    @resolves(Reroll)
    def reroll(self, _: Reroll) -> Consequences:
        player, rules = single(Turn).player, single(Rules).ruleset.shop
        assert rules
        yield spend(player, rules.reroll_cost)
        yield Restock(player, reroll=True)

    @resolves(ExtraOffer)
    def extra_offer(self, _: ExtraOffer) -> Consequences:
        player, rules = single(Turn).player, single(Rules).ruleset.shop
        assert rules
        shop = esper.component_for_entity(seat(player), Shop)
        change(seat(player), Shop, offers=shop.offers + _draw_offers(player, 1), extras=shop.extras + 1)
        yield spend(player, rules.extra_offer_cost)
        yield OffersDrawn(player)

    @resolves(Lock)
    def lock(self, _: Lock) -> Consequences:
        player = single(Turn).player
        locked = not esper.component_for_entity(seat(player), Shop).locked
        change(seat(player), Shop, locked=locked)
        yield ShopLocked(player, locked)


def _draw_offers(player: int, count: int) -> tuple[str, ...]:
    view = snapshot()
    odds = tier_odds(view, player)

    def draw() -> str:
        tier = by_weight(odds, roll()) if any(odds.values()) else None
        return by_weight(stock(view, player, tier), roll())

    return tuple(draw() for _ in range(count)) if view.rules.rosters[player] else ()
