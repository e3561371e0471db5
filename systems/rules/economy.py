"""Gold: income, loot and the shop."""

import esper

from components import (
    Arrive,
    Bought,
    Buy,
    Credit,
    ExtraOffer,
    IncomePaid,
    Loot,
    Looted,
    OffersDrawn,
    PayIncome,
    Position,
    Purse,
    Recruit,
    Reroll,
    Restock,
    Rules,
    Shop,
    Turn,
)
from systems.queries.chance import by_weight
from systems.queries.economy import income, price, spawn_tile
from systems.rules.acts import roll, spawn
from systems.rules.agenda import Consequences, RuleSystem, resolves
from systems.rules.truth import entity_of, look, seat
from systems.world import change, single


class EconomySystem(RuleSystem):
    """Keeps each player's purse and shop."""

    @resolves(PayIncome)
    def pay_income(self, step: PayIncome) -> Consequences:
        view = look()
        if view.ruleset.income and view.turn.round >= view.ruleset.income.from_round:
            yield IncomePaid(step.player, _earn(step.player, income(view, step.player)))

    @resolves(Arrive)
    def collect_loot(self, step: Arrive) -> Consequences:
        if not esper.entity_exists(step.unit):
            return
        unit = entity_of(step.unit)
        for remains, (position, loot) in esper.get_components(Position, Loot):
            if position.tile == unit.tile:
                uid = entity_of(remains).uid
                esper.delete_entity(remains, immediate=True)
                yield Looted(uid, unit.player, unit.tile, _earn(unit.player, loot.gold))

    @resolves(Restock)
    def restock(self, step: Restock) -> Consequences:
        if shop := single(Rules).ruleset.shop:
            esper.add_component(seat(step.player), Shop(_draw_offers(step.player, shop.offers)))
            yield OffersDrawn(step.player)

    @resolves(Buy)
    def buy(self, step: Buy) -> Consequences:
        view = look()
        player = view.turn.player
        offers = list(view.players[player][Shop].offers)
        prefab, tile = offers[step.offer], spawn_tile(view, player)
        assert prefab and tile
        offers[step.offer] = None
        change(seat(player), Shop, offers=tuple(offers))
        yield _spend(player, price(view, prefab))
        yield Bought(spawn(prefab, tile, player).uid, prefab, player, tile, price(view, prefab))

    @resolves(Reroll)
    def reroll(self, _: Reroll) -> Consequences:
        player, rules = single(Turn).player, single(Rules).ruleset.shop
        assert rules
        yield _spend(player, rules.reroll_cost)
        yield Restock(player)

    @resolves(ExtraOffer)
    def extra_offer(self, _: ExtraOffer) -> Consequences:
        player, rules = single(Turn).player, single(Rules).ruleset.shop
        assert rules
        shop = esper.component_for_entity(seat(player), Shop)
        change(seat(player), Shop, offers=shop.offers + _draw_offers(player, 1), extras=shop.extras + 1)
        yield _spend(player, rules.extra_offer_cost)
        yield OffersDrawn(player)


def _draw_offers(player: int, count: int) -> tuple[str, ...]:
    rules = single(Rules)
    weights = {unit: rules.prefabs[unit][Recruit].weight for unit in rules.rosters[player]}
    return tuple(by_weight(weights, roll()) for _ in range(count)) if weights else ()


def _earn(player: int, gold: int) -> int:
    """Add gold as far as the purse holds it, and return how much that was."""
    held = esper.component_for_entity(seat(player), Purse).gold
    gained = max(0, min(gold, single(Rules).ruleset.economy.max_gold - held))
    change(seat(player), Purse, gold=held + gained)
    return gained


def _spend(player: int, gold: int) -> Credit:
    change(seat(player), Purse, gold=esper.component_for_entity(seat(player), Purse).gold - gold)
    return Credit(player, spent=gold)
